import { expect, test } from "vitest";
import { changeParts, filling, formOf, quoted, sentence, unquoted } from "./triggers";
import { UNFINISHED, chanceText, readChance, readNumber, readValue, valueText } from "./values";

test.each([
  ["story starts", "starts", []],
  ["Every 5 turns", "everyTurns", ["5"]],
  ["turn 3", "turn", ["3"]],
  ["turn > 3", "condition", ["turn > 3"]],
  ["timer == 3", "condition", ["timer == 3"]],
  ['player says "it changes"', "playerSays", ['"it changes"']],
  ["anything changes", "anything", []],
  ["crew.ada drops below -2", "drops", ["crew.ada", "-2"]],
  [" rises above ", "rises", ["", ""]],
  ['action "go on"', "action", ['"go on"']],
])("%s", (text, form, blanks) => {
  expect(formOf(text)).toBe(form);
  expect(filling(formOf(text), text)).toEqual(blanks);
  expect(sentence(formOf(text), blanks).toLowerCase()).toBe(text.toLowerCase());
});

test("words keep their quotes and backslashes", () => {
  const words = ['say "no"', "a\\b", "祈る", "$& _"];
  const text = sentence("playerSays", [words.map(quoted).join(", ")]);
  expect(unquoted(filling("playerSays", text)![0]!)).toEqual(words);
  expect(unquoted("'a', “b”、「c」")).toEqual(["a", "b", "c"]);
});

test("a change is parted at its first operator", () => {
  expect(changeParts("gold-=3")).toEqual(["gold", "-=", "3"]);
  expect(changeParts('var("a=b") = x == 1')).toEqual(['var("a=b")', "=", "x == 1"]);
  expect(changeParts(" += ")).toEqual(["", "+=", ""]);
});

test("numbers, chances and values read as they are typed", () => {
  expect(["１２", "−3.5", "", "-"].map(readNumber)).toEqual([12, -3.5, undefined, UNFINISHED]);
  expect([0.07, 30, "30%", 1].map(chanceText)).toEqual(["7", "30", "30", "100"]);
  expect(readChance("1")).toBe("1%");
  for (const value of ["5", 5, "true", "words", [1], { a: "b" }, "[x"]) {
    expect(readValue(valueText(value))).toEqual(value);
  }
});
