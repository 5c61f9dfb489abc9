/** The world's files go by this scheme in a stack trace. */
export const SCHEME = "world:///";

const PLACE = new RegExp(`${SCHEME}([^\\s:]+):(\\d+)`);

// React's production build gives only a number.
const HOOKS = "Hooks must be called in a component, and in the same order on every render.";
const ENDLESS = "It sets state on every render, so it never stops rendering.";
const REACT: Partial<Record<string, string>> = {
  31: "An object cannot be shown as text.",
  62: "`style` takes an object, not text.",
  130: "A component is undefined. Check its name, and how it is exported.",
  185: ENDLESS,
  301: ENDLESS,
  300: HOOKS,
  310: HOOKS,
  321: HOOKS,
};

/** Its message already says where. */
export class SourceError extends Error {}

/** "file:line: cause". `trail` is another stack to look in, and `file` the last resort. */
export function explain(error: unknown, trail = "", file = ""): string {
  if (error instanceof SourceError) return error.message;
  const { message, stack } = error instanceof Error ? error : { message: String(error), stack: "" };
  const cause = REACT[/^Minified React error #(\d+)/.exec(message)?.[1] ?? ""] ?? message;
  const [, name, line] = PLACE.exec(`${stack}\n${trail}`) ?? [];
  const place = name ? `${decodeURIComponent(name)}:${line}` : file;
  return place ? `${place}: ${cause}` : cause;
}
