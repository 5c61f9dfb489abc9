import { signedInAgain } from "../account/lapse";
import { RequestError, address, request } from "../api";
import type { Pinning } from "../journal/Recap";
import type {
  ActCommand,
  Command,
  Cue,
  Failure,
  RoomView,
  SayCommand,
  ServerMessage,
  Spoken,
  StepView,
  WorldFiles,
} from "../protocol";
import { Store, remembered } from "../store";
import { t } from "../text";
import { type Story, advance, lastMove, withEarlier } from "./story";

const SIGNED_OUT = 4401;
const CANNOT_OPEN = 4404;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
const SILENCE_MS = 10_000;
const LONG_AWAY_MS = 5000;
const PAGE = 60;
const LARGEST_PAGE = 2000;

export type Link = "opening" | "open" | "lost" | "refused";
/** The server applies these once for each id, so they can be sent until it has them. */
export type Input = SayCommand | ActCommand;
type WithoutId<C> = C extends Command ? Omit<C, "id"> : never;
export type Order = WithoutId<Command>;

// `crypto.randomUUID` exists only on secure origins, which a phone on the home network is not.
function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** One open story: its socket, what it has been told, and the words that are not safe yet. */
export class Session {
  readonly story = new Store<Story | null>(null);
  readonly link = new Store<Link>("opening");
  readonly refusal = new Store<string | null>(null);
  /** What is in the composer. */
  readonly words: Store<string>;
  readonly outbox: Store<Input[]>;
  /** Set whenever the mix may have changed, even if there are none. */
  readonly cues = new Store<Cue[]>([]);
  /** The step that the transcript is asked to show. */
  readonly sought = new Store<{ step: string; depth: number } | null>(null);
  /** What the player has just done to the line, and the step that it ended at before. */
  readonly wayBack = new Store<{ text: string; step: string } | null>(null);
  readonly files = new Store<WorldFiles | null>(null);
  /** Set while the inspector is open. With no step, it follows the latest. */
  readonly inspected = new Store<{ step: string | null } | null>(null);
  /** Set while the journal is open. */
  readonly journal = new Store<{ pin?: Pinning } | null>(null);

  /** Set if others have been invited, with the time at which it was told. */
  readonly room = new Store<(RoomView & { at: number }) | null>(null);

  private socket?: WebSocket;
  private retry?: ReturnType<typeof setTimeout>;
  private isWanted = false;
  private wait = FIRST_WAIT_MS;
  // Kept past acceptance, since a refusal may still follow.
  private said = new Map<string, string>();
  private latest?: Command;
  private awaited = new Map<string, (trouble?: Failure) => void>();
  /** While a doubtful socket is being replaced, commands wait here for the new one. */
  private held: Command[] | null = null;
  private loading = Promise.resolve();

  constructor(readonly id: string) {
    this.words = remembered(`words.${id}`, "");
    this.outbox = remembered<Input[]>(`outbox.${id}`, []);
  }

  /** Stays connected until the returned function is called. */
  open(): () => void {
    const listening = new AbortController();
    const { signal } = listening;
    let hiddenAt = Infinity;
    const look = () => {
      if (document.hidden) hiddenAt = Date.now();
      else this.wake(Date.now() - hiddenAt > LONG_AWAY_MS || !!this.story.get()?.status.draft);
    };
    addEventListener("online", () => this.wake(true), { signal });
    document.addEventListener("visibilitychange", look, { signal });
    this.isWanted = true;
    this.connect();
    return () => {
      this.isWanted = false;
      listening.abort();
      this.disconnect();
    };
  }

  /** Returns the command's id. */
  send(order: Order): string {
    const command = { ...order, id: newId() };
    // These and pictures are no moves, and leave the last one to be tried again or taken back.
    if (!["annotate", "catch_up", "typing"].includes(command.type) && !("subject" in command)) {
      this.latest = command;
      this.refusal.set(null);
      this.wayBack.set(null);
    }
    if (command.type === "say" || command.type === "act") {
      this.outbox.set([...this.outbox.get(), command]);
    }
    this.transmit(command);
    return command.id;
  }

