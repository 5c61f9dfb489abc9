import { beforeEach, expect, test, vi } from "vitest";
import type { Cue, Loop, TrackView } from "../protocol";
import { Conductor } from "./conductor";
import type { Outcome } from "./voice";

const track = (type: TrackView["type"], loops: boolean): TrackView => ({
  type,
  loops,
  sound: "",
  volume: 0.5,
  fade_in: 0,
  fade_out: 1,
  max_duration: null,
});
const TRACKS = {
  rain: track("ambient", true),
  dirge: track("bgm", true),
  calm: track("bgm", true),
  overture: track("bgm", false),
  thunder: track("sfx", false),
  bell: track("sfx", false),
};

let log: string[];
let finish: Map<string, (outcome: Outcome) => void>;
let load: Map<string, (value?: unknown) => void>;
let conductor: Conductor;

beforeEach(() => {
  vi.useFakeTimers();
  log = [];
  finish = new Map();
  load = new Map();
  conductor = new Conductor((id, { level, fade, loop }) => {
    log.push(`${loop ? "loop" : "play"} ${id} at ${level} over ${fade}`);
    return {
      track: id,
      begun: new Promise((resolve) => load.set(id, resolve)),
      done: new Promise((resolve) => finish.set(id, resolve)),
      turnTo(to, over) {
        if (to !== level) log.push(`turn ${id} to ${(level = to)} over ${over}`);
      },
      stop(over) {
        log.push(`stop ${id} over ${over}`);
        finish.get(id)?.("stopped");
      },
    };
  });
});

const loop = (id: string, volume = 1): Loop => ({ track: id, volume, fade_in: 3, fade_out: 4 });

function cue(id: string, action: Cue["action"], more: Partial<Cue> = {}): Cue {
  return { track: id, action, volume: null, fade: null, chain: null, source: "", ...more };
}

/** What an update makes the voices do. */
function follow(loops: Loop[], cues: Cue[] = [], playlist: string[] = []) {
  conductor.follow(TRACKS, { loops, playlist, gap: 5 }, cues);
  return log.splice(0);
}

async function after(seconds: number, id?: string, outcome: Outcome = "ended") {
  if (id) finish.get(id)?.(outcome);
  await vi.advanceTimersByTimeAsync(seconds * 1000);
  return log.splice(0);
}

test("loops follow the mix, and an unchanged mix does nothing", () => {
  expect(follow([loop("rain")])).toEqual(["loop rain at 1 over 3"]);
  expect(follow([loop("rain")], [cue("rain", "play")])).toEqual([]);
  expect(follow([loop("rain", 0.2)])).toEqual(["turn rain to 0.2 over 0.3"]);
  expect(follow([])).toEqual(["stop rain over 4"]);
});

test("a cue's fade overrides the loop's own, that once", () => {
  expect(follow([loop("rain")], [cue("rain", "play", { fade: 9 })])).toEqual([
    "loop rain at 1 over 9",
  ]);
  expect(follow([], [cue("all", "stop", { fade: 0 })])).toEqual(["stop rain over 0"]);
  expect(follow([loop("rain")])).toEqual(["loop rain at 1 over 3"]);
});

function loaded(id: string) {
  load.get(id)!();
  return after(0);
}

test("a crossfade takes the old music out once the new has loaded", async () => {
  follow([loop("rain"), loop("dirge")]);
  expect(follow([loop("calm")], [cue("calm", "crossfade", { fade: 6 })])).toEqual([
    "loop calm at 1 over 6",
    "stop rain over 4",
  ]);
  expect(follow([loop("calm")])).toEqual([]);
  expect(await loaded("calm")).toEqual(["stop dirge over 6"]);
  expect(await after(60)).toEqual([]);
});

test("old music does not wait for ever, nor past the next change", async () => {
  follow([loop("dirge")]);
  follow([loop("calm")]);
  expect(await after(5)).toEqual(["stop dirge over 4"]);
  follow([loop("dirge")]);
  expect(follow([])).toEqual(["stop calm over 4", "stop dirge over 4"]);
});

