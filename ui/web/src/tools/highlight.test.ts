import { expect, test } from "vitest";
import { highlight } from "./highlight";

test.each([
  ["The Lamp lights lamps", "lamp lamps", ["The ", "Lamp", " lights ", "lamps", ""]],
  ["灯台の灯", "灯　塔", ["", "灯", "台の", "灯", ""]],
  ["Why (not)? [a-z] \\", "(not)? [a-z] \\ .*", ["Why ", "(not)?", " ", "[a-z]", " ", "\\", ""]],
  ["Nothing", " ", ["Nothing"]],
])("%s is marked for %s", (text, words, pieces) => {
  expect(highlight(text, words)).toEqual(pieces);
});
