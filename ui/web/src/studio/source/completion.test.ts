import { expect, test } from "vitest";
import { type Schema, offersAt } from "./offers";
import { spotAfter } from "./spot";

const spot = (text: string) => spotAfter(text.split("\n"));

test.each([
  ["na", [], "key", "na"],
  ["rules:\n  a:\n    when: x\n\n    # note\n    th", ["rules", "a"], "key", "th"],
  ["rules:\n  a:\n    then:\n    - x = 1\n    - pl", ["rules", "a", "then", 0], "either", "pl"],
  ["rules:\n  a:\n    then:\n      - play: x\n        fa", ["rules", "a", "then", 0], "key", "fa"],
  ["rules:\n  a:\n    then:\n    - x = 1\n    if: hp", ["rules", "a", "if"], "value", "hp"],
  ["entries:\n  a: |\n    Clue: a vial\n    - so {{us", ["entries", "a"], "prose", "    - so {{us"],
  ["entries:\n  a: |  # why\n    Clue: x\n  'b c':\n    k", ["entries", "b c"], "key", "k"],
  ['audio:\n  t: {sound: "a, b", ty', ["audio", "t"], "key", "ty"],
  ["a: {b: [x, y], c: [p, q", ["a", "c", 0], "value", "q"],
])("the cursor after %j", (text, at, expects, typed) => {
  expect(spot(text)).toEqual({ at, expects, typed });
});

test("nothing is offered in a comment", () => {
  expect(spot("name: x # ab")).toBeNull();
  expect(spot("rules:\n  # ab")).toBeNull();
});

const text: Schema = { type: ["string"] };
const rule: Schema = {
  properties: {
    when: text,
    once: { type: ["boolean", "string"] },
    then: { items: { anyOf: [text, { properties: { play: text, style: { enum: ["info"] } } }] } },
  },
};
const schema: Schema = {
  properties: { rules: { additionalProperties: rule }, entries: { additionalProperties: text } },
};
const names = { paths: ["hp", "体力"], tracks: ["rain"], actions: ["feed"] };

test.each([
  ["rules:\n  a:\n    o", "o", ["once"], ["hp"]],
  ["rules:\n  a:\n    once: t", "t", ["true"], ["then"]],
  ["rules:\n  a:\n    when: ev", "ev", ["every turn", "hp"], ["min"]],
  ["rules:\n  a:\n    when: every t", "every t", ["every turn"], ["hp"]],
  ["rules:\n  a:\n    when: action ", "", ["feed"], ["hp"]],
  ["rules:\n  a:\n    when: hp d", "d", ["drops below "], ["hp"]],
  ["rules:\n  a:\n    then:\n      - p", "p", ["play", "hp"], ["pick"]],
  ["rules:\n  a:\n    then:\n      - hp += 体", "体", ["体力", "roll"], ["play"]],
  ['rules:\n  a:\n    then:\n      - hp = "h', "", [], ["hp"]],
  ["rules:\n  a:\n    then:\n      - play: r", "r", ["rain"], ["hp"]],
  ["rules:\n  a:\n    then: [{style: i", "i", ["info"], ["hp"]],
  ["entries:\n  a: |\n    Hi {{u", "u", ["user", "hp"], ["rain"]],
  ["entries:\n  play: r", "r", [], ["rain"]],
])("after %j", (typed, word, wanted, unwanted) => {
  const offers = offersAt(spot(typed)!, names, schema);
  const labels = offers.options.map(({ label }) => label);
  expect(offers.word).toBe(word);
  expect(labels).toEqual(expect.arrayContaining(wanted));
  expect(labels.filter((label) => unwanted.includes(label))).toEqual([]);
});
