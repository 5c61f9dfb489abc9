import { expect, test } from "vitest";
import { itemsOf } from "./displays";

const rope = (count: number, icon = "") => [{ name: "rope", icon, count }];

test.each([
  [["rope", "", "rope"], rope(2)],
  ['["rope"]', rope(1)],
  [[{ name: "rope", icon: "🪢", count: "3" }], rope(3, "🪢")],
  [{ rope: 4 }, rope(4)],
  [{ rope: { quantity: 2 } }, rope(2)],
  ["[torn", [{ name: "[torn", icon: "", count: 1 }]],
  ["", []],
  [null, []],
])("the grid reads %j", (value, items) => {
  expect(itemsOf(value)).toEqual(items);
});
