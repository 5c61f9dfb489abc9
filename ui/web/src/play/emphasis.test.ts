import { expect, test } from "vitest";
import { closeEmphasis } from "./emphasis";

test.each([
  ["*She turns ", "*She turns*"],
  ["The **stairs", "The **stairs**"],
  ["*She **runs", "*She **runs***"],
  ["*Done.* And *again", "*Done.* And *again*"],
  ["彼は*静かに", "彼は*静かに*"],
])("%j is closed", (draft, closed) => expect(closeEmphasis(draft)).toBe(closed));

test.each(["*She **runs***", "* a list", "2 * 3 or 2*3", "\\*sic", "*Lost\n\nNext", "***", ""])(
  "%j is left alone",
  (draft) => expect(closeEmphasis(draft)).toBe(draft),
);
