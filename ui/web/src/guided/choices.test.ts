import { expect, test } from "vitest";
import { withChoice } from "./choices";

test.each([
  ["", "", "I wait."],
  ["I nod.", "", "I nod. I wait."],
  ["I nod.\n", "", "I nod.\nI wait."],
  ["うなずく。", "", "うなずく。I wait."],
  ["I run.", "I run.", "I wait."],
  ["I nod. I run.", "I run.", "I nod. I wait."],
  ["I run. Fast.", "I run.", "I run. Fast. I wait."],
])("%j, after placing %j, becomes %j", (words, placed, result) => {
  expect(withChoice(words, "I wait.", placed)).toBe(result);
});
