import { type Node, parse } from "acorn";
import { simple } from "acorn-walk";
import { SCHEME, SourceError } from "./errors";

const LONGEST_MS = 3000;
const TURNS_A_LOOK = 256;
const GUARD = "__taleloomLoop";

let turns = 0;
let since: number | null = null;

/** Throws once loops have kept the frame from doing anything else for too long. */
function guard() {
  if (++turns % TURNS_A_LOOK) return;
  if (since === null) {
    since = performance.now();
    // A message, unlike a timer, is not put off in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      since = null;
      port1.close();
    };
    port2.postMessage(null);
  } else if (performance.now() - since > LONGEST_MS) {
    throw new Error(`A loop ran for more than ${LONGEST_MS / 1000} seconds.`);
  }
}

Object.assign(globalThis, { [GUARD]: guard });

/** The same code on the same lines, with a guard in each loop, and named for stack traces. */
export function guarded(code: string, file: string): string {
  const insertions: [number, string][] = [];
  const wrap = ({ body }: { body: Node }) =>
    void insertions.push([body.start, `{${GUARD}();`], [body.end, "}"]);
  try {
    simple(parse(code, { ecmaVersion: "latest" }), {
      WhileStatement: wrap,
      DoWhileStatement: wrap,
      ForStatement: wrap,
      ForOfStatement: wrap,
    });
  } catch (error) {
    throw syntaxError(error, file);
  }
  insertions.sort(([a], [b]) => a - b);
  const parts = insertions.map(([at, text], n) => code.slice(insertions[n - 1]?.[0], at) + text);
  const rest = code.slice(insertions.at(-1)?.[0]);
  const name = file.split("/").map(encodeURIComponent).join("/");
  return `${parts.join("")}${rest}\n//# sourceURL=${SCHEME}${name}`;
}

/** Both parsers end their message with "(line:column)". */
export function syntaxError(error: unknown, file: string): SourceError {
  const { message } = error as Error;
  const [, cause, line] = /^(.*) \((\d+):\d+\)$/s.exec(message) ?? [];
  return new SourceError(cause ? `${file}:${line}: ${cause}` : `${file}: ${message}`);
}
