import type { View } from "../host/wire";
import { type Input, type Order, Session } from "../play/session";
import type { Story } from "../play/story";
import { Store } from "../store";
import type { Line } from "./line";

/** The page's session, as seen from the frame, so that the reader's own parts work here too. */
export class Mirror extends Session {
  override readonly words = new Store("");
  override readonly outbox = new Store<Input[]>([]);
  readonly levels = new Store({ bgm: 1, sfx: 1 });
  readonly isOwner = new Store(false);
  readonly dark = new Store(true);
  /** How many commands have not run their course. */
  running = 0;
  private hearing = false;

  constructor(
    id: string,
    readonly line: Line,
    first: View,
  ) {
    super(id);
    this.hear(first);
    line.view.subscribe(() => this.hear(line.view.get()));
    this.words.subscribe(() => this.hearing || line.tell("words", this.words.get()));
  }

  override run(order: Order) {
    this.running += 1;
    return this.line.ask<string>("command", order).finally(() => (this.running -= 1));
  }

  override send(order: Order) {
    // The page takes no such order from a frame.
    if (order.type !== "typing") void this.run(order);
    return "";
  }

  override tryAgain() {
    this.line.tell("tryAgain");
  }

  private hear({ story, steps, link, outbox, words, room, isOwner, dark, levels }: View) {
    if (story) {
      const before = this.story.get();
      const kept = before?.steps ?? [];
      const now = steps ? [...kept.slice(0, steps.keep), ...steps.added] : kept;
      this.story.set({ ...before, ...story, steps: now } as Story);
    }
    if (link) this.link.set(link);
    if (outbox) this.outbox.set(outbox);
    if (room !== undefined) this.room.set(room);
    if (isOwner !== undefined) this.isOwner.set(isOwner);
    if (dark !== undefined) this.dark.set(dark);
    if (levels) this.levels.set(levels);
    this.hearing = true;
    if (words !== undefined) this.words.set(words);
    this.hearing = false;
  }
}
