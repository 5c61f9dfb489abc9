import { expect, test } from "vitest";
import { languageOf } from "./languages";
import { sentences, weigh } from "./sentences";

test.each([
  ["It rains. Who knocks?\n\nNobody", ["It rains.", "Who knocks?", "Nobody"]],
  ['"Run!" she said. Dr. J. Hale ran.', ['"Run!" she said.', "Dr. J. Hale ran."]],
  ["扉が開いた。「誰だ！」と彼は言った。", ["扉が開いた。", "「誰だ！」と彼は言った。"]],
  ["门开了。你好吗？", ["门开了。", "你好吗？"]],
  ["*She <b>smiles</b> 😊🇯🇵 at https://example.com/a_b.", ["She smiles at ."]],
  ["Room #3 has 2 < 3 beds.", ["Room #3 has 2 < 3 beds."]],
  ["━━━━\n* * *\n…\n=====", []],
])("%j is said in sentences", (text, said) => {
  expect(sentences(text)).toEqual(said);
});

test("a long sentence is cut after a clause", () => {
  const clause = `${"on and ".repeat(15)}on,`;
  expect(sentences(`${clause} ${clause}`)).toEqual([clause, clause]);
});

test("any text loses no letter, and comes in pieces short enough to say", () => {
  const bits = ["rain", "Mr.", "雨が", "𠮷", "e\u0301", " ", ", ", "。", "! ", "\n", "*", "7"];
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}\p{M}]/gu, "");
  let seed = 1;
  const draw = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  for (let round = 0; round < 200; round++) {
    const some = bits.slice(0, 1 + draw(bits.length));
    const text = Array.from({ length: draw(300) }, () => some[draw(some.length)]).join("");
    const said = sentences(text);
    expect(said.map(letters).join("")).toBe(letters(text));
    expect(said.filter((piece) => weigh(piece) > 180)).toEqual([]);
  }
});

test.each([
  ["The door opens.", "", "en"],
  ["The door opens.", "ja", "en"],
  ["Bonjour.", "fr-CA", "fr"],
  ["La porte grince et vous entrez dans une salle.", "en", "fr"],
  ["The door opens and you step into the hall.", "de", "en"],
  ["“Die, der Teufel!” he cries.", "", "en"],
  ["De deur is open en het is donker.", "nl", "nl"],
  ["扉が開く。HP 10", "en", "ja"],
  ["门开了。", "", "zh"],
  ["第一章", "ja", "ja"],
  ["门缓缓打开，一个陌生的旅人走了进来，他的斗篷还在滴水。", "ja", "zh"],
  ["문이 열린다.", "", "ko"],
  ["Двері відчиняються.", "uk", "uk"],
  ["Дверь открывается.", "en", "ru"],
  ["42", "ja-JP", "ja"],
  ["The door opens.", "Plain English", "en"],
])("%j, in a world of %j, is in %s", (text, declared, language) => {
  expect(languageOf(text, text, declared)).toBe(language);
});

test("a sentence in another script has its own language, and a short one borrows the text's", () => {
  const parts = ["彼は言った。", "了解。", "Good morning.", "100!"];
  const languages = parts.map((part) => languageOf(part, parts.join(""), ""));
  expect(languages).toEqual(["ja", "ja", "en", "ja"]);
});
