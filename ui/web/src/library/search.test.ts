import { expect, test } from "vitest";
import { finder, hasTags, tagsOf } from "./search";

const finds = (text: string, query: string) => finder([text], (one) => [one])(query).length > 0;

test.each([
  ["Café Östa", "osta CAFE"],
  ["cafe", "CAFÉ"],
  ["ＭＩＬＬ ３", "mill 3"],
  ["Straße", "STRASSE"],
  ["İstanbul Łódź", "istanbul lodz"],
  ["ΟΔΟΣΤΡΩΜΑ", "ΟΔΟΣ"],
  ["ガラスの塔", "ｶﾞﾗｽ"],
  ["ガラスの塔", "がらす　塔"],
  ["雾中的灯塔", "灯塔"],
  ["Odile’s (lock)", "odile's (l"],
])("%s is found by %s", (text, query) => expect(finds(text, query)).toBe(true));

test.each([
  ["ガラス", "カラス"],
  ["한국", "하"],
  ["The Mill", "mill pond"],
  ["The Mill", ".*"],
])("%s is not found by %s", (text, query) => expect(finds(text, query)).toBe(false));

test("a match in the name comes before one in the description", () => {
  const worlds = [
    ["Pond", "By the mill"],
    ["Heath", ""],
    ["Mill", ""],
  ];
  const find = finder(worlds, (texts) => texts);
  expect(find("mill").map(([name]) => name)).toEqual(["Mill", "Pond"]);
  expect(find("  ")).toEqual(worlds);
});

test("a tag is counted once a world, however it is spelled", () => {
  const worlds = [{ tags: ["Sea", " "] }, { tags: ["épée", "Epee"] }, { tags: ["EPEE", "sea "] }];
  const tags = tagsOf([...worlds, { tags: ["epee"] }]);
  expect(tags.map(({ key, count }) => [key, count])).toEqual([
    ["epee", 3],
    ["sea", 2],
  ]);
  expect(worlds.map((world) => hasTags(world, tags))).toEqual([false, false, true]);
});
