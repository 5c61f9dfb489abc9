import { expect, test } from "vitest";
import type { Status, StepView, WorldView } from "../protocol";
import { Herald } from "./herald";
import { around, bounds, earlier, later } from "./range";
import { type Story, advance, lastMove, withEarlier } from "./story";
import { steadily } from "./useStreaming";

const status = (text?: string) =>
  ({ variables: [], draft: text === undefined ? null : { text } }) as unknown as Status;

function step(depth: number, more: Partial<StepView> = {}): StepView {
  const usual = { id: `s${depth}`, depth, kind: "turn", said: "", text: `Mile ${depth}.` };
  return { ...usual, inputs: [], notices: [], changes: [], ...more } as StepView;
}

const line = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, n) => step(from + n));
const opened = (steps: StepView[], before: Story | null = null) =>
  advance(before, {
    type: "snapshot",
    number: 0,
    world: {} as WorldView,
    steps,
    status: status(),
  })!;
const update = (story: Story, keep: number, steps: StepView[], draft?: string) => {
  const number = story.number + 1;
  return advance(story, { type: "update", number, keep, steps, status: status(draft), cues: [] });
};

test("an update keeps steps by depth, and drops those that it does not join on to", () => {
  const story = opened(line(100, 105));
  expect(update(story, 104, line(104, 107))?.steps).toEqual(line(100, 107));
  expect(update(story, 103, [])?.steps).toEqual(line(100, 102));
  expect(update(story, 103, line(300, 301))?.steps).toEqual(line(300, 301));
  expect(update(story, 5, line(2, 4))?.steps).toEqual(line(2, 4));
  expect(update(story, 5, [])).toBeNull();
});

test("a new snapshot keeps the earlier steps only if they lead to it", () => {
  const story = opened(line(10, 20));
  expect(opened(line(15, 22), story).steps).toEqual(line(10, 22));
  expect(opened([step(15, { id: "other" })], story).steps).toHaveLength(1);
});

test("earlier steps come as they were later reworded, and only to the line that asked", () => {
  const revision = { step: "s3", part: "text", text: "Reworded.", pieces: null } as const;
  const story = opened([step(5), step(6, { revision })]);
  expect(withEarlier(story, "s5", line(3, 4)).steps[0]?.text).toBe("Reworded.");
  expect(withEarlier(story, "gone", line(3, 4))).toBe(story);
});

test("the steady story changes with an update, and not with a streamed word", () => {
  let story = update(opened(line(0, 1)), 2, [], "")!;
  const get = steadily(() => story);
  const first = get();
  story = advance(story, { type: "append", number: 2, text: "Word" })!;
  expect(get()).toBe(first);
  story = update(story, 2, [])!;
  expect(get()).toBe(story);
});

test("a listener hears what is new: not what is loaded, replayed or seen before", () => {
  const herald = new Herald(line(10, 12));
  const hear = (steps: StepView[]) => herald.hear(steps).map(({ text }) => text);
  const deed = (id: string) => step(15, { id, kind: "action", inputs: ["pull"], text: "Pulled." });
  expect(hear(line(5, 12))).toEqual([]);
  expect(hear([...line(5, 14), deed("a")])).toEqual(["Mile 13.", "Mile 14.", "Pulled."]);
  expect(hear([...line(5, 13), step(14, { id: "b", text: "Rain." }), deed("c")])).toEqual([
    "Rain.",
  ]);
  expect(hear([...line(5, 14), deed("d")])).toEqual([]);
  expect(hear(line(0, 3))).toEqual([]);
  expect(hear(line(200, 260))).toEqual(["Mile 260."]);
});

test("the range walks a whole story both ways, bounded, and always overlaps where it was", () => {
  const places = Array.from({ length: 500 }, (_, n) => n * 3);
  let range: Parameters<typeof bounds>[1] = { last: Infinity };
  for (const move of [earlier, later]) {
    for (let moves = 0; moves < 30; moves++) {
      const [wasStart, wasEnd] = bounds(places, range);
      const [start, end] = bounds(places, (range = move(places, range)));
      expect(end - start).toBeLessThanOrEqual(120);
      expect(Math.min(end, wasEnd) - Math.max(start, wasStart)).toBeGreaterThanOrEqual(30);
    }
    expect(bounds(places, range)).toEqual(move === earlier ? [0, 120] : [380, 500]);
  }
  expect(range.last).toBe(Infinity);
  for (const n of [0, 250, 499]) {
    expect(places.slice(...bounds(places, around(places, n * 3)))).toContain(n * 3);
  }
});

test("undo takes back a correction alone, and passes over time and unseen writes", () => {
  const write = (kind: string, listed: boolean) =>
    step(2, { kind: "other", changes: [{ listed, causes: [{ kind }] }] as StepView["changes"] });
  const undone = (last: StepView) => lastMove([step(1), last])?.depth;
  expect(undone(write("player", true))).toBe(2);
  expect(undone(write("player", false))).toBe(1);
  expect(undone(write("rule", true))).toBe(1);
});
