import { expect, test } from "vitest";
import type { VariableView } from "../protocol";
import { choiceOf, displays, glanced, tierOf } from "./displays";

test.each([
  [-9, "Hostile"],
  [-1, "Civil"],
  [2.9, "Civil"],
  [3, "Loyal"],
])("%d is in the tier %s", (value, tier) => {
  expect(tierOf(value, { Loyal: 3, Hostile: -5, Civil: -1 })).toBe(tier);
});

test("an action's option is found by its text or its name, in any case", () => {
  const action = {
    id: "use",
    label: "Use",
    choices: ["Rope", { name: "flare", count: 2 }, 1000],
    choice_names: [],
  };
  expect(["rope", "flare", "1000", "axe"].map((id) => choiceOf(action, id))).toEqual([
    ...action.choices,
    undefined,
  ]);
});

test("a phone shows what is pinned, or else bars, the place and counters", () => {
  const variable = (id: string, show: string, value: unknown, pinned = false) =>
    ({ id, show, value, pinned, active: true, listings: [] }) as unknown as VariableView;
  const usual = [
    variable("mood", "text", "calm"),
    variable("coins", "counter", 3),
    variable("place", "map", "Quay"),
    variable("health", "bar", 5),
  ];
  const ids = (all: VariableView[]) => glanced(displays([], all)).map((d) => d.variable?.id);
  expect(ids(usual)).toEqual(["health", "place", "coins"]);
  expect(ids([...usual, variable("hour", "text", "noon", true)])).toEqual(["hour"]);
});
