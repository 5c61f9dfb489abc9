import { account, isOwner } from "../account/who";
import { address } from "../api";
import { copyText } from "../parts/clipboard";
import type { Order, Session } from "../play/session";
import type { Story } from "../play/story";
import type { JsonValue, NoticeView, PanelView } from "../protocol";
import { dark } from "../settings/look";
import type { Mixer } from "../sound/mixer";
import { t } from "../text";
import { type Given, amount, object, order, text } from "./checks";
import { Jukebox } from "./jukebox";
import { WorldStorage } from "./storage";
import type { Start, ToFrame, View } from "./wire";

const PING_MS = 1000;
// Counted and not timed, so that a computer that slept is not taken for a frame that hung.
const MOST_MISSED_PINGS = 8;
const MOST_COMMANDS_A_PING = 200;
const MOST_REQUESTS_A_PING = 2000;
const LONGEST_REQUEST = 2_000_000;
const LONGEST_REMARK = 600;
const TOAST_STYLES = new Map<Given, NoticeView["style"]>([
  ["success", "success"],
  ["warning", "warning"],
  ["error", "danger"],
]);

export type Toast = Pick<NoticeView, "text" | "style"> & Partial<Pick<NoticeView, "title">>;

/** What the page does for a frame. Only a whole interface is given the optional ones. */
export interface Page {
  fail(cause: string, hung?: boolean): void;
  toast(toast: Toast): void;
  wantRemote(): void;
  /** Whether the frame shows the transcript, and so failures and endings too. */
  showsChat?(shown: boolean): void;
  changeModel?(): void;
  newStory?(): void;
}

/** The page's end of the line to one frame. It tells of one story, and checks all it is asked. */
export class Bridge {
  private channel = new MessageChannel();
  private storage;
  private jukebox;
  private told: Story | null = null;
  private typed: string | null = null;
  private missed = 0;
  private asked = { requests: 0, commands: 0 };

  constructor(
    private session: Session,
    private mixer: Mixer | undefined,
    private page: Page,
  ) {
    const { world } = session.story.get()!;
    this.storage = new WorldStorage(world.id);
    this.jukebox = mixer && new Jukebox(mixer, new Map(Object.entries(world.tracks)));
  }

  /** Serves the frame until the returned function is called. */
  open(frame: Window, panel: PanelView | null): () => void {
    const { session, mixer } = this;
    const { link, outbox, room, words } = session;
    const tell = (view: View) => this.post({ type: "view", view });
    const subscriptions = [
      session.story.subscribe(() => tell(this.news())),
      link.subscribe(() => tell({ link: link.get() })),
      outbox.subscribe(() => tell({ outbox: outbox.get() })),
      // An echo of what was typed in the frame would arrive after the next key, and undo it.
      words.subscribe(() => words.get() !== this.typed && tell({ words: words.get() })),
      room.subscribe(() => tell({ room: room.get() })),
      account.subscribe(() => tell({ isOwner: isOwner() })),
      dark.subscribe(() => tell({ dark: dark.get() })),
      mixer?.levels.subscribe(() => tell({ levels: mixer.levels.get() })),
      mixer?.ended.subscribe(() => this.post({ type: "ended", track: mixer.ended.get() })),
    ];
    const heartbeat = setInterval(() => this.ping(), PING_MS);
    const view = { link: link.get(), outbox: outbox.get(), words: words.get(), ...this.news() };
    const start: Start = {
      id: session.id,
      panel,
      local: [...this.storage.read("local")],
      view: {
        ...view,
        room: room.get(),
        isOwner: isOwner(),
        dark: dark.get(),
        levels: mixer?.levels.get(),
      },
    };
    this.channel.port1.onmessage = ({ data }) => void this.hear(data);
    // A sandboxed frame has no origin to name. None of the world's code has run in it yet.
    frame.postMessage(start, "*", [this.channel.port2]);
    return () => {
      clearInterval(heartbeat);
      for (const unsubscribe of subscriptions) unsubscribe?.();
      this.channel.port1.close();
      this.jukebox?.close();
    };
  }

  private post(message: ToFrame) {
    this.channel.port1.postMessage(message);
  }

  private ping() {
    this.asked = { requests: 0, commands: 0 };
    if (document.hidden) return;
    if (++this.missed > MOST_MISSED_PINGS) this.page.fail(t.frame.hung, true);
    else this.post({ type: "ping" });
  }

