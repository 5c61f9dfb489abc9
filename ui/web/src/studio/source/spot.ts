/** Where the cursor is in YAML that is half written, which a parser would refuse. */

import type { At } from "../draft/foresee";

export interface Spot {
  /** Every item of a list is 0. */
  at: At;
  /** A key of `at` may begin here, or its value, or either. In `prose`, neither. */
  expects: "key" | "value" | "either" | "prose";
  /** What has been typed of it. */
  typed: string;
}

const KEY = /^("[^"]*"|'[^']*'|[^\s"'{[#][^#]*?) *:(?: +|$)/;
const BLOCK = /^[|>][-+\d]*\s*(#.*)?$/;
const bare = (key: string) => key.trim().replace(/^(["'])(.*)\1$/, "$2");

/** `lines` run from a top-level key, or the file's start, up to the cursor. Null in a comment. */
export function spotAfter(lines: string[]): Spot | null {
  const open: { column: number; key: string | 0 }[] = [];
  const path = () => open.map(({ key }) => key);
  const closeFrom = (column: number, forItem = false) => {
    // A list may stand in line with its key.
    while (open.length && open.at(-1)!.column >= column + +(forItem && open.at(-1)!.key !== 0)) {
      open.pop();
    }
  };
  let block = Infinity;

  for (const [n, line] of lines.entries()) {
    const last = n === lines.length - 1;
    let column = line.search(/[^ ]|$/);
    if (column > block) {
      if (last) return { at: path(), expects: "prose", typed: line };
      continue;
    }
    if (line[column] === "#" || (column === line.length && !last)) continue;
    block = Infinity;
    let item = false;
    for (let dash; (dash = /^-(?: +|$)/.exec(line.slice(column))); column += dash[0].length) {
      closeFrom(column, true);
      open.push({ column, key: 0 });
      item = true;
    }
    const key = KEY.exec(line.slice(column));
    if (key || !item) closeFrom(column);
    if (key) open.push({ column, key: bare(key[1]!) });
    const rest = line.slice(column + (key?.[0].length ?? 0));
    if (!last) {
      if (BLOCK.test(rest)) block = open.at(-1)?.column ?? Infinity;
    } else if (/(^|\s)#/.test(rest.replace(/"[^"]*("|$)/g, "")) || (key && line.endsWith(":"))) {
      return null;
    } else if (/^(\[|\{(?!\{))/.test(rest)) return inFlow(path(), rest);
    else return { at: path(), expects: key ? "value" : item ? "either" : "key", typed: rest };
  }
  return null;
}

function inFlow(at: At, text: string): Spot {
  // A mapping whose key is not finished is null.
  const open: (string | 0 | null)[] = [];
  let typed = "";
  for (const [piece] of text.matchAll(/"[^"]*"?|: |[^]/g)) {
    if (piece === "[" || piece === "{") open.push(piece === "[" ? 0 : null);
    else if (piece === "]" || piece === "}") open.pop();
    else if (piece === ",") open.push(open.pop() === 0 ? 0 : null);
    else if (piece === ": " && open.at(-1) === null) open[open.length - 1] = bare(typed);
    else {
      typed += piece;
      continue;
    }
    typed = "";
  }
  return {
    at: [...at, ...open.filter((key) => key !== null)],
    expects: !open.length ? "prose" : open.at(-1) === null ? "key" : "value",
    typed: typed.trimStart(),
  };
}
