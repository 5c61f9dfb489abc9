import { applyPatch, structuredPatch } from "diff";
import { failureOf } from "../../api";
import type {
  DraftChange,
  DraftEdit,
  DraftView,
  Examined,
  Failure,
  FileConflict,
  WriteEdit,
} from "../../protocol";
import { Store } from "../../store";
import type { WorldApi } from "../api";
import { WORLD_FILE, foresee } from "./foresee";

const PAUSE_MS = 200;
const RETRY_MS = 2000;
/** Typing in one place is one step to undo, until it rests for this long. */
const BURST_MS = 1500;
const UNDO_STEPS = 100;

export type Files = Record<string, string>;
type Credit = Pick<DraftChange, "who" | "note">;

/** `files` and `data` already show the edits that are on their way. The rest follows. */
export interface DraftState extends Examined {
  revision: number;
  files: Files;
  lone: boolean;
  unsaved: string[];
  /** Some edits have not reached the server yet. */
  waiting: boolean;
  offline: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** Typing that met a change to the same lines, made in another tab or program. */
export interface Clash extends Omit<FileConflict, "digest"> {
  choose: (keep: "mine" | "theirs") => void;
}

interface Job {
  edits: DraftEdit[];
  /** The files that its whole-file writes were made from. */
  base: Files;
  /** Where it types. Later typing there takes its place, if it has not been sent. */
  spot?: string;
  time: number;
  waiters?: ((outcome: Failure | null) => void)[];
  run: () => Promise<void>;
}

const fileOf = (edit: DraftEdit) => edit.file ?? WORLD_FILE;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The writes that turn one set of files into another. */
export function writesBetween(from: Files, to: Files): WriteEdit[] {
  return Object.keys({ ...from, ...to })
    .filter((file) => from[file] !== to[file])
    .map((file) => ({ op: "write", file, text: to[file] ?? null }));
}

function spotOf([edit, ...more]: DraftEdit[], files: Files) {
  if (!edit || more.length) return undefined;
  if (edit.op === "write")
    return edit.text !== null && fileOf(edit) in files ? fileOf(edit) : undefined;
  const typed = edit.op === "put" && ["string", "number"].includes(typeof edit.value);
  return typed ? JSON.stringify([fileOf(edit), edit.at]) : undefined;
}

/** A world being edited. Its requests go one at a time, in the order that they were made. */
export class Draft {
  readonly world: string;
  readonly state: Store<DraftState>;
  /** The latest edit that the server would not take. */
  readonly refusal = new Store<Failure | null>(null);
  readonly clash = new Store<Clash | null>(null);

  private queue: Job[] = [];
  private running?: Job;
  private timer?: ReturnType<typeof setTimeout>;
  private offline = false;
  private past: Files[] = [];
  private future: Files[] = [];
  private latest?: Job;

  constructor(
    readonly api: WorldApi,
    private view: DraftView,
  ) {
    this.world = view.world;
    this.state = new Store(this.foreseen());
  }

  /** All of the edits or none, as one step to undo. Resolves to why not, or to null. */
  apply = (edits: DraftEdit[], credit: Credit = {}): Promise<Failure | null> => {
    // What is credited to someone is a step of its own, and never part of a burst of typing.
    const spot = credit.who ? undefined : spotOf(edits, this.state.get().files);
    const last = this.queue.at(-1);
    const replaced = spot && last?.spot === spot && last !== this.running ? this.queue.pop() : null;
    this.refusal.set(null);
    return new Promise((resolve) => {
      const waiters = replaced?.waiters ?? [];
      waiters.push(resolve);
      const run = async () => {
        const failure = await this.send(job, credit).then(() => null, failureOf);
        if (failure) this.refusal.set(failure);
        for (const tell of waiters) tell(failure);
      };
      const base = replaced?.base ?? this.state.get().files;
      const job: Job = { edits, base, spot, time: Date.now(), waiters, run };
      this.enqueue(job);
    });
  };

  setText = (file: string, text: string | null) => this.apply([{ op: "write", file, text }]);

  /** Runs a request once the edits before it are in. A draft that it answers with is one step to undo. */
  act = (work: (revision: number) => Promise<DraftView | void>): Promise<void> =>
    this.inTurn(async () => {
      const view = await work(this.view.revision).catch(async (error: unknown) => {
        if (failureOf(error).code !== "stale-draft") throw error;
        this.adopt(await this.api.read());
        return work(this.view.revision);
      });
      if (view) this.adopt(view);
    });