  /** What has changed since the frame was last told, so that a streamed word costs little. */
  private news(): View {
    const before = this.told;
    const { steps, world, ...rest } = (this.told = this.session.story.get()!);
    const story = world === before?.world ? rest : { ...rest, world };
    if (steps === before?.steps) return { story };
    // A world's code may read any message. If this fails, the next step or reconnect asks again.
    if (steps[0]?.depth) this.session.loadEarlier(0).catch(() => undefined);
    const differs = steps.findIndex((step, n) => step !== before?.steps[n]);
    const keep = differs < 0 ? steps.length : differs;
    return { story, steps: { keep, added: steps.slice(keep) } };
  }

  private async hear(data: unknown) {
    this.missed = 0;
    if (++this.asked.requests > MOST_REQUESTS_A_PING) return this.page.fail(t.frame.flooded);
    let number = 0;
    try {
      const request = object(JSON.parse(typeof data === "string" ? data : "") as JsonValue, "");
      number = amount(request.number, 0, Infinity);
      if ((data as string).length > LONGEST_REQUEST) {
        throw new Error(`A request can hold ${LONGEST_REQUEST} characters, and no more.`);
      }
      const args = Array.isArray(request.args) ? request.args : [];
      const value = await this.serve(text(request.name, "a name"), args);
      this.post({ type: "answer", number, value });
    } catch (error) {
      const { message } = error as Error;
      if (number && message !== t.play.lost) this.page.toast({ text: message, style: "warning" });
      this.post({ type: "answer", number, error: message });
    }
  }

  private serve(name: string, [first, second, third]: Given[]): unknown {
    const { page, session, storage } = this;
    const remark = () => text(first, "a message").slice(0, LONGEST_REMARK);
    const track = () => (first == null ? undefined : text(first, "a track id"));
    const area = first === "local" ? "local" : "storage";
    switch (name) {
      case "alive":
        return;
      case "fail":
        return page.fail(remark());
      case "toast":
        return page.toast({ text: remark(), style: TOAST_STYLES.get(second) ?? "info" });
      case "remote":
        return page.wantRemote();
      case "chat":
        return page.showsChat?.(first === true);
      case "model":
        return page.changeModel?.();
      case "newStory":
        return page.newStory ? page.newStory() : lacking("begin a story");
      case "command":
        if (++this.asked.commands > MOST_COMMANDS_A_PING) return page.fail(t.frame.flooded);
        return this.run(order(first, session.story.get()!.status.canon.flags));
      case "tryAgain":
        return session.tryAgain();
      case "words":
        session.words.set((this.typed = text(first, "a draft")));
        return (this.typed = null);
      case "read":
        return storage.read(area).get(text(second, "a key")) ?? null;
      case "write":
        return storage.write(
          area,
          text(second, "a key"),
          third == null ? null : text(third, "a value"),
        );
      case "file":
        return this.file(text(first, "a file name"));
      case "copy":
        if (!navigator.userActivation.isActive) throw new Error("Copying needs a click first.");
        return copyText(text(first, "something to copy"));
      case "play":
        return this.sound().play(text(first, "a track id"), object(second ?? {}, "options"));
      case "stop":
        return this.sound().stop(track(), second);
      case "pause":
        return this.sound().pause(track(), second === true);
      case "level": {
        const { levels } = this.mixer ?? lacking("play sound");
        const kind = first === "sfx" ? "sfx" : "bgm";
        return levels.set({ ...levels.get(), [kind]: amount(second, 1, 1) });
      }
      default:
        throw new Error("The interface asked for something that is not offered.");
    }
  }

  private run(order: Order) {
    const { session } = this;
    // An interface can start the story again with one call, so the player gets a way back.
    if (order.type === "greet" && session.story.get()?.status.turn) {
      session.send({ type: "checkpoint", name: t.frame.restarted });
    }
    const { steps, status } = session.story.get()!;
    const done = session.run(order);
    if (order.type === "repair" && order.step !== status.variants.step) {
      session.wayBack.set({ text: t.play.branched, step: steps.at(-1)!.id });
    }
    return done;
  }

  private async file(name: string) {
    const response = await fetch(address.media(this.session.id, name));
    if (!response.ok) throw new Error(`The world has no file called “${name}”.`);
    return response.blob();
  }

  private sound() {
    return this.jukebox ?? lacking("play sound");
  }
}

function lacking(what: string): never {
  throw new Error(`This panel cannot ${what}.`);
}
