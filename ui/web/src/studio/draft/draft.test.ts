import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RequestError } from "../../api";
import type { DraftChange, DraftEdit, DraftView } from "../../protocol";
import type { WorldApi } from "../api";
import { Draft } from "./draft";
import { type Data, WORLD_FILE, foresee } from "./foresee";

const refusal = (code: string) => new RequestError({ code, message: code, hint: "" });

/** Its world is JSON with a key on each line, and its answers take `delay()` ms. */
function desk(delay = () => 50) {
  const server = { revision: 0, text: "", requests: 0, down: false, mute: false };
  const data = () => JSON.parse(server.text) as Data;
  const write = (value: Data) => (server.text = JSON.stringify(value, null, 1));
  write({ a: "", b: "", c: "", d: "", e: "", list: [] });
  const view = () =>
    ({
      revision: server.revision,
      files: { [WORLD_FILE]: server.text },
      unsaved: [],
      examined: { data: data() },
    }) as unknown as DraftView;
  const wait = () => new Promise((resolve) => setTimeout(resolve, delay()));

  async function change({ revision, edits }: DraftChange) {
    server.requests++;
    await wait();
    if (server.down) throw refusal("no-answer");
    if (revision !== server.revision) throw refusal("stale-draft");
    for (const edit of edits) {
      if (edit.op === "write") server.text = edit.text!;
      else if (edit.at[0] === "bad") throw refusal("bad-edit");
      else write(foresee(data(), edit));
    }
    server.revision++;
    if (!server.mute) return view();
    server.mute = false;
    throw refusal("no-answer");
  }

  const draft = new Draft({ change, read: () => wait().then(view) } as WorldApi, view());
  return {
    draft,
    server,
    data,
    put: (key: string, value: string) => void draft.apply([{ op: "put", at: [key], value }]),
    type: (key: string, value: string) => {
      const text = draft.state.get().files[WORLD_FILE]!;
      void draft.setText(WORLD_FILE, text.replace(new RegExp(`(?<="${key}": ").*(?=")`), value));
    },
    elsewhere: (more: Data) => {
      write({ ...data(), ...more });
      server.revision++;
    },
  };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("no keystroke is lost or shown out of order, however slow the answers", async () => {
  let seed = 7;
  const chance = (most: number) => (seed = (seed * 48271) % 2147483647) % most;
  const { draft, server, data, put } = desk(() => chance(900));
  const typed = { a: "", b: "" };
  draft.state.subscribe(() => expect(draft.state.get().data).toMatchObject(typed));
  for (let n = 0; n < 300; n++) {
    const key = Math.floor(n / 20) % 2 ? "a" : "b";
    put(key, (typed[key] += n % 10));
    await vi.advanceTimersByTimeAsync(chance(120));
  }
  await vi.runAllTimersAsync();
  expect(data()).toMatchObject(typed);
  expect(server.requests).toBeLessThan(100);
});

test("typing in the source keeps a form's edit on its way, and another tab's", async () => {
  const { data, put, type, elsewhere } = desk();
  elsewhere({ c: "theirs" });
  put("a", "form");
  type("e", "sou");
  await vi.advanceTimersByTimeAsync(360);
  type("e", "source");
  await vi.runAllTimersAsync();
  expect(data()).toMatchObject({ a: "form", c: "theirs", e: "source" });
});

test.each(["mine", "theirs"] as const)(
  "a line changed twice waits, then keeps %s",
  async (keep) => {
    const { draft, data, type, elsewhere } = desk();
    elsewhere({ a: "theirs" });
    type("a", "mine");
    await vi.runAllTimersAsync();
    expect(data().a).toBe("theirs");
    draft.clash.get()!.choose(keep);
    await vi.runAllTimersAsync();
    expect(data().a).toBe(keep);
  },
);

test("edits wait for the server, and one whose answer was lost is made once", async () => {
  const { draft, server, data } = desk();
  const insert: DraftEdit = { op: "insert", at: ["list"], value: 1 };
  server.down = server.mute = true;
  void draft.apply([insert]);
  await vi.advanceTimersByTimeAsync(5000);
  expect(draft.state.get()).toMatchObject({ offline: true, data: { list: [1] } });
  server.down = false;
  await vi.runAllTimersAsync();
  expect(data().list).toEqual([1]);
  expect(draft.state.get()).toMatchObject({ offline: false, waiting: false });
});

test("a refused edit is told of, and those after it go on", async () => {
  const { draft, put } = desk();
  put("bad", "x");
  put("a", "x");
  await vi.runAllTimersAsync();
  expect(draft.refusal.get()?.code).toBe("bad-edit");
  expect(draft.state.get().data).toMatchObject({ a: "x" });
  expect(draft.state.get().data).not.toHaveProperty("bad");
});

test("a burst of typing is one step to undo and redo", async () => {
  const { draft, data, put } = desk();
  for (const [key, value] of [
    ["a", "1"],
    ["b", "x"],
    ["b", "y"],
    ["b", "z"],
  ] as const) {
    put(key, value);
    await vi.advanceTimersByTimeAsync(400);
  }
  await Promise.all([draft.undo(), vi.runAllTimersAsync()]);
  expect(data()).toMatchObject({ a: "1", b: "" });
  await Promise.all([draft.redo(), vi.runAllTimersAsync()]);
  expect(data()).toMatchObject({ a: "1", b: "z" });
});
