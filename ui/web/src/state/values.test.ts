import { expect, test } from "vitest";
import type { JsonValue } from "../protocol";
import { differences, spell, withMember } from "./values";

test.each<[JsonValue, JsonValue, string[]]>([
  [45, 65, ["X 45 → 65"]],
  [0, -1200.5, ["X 0 → −1,200.5"]],
  [false, true, ["X yes"]],
  ["Ward", "Hall", ["X Ward → Hall"]],
  ["", "Hall", ["X Hall"]],
  ["Hall", "", ["X Hall → nothing"]],
  ["A description that is much too long to repeat", "Short", ["X Short"]],
  [
    ["lamp", "key"],
    ["lamp", "rope"],
    ["X + rope", "X − key"],
  ],
  [["coin"], ["coin", "coin", "coin"], ["X + coin ×2"]],
  [["a", "b"], ["b", "a"], []],
  [{ ada: { trust: 1, hp: 3 } }, { ada: { trust: 2, hp: 3 } }, ["X · ada · trust 1 → 2"]],
  [{}, { ada: { trust: 1 } }, ["X + ada"]],
  [
    [{ name: "flare", count: 2 }, { name: "axe" }],
    [{ name: "flare", count: 1 }],
    ["X · flare · count 2 → 1", "X − axe"],
  ],
  [{}, { constructor: "kind" }, ["X · constructor kind"]],
])("%j becoming %j reads %j", (old, now, read) => {
  const found = differences({ label: "X", old, new: now });
  expect(found.map(({ label, from, to }) => [label, from, to].filter(Boolean).join(" "))).toEqual(
    read,
  );
});

test("a value with parts is spelled without JSON's marks", () => {
  expect(spell([{ name: "axe", sharp: true }, "rope"])).toBe("(name: axe, sharp: yes), rope");
});

test.each<[JsonValue, string, JsonValue]>([
  [["rope"], "7", ["rope", "7"]],
  [[3], "7", [3, 7]],
  [
    [{ name: "axe", count: 2 }],
    "saw",
    [
      { name: "axe", count: 2 },
      { name: "saw", count: 1 },
    ],
  ],
  [{ ada: { trust: 2 } }, "bo", { ada: { trust: 2 }, bo: { trust: 0 } }],
  [{ ada: 2 }, "ada", { ada: 2 }],
])("%j with %j added is %j", (value, name, after) => {
  expect(withMember(value, name)).toEqual(after);
});