  /** Resolves when the server has every edit made so far. */
  settled = () => this.inTurn(() => Promise.resolve());

  /** Takes up what another tab or program has changed. */
  refresh = () => this.act(this.api.read).catch(() => {});

  undo = () => this.travel("past", "future");
  redo = () => this.travel("future", "past");

  private travel(from: "past" | "future", to: "past" | "future") {
    return this.inTurn(async () => {
      const target = this[from].at(-1);
      if (!target) return;
      const { files, revision } = this.view;
      this.view = await this.api.change({ revision, edits: writesBetween(files, target) });
      this[from].pop();
      this[to].push(files);
      this.latest = undefined;
    }).catch((error) => {
      this.refusal.set(failureOf(error));
      return this.refresh();
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return new Promise((resolve, reject) =>
      this.enqueue({ edits: [], base: {}, time: 0, run: () => work().then(resolve, reject) }),
    );
  }

  private enqueue(job: Job) {
    this.queue.push(job);
    this.state.set(this.foreseen());
    if (!job.spot) void this.drain();
    else this.timer ??= setTimeout(() => void this.drain(), PAUSE_MS);
  }

  private async drain() {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.running) return;
    while ((this.running = this.queue[0])) {
      await this.running.run();
      this.queue.shift();
      this.state.set(this.foreseen());
    }
  }

  private async send(job: Job, credit: Credit) {
    // A request that got no answer may have been applied all the same.
    let doubted: number | undefined;
    for (;;) {
      const { revision } = this.view;
      try {
        const edits = await this.rebased(job);
        return this.adopt(await this.api.change({ revision, edits, ...credit }), job);
      } catch (error) {
        const { code } = failureOf(error);
        if (code === "no-answer") {
          doubted = revision;
          this.offline = true;
          this.state.set(this.foreseen());
        } else if (code !== "stale-draft") throw error;
        const view = code === "stale-draft" && (await this.api.read().catch(() => null));
        if (!view) await pause(RETRY_MS);
        else if (view.revision - 1 === doubted) return this.adopt(view, job);
        else this.adopt(view);
      }
    }
  }

  /** A whole file that was typed over an older text must not undo what came between. */
  private async rebased({ edits, base }: Job): Promise<DraftEdit[]> {
    const made: DraftEdit[] = [];
    for (const edit of edits) {
      const file = fileOf(edit);
      const [old, theirs = null] = [base[file], this.view.files[file]];
      if (edit.op !== "write" || (old ?? null) === theirs || edit.text === theirs) {
        made.push(edit);
        continue;
      }
      const mine = edit.text;
      const patch = structuredPatch(file, file, old ?? "", mine ?? "", "", "", { context: 1 });
      const merged = mine !== null && theirs !== null && applyPatch(theirs, patch);
      if (merged !== false) {
        made.push({ ...edit, text: merged });
        continue;
      }
      const keep = await new Promise((choose) => this.clash.set({ file, mine, theirs, choose }));
      this.clash.set(null);
      made.push({ ...edit, text: keep === "mine" ? mine : theirs });
    }
    return made;
  }

  private adopt(view: DraftView, job?: Job) {
    const { latest } = this;
    if (writesBetween(this.view.files, view.files).length) {
      const goesOn = job?.spot && job.spot === latest?.spot && job.time - latest.time < BURST_MS;
      if (!goesOn) this.past = [...this.past.slice(1 - UNDO_STEPS), this.view.files];
      this.future = [];
      this.latest = job;
    }
    this.view = view;
    this.offline = false;
  }

  private foreseen(): DraftState {
    const { examined, revision, lone, unsaved } = this.view;
    const edits = this.queue.flatMap((job) => job.edits);
    let { data } = examined;
    let { files } = this.view;
    for (const edit of edits) {
      const file = fileOf(edit);
      if (edit.op === "write") {
        files = { ...files, [file]: edit.text ?? "" };
        if (edit.text === null) delete files[file];
      } else if (data && file === WORLD_FILE) data = foresee(data, edit);
    }
    const waiting = edits.length > 0;
    return {
      ...examined,
      revision,
      lone,
      data,
      files,
      unsaved: [...new Set([...unsaved, ...edits.map(fileOf)])],
      waiting,
      offline: waiting && this.offline,
      canUndo: waiting || this.past.length > 0,
      canRedo: !waiting && this.future.length > 0,
    };
  }
}