test("music with no fade of its own borrows the other's, unless a cue starts it", async () => {
  const blunt = { ...loop("calm"), fade_in: 0, fade_out: 0 };
  follow([blunt]);
  follow([loop("dirge")]);
  expect(await loaded("dirge")).toEqual(["stop calm over 3"]);
  expect(follow([], [], ["calm"])).toEqual(["play calm at 0.5 over 4"]);
  follow([loop("dirge")]);
  expect(follow([blunt], [cue("calm", "play")])).toContain("loop calm at 1 over 0");
});

test("a hush ends one-shots and their chains, and lets a waiting loop start", async () => {
  const cues = [
    cue("overture", "play", { chain: "dirge" }),
    cue("thunder", "play", { chain: "bell" }),
  ];
  follow([loop("dirge")], cues);
  conductor.hush();
  expect(await after(60)).toEqual(["stop overture over 0.3", "stop thunder over 0.3"]);
  expect(follow([loop("dirge")])).toEqual(["loop dirge at 1 over 3"]);
});

test("a sounding one-shot can be turned down, and stopped by name or with all", () => {
  expect(follow([], [cue("thunder", "play", { volume: 0.5 }), cue("bell", "play")])).toEqual([
    "play thunder at 0.25 over 0",
    "play bell at 0.5 over 0",
  ]);
  expect(follow([], [cue("bell", "volume", { volume: 0.2 })])).toEqual([
    "turn bell to 0.1 over 0.3",
  ]);
  expect(follow([], [cue("thunder", "stop")])).toEqual(["stop thunder over 1"]);
  expect(follow([], [cue("all", "stop")])).toEqual(["stop bell over 1"]);
});

test("a chained one-shot follows the first, unless that is stopped", async () => {
  follow([], [cue("thunder", "play", { chain: "bell" })]);
  expect(await after(0, "thunder")).toEqual(["play bell at 0.5 over 0"]);
  await after(0, "bell");
  follow([], [cue("thunder", "play", { chain: "bell" }), cue("thunder", "stop")]);
  expect(await after(60)).toEqual([]);
});

test.each<Outcome>(["ended", "failed"])(
  "a chained loop waits until the first has %s",
  async (outcome) => {
    expect(follow([loop("dirge")], [cue("overture", "play", { chain: "dirge" })])).toEqual([
      "play overture at 0.5 over 0",
    ]);
    expect(follow([loop("dirge")])).toEqual([]);
    expect(await after(0, "overture", outcome)).toEqual(["loop dirge at 1 over 3"]);
  },
);

test("a chained loop that has left the mix never starts", async () => {
  follow([loop("dirge")], [cue("overture", "play", { chain: "dirge" })]);
  follow([]);
  expect(await after(0, "overture")).toEqual([]);
});

test("the playlist goes round with its gap, and gives way to other music", async () => {
  expect(follow([], [], ["dirge", "calm"])).toEqual(["play dirge at 0.5 over 0"]);
  expect(follow([], [], ["dirge", "calm"])).toEqual([]);
  expect(await after(4, "dirge")).toEqual([]);
  expect(await after(1)).toEqual(["play calm at 0.5 over 0"]);
  expect(await after(5, "calm")).toEqual(["play dirge at 0.5 over 0"]);
  expect(follow([loop("calm")])).toEqual(["loop calm at 1 over 3"]);
  expect(await loaded("calm")).toEqual(["stop dirge over 1"]);
  expect(await after(60)).toEqual([]);
});

test("what cannot be loaded is passed over, and tried again only with the next update", async () => {
  follow([loop("rain")], [], ["dirge", "calm"]);
  expect(await after(0, "dirge", "failed")).toEqual(["play calm at 0.5 over 0"]);
  expect(await after(60, "calm", "failed")).toEqual([]);
  expect(await after(60, "rain", "failed")).toEqual([]);
  expect(follow([loop("rain")], [], ["dirge", "calm"])).toHaveLength(2);
});