  /**
   * Resolves to the command's id, once all that came of it is in the story. It rejects if the
   * command is refused or the link is lost, and it is then for the caller to tell the player.
   */
  run(order: Order): Promise<string> {
    // Words wait in the outbox. An action would too, but not the writes that lead up to it.
    if (this.link.get() !== "open" && order.type !== "say") {
      return Promise.reject(new RequestError({ code: "lost", message: t.frame.offline, hint: "" }));
    }
    const id = this.send(order);
    return new Promise((resolve, reject) => {
      this.awaited.set(id, (trouble) => {
        this.awaited.delete(id);
        if (trouble) reject(new RequestError(trouble));
        else resolve(id);
      });
    });
  }

  /** Puts earlier steps before the story's own: a page of them, or all from this depth on. */
  loadEarlier(from = this.firstDepth() - PAGE): Promise<void> {
    const load = () => this.loadFrom(Math.max(from, 0));
    return (this.loading = this.loading.then(load, load));
  }

  /** Scrolls to a step of the line, however far back, and marks it. */
  async reveal(step: string, depth: number) {
    await this.loadEarlier(depth - PAGE / 2);
    this.sought.set({ step, depth });
  }

  say() {
    const text = this.words.get().trim();
    if (!text) return;
    this.send({ type: "say", text });
    this.words.set("");
  }

  /** Sends an order that takes something off the page, and offers the way back. */
  leave(order: Order, text: string) {
    const head = this.story.get()?.steps.at(-1);
    this.send(order);
    if (head) this.wayBack.set({ text, step: head.id });
  }

  goBack(step: string) {
    const { steps } = this.story.get()!;
    // Going to a step would bring along the deletion that followed it.
    const next = steps.find((_, n) => steps[n - 1]?.id === step);
    this.send(next ? { type: "rewind", step: next.id } : { type: "go", step });
  }

  /** Shows the next or the previous version. Past the last version of a reply, it asks for one. */
  swipe(by: 1 | -1) {
    const { steps, status } = this.story.get()!;
    const { step, index, count } = status.variants;
    const narrated = steps.findLast(({ id }) => id === step)?.kind !== "greeting";
    if (narrated && index + by === count) this.send({ type: "regenerate" });
    else if (count > 1) this.send({ type: "swipe", index: (index + by + count) % count });
  }

  undo() {
    const move = lastMove(this.story.get()?.steps ?? []);
    if (move) this.send({ type: "rewind", step: move.id });
  }

  /** The server remembers a reply that is owed, but not a regenerate or a continue that failed. */
  tryAgain() {
    const { latest } = this;
    const repeatable = latest && ["regenerate", "repair", "continue"].includes(latest.type);
    this.send(repeatable && !this.story.get()?.status.unanswered ? latest : { type: "retry" });
  }

  /** Takes back the words that have no reply, for the player to change: all, or their own. */
  discard(type: "discard" | "withdraw" = "discard") {
    this.giveBack(...this.own(this.story.get()?.status.waiting ?? []));
    this.send({ type });
  }

  /** The texts of those that are this user's. */
  own(spoken: Spoken[]): string[] {
    const you = this.room.get()?.you;
    return spoken.filter(({ author }) => !you || author === you).map(({ text }) => text);
  }

  private firstDepth() {
    return this.story.get()?.steps[0]?.depth ?? 0;
  }

  private async loadFrom(from: number) {
    // The line may change while they are fetched, and then they are fetched again.
    while (this.firstDepth() > from) {
      const first = this.story.get()!.steps[0]!;
      let earlier: StepView[] = [];
      for (let edge = first; edge.depth > from; edge = earlier[0]!) {
        const count = String(Math.min(edge.depth - from, LARGEST_PAGE));
        const query = new URLSearchParams({ before: edge.id, count });
        const path = `stories/${encodeURIComponent(this.id)}/steps?${query}`;
        const page = await request<StepView[]>("GET", path);
        if (!page.length) throw new Error(`No steps came before ${edge.id}.`);
        earlier = [...page, ...earlier];
      }
      this.story.set(withEarlier(this.story.get()!, first.id, earlier));
    }
  }

  private recall(undone: StepView[]) {
    if (!undone.length) return;
    this.latest = undefined;
    const turn = undone.find(({ kind, said }) => kind === "turn" && said);
    const words = turn?.spoken[0] ? this.own(turn.spoken).join("\n\n") : turn?.said;
    if (words && !this.words.get().trim()) this.words.set(words);
  }

  private giveBack(...texts: string[]) {
    this.words.set([...texts, this.words.get()].filter((text) => text.trim()).join("\n\n"));
  }

  private transmit(command: Command) {
    if (command.type === "say") this.said.set(command.id, command.text);
    if (this.link.get() !== "open") return;
    if (this.held) return void this.held.push(command);
    this.socket?.send(JSON.stringify(command));
    this.expectWord();
  }

  /** A socket can die without closing, as when a phone is locked or changes network. */
  private expectWord() {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.reconnect(), SILENCE_MS);
  }

  private wake(doubtful: boolean) {
    if (this.link.get() === "lost") return this.connect();
    if (this.link.get() !== "open" || !doubtful) return;
    // How a command came out is told only on the socket that carried it.
    if (!this.awaited.size) {
      this.held ??= [];
      this.connect();
    }
    this.expectWord();
  }

  private connect() {
    this.disconnect();
    this.socket = new WebSocket(address.socket(this.id));
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data as string) as ServerMessage);
    this.socket.onclose = ({ code }) => {
      if (code === CANNOT_OPEN) return this.link.set("refused");
      this.reconnect();
      if (code === SIGNED_OUT) this.awaitSignIn();
    };
  }

  private awaitSignIn() {
    clearTimeout(this.retry);
    void signedInAgain().then(() => this.isWanted && this.wake(false));
  }

  private disconnect() {
    clearTimeout(this.retry);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private abandon(trouble: Failure) {
    for (const settle of this.awaited.values()) settle(trouble);
  }

  private reconnect() {
    this.disconnect();
    this.held = null;
    if (this.link.get() === "open") this.abandon({ code: "lost", message: t.play.lost, hint: "" });
    this.link.set("lost");
    this.retry = setTimeout(() => this.connect(), this.wait);
    this.wait = Math.min(this.wait * 2, LONGEST_WAIT_MS);
  }

  private receive(message: ServerMessage) {
    clearTimeout(this.retry);
    if (message.type === "files") return this.files.set(message);
    if (message.type === "room") return this.room.set({ ...message, at: Date.now() });
    if (message.type === "unseated") return this.refusal.set(t.room.unseated);
    if (message.type === "accepted") return this.settle(message.id);
    if (message.type === "done") return this.awaited.get(message.id)?.();
    if (message.type === "refused") {
      const words = this.said.get(message.id ?? "");
      if (words) this.giveBack(words);
      this.settle(message.id);
      this.wayBack.set(null);
      const trouble = { code: "refused", message: message.message, hint: "" };
      const caller = this.awaited.get(message.id ?? "");
      if (caller) return caller(trouble);
      // The server could not read a command, and so cannot say which.
      if (!message.id) this.abandon(trouble);
      return this.refusal.set(message.message);
    }
    const before = this.story.get();
    const story = advance(before, message);
    if (!story) return this.reconnect();
    if (story === before) return;
    this.story.set(story);
    if (message.type === "update") {
      this.cues.set(message.cues);
      // Steps may be sent again, so what was undone is what is no longer there.
      const gone = ({ id }: StepView) => !message.steps.some((step) => step.id === id);
      if (this.latest?.type === "rewind") {
        this.recall(before?.steps.filter((step) => step.depth >= message.keep && gone(step)) ?? []);
      }
    }
    if (message.type === "snapshot") {
      this.cues.set([]);
      this.wait = FIRST_WAIT_MS;
      this.link.set("open");
      const held = this.held ?? [];
      this.held = null;
      const older = this.outbox.get().filter(({ id }) => !held.some((it) => it.id === id));
      for (const command of [...older, ...held]) this.transmit(command);
    }
  }

  private settle(id: string | null) {
    this.outbox.set(this.outbox.get().filter((input) => input.id !== id));
  }
}
