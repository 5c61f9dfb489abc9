import { failureOf, part, request } from "../../api";
import type { DraftView, Exchange, Failure, ProposedChanges, TracedStep } from "../../protocol";
import { Store } from "../../store";
import type { Draft } from "../draft/draft";

const POLL_MS = 500;

/** One world's conversation with the assistant. The server keeps it, and does the work. */
export class Talk {
  readonly exchanges = new Store<Exchange[] | null>(null);
  readonly failure = new Store<Failure | null>(null);
  /** What is being typed, and the step that it asks about. */
  readonly typed = new Store("");
  readonly about = new Store<TracedStep | null>(null);
  /** The proposal that was accepted last, and the revision that it made. */
  readonly accepted = new Store<{ id: string; revision: number } | null>(null);

  private readonly path: string;
  private poll?: ReturnType<typeof setTimeout>;
  private asked = 0;

  constructor(private readonly draft: Draft) {
    this.path = `${draft.api.path}/assistant`;
  }

  load = () =>
    this.send("GET", "").catch((error) => {
      this.failure.set(failureOf(error));
      this.pollWhileWorking();
    });

  async ask(words: string, about: TracedStep | null) {
    await this.draft.settled();
    await this.send("POST", "", { request: words, about });
  }

  stop = () => this.send("POST", "/stop");
  clear = () => this.send("DELETE", "");
  refuse = (id: string) => this.send("POST", `/${part(id)}/refuse`);
  changes = (id: string) => request<ProposedChanges>("GET", `${this.path}/${part(id)}/changes`);

  /** `revision` is that of the changes on screen, so nothing unseen is accepted. */
  async accept(id: string, revision: number) {
    const path = `${this.path}/${part(id)}/accept`;
    await this.draft.act(async () => {
      const view = await request<DraftView>("POST", path, { revision });
      this.accepted.set({ id, revision: view.revision });
      return view;
    });
    await this.load();
  }

  private async send(method: string, path: string, body?: object) {
    const mine = ++this.asked;
    const exchanges = await request<Exchange[]>(method, this.path + path, body);
    // Another request was made meanwhile, and either may have been served first.
    if (mine !== this.asked) return method === "GET" ? undefined : void this.load();
    this.exchanges.set(exchanges);
    this.failure.set(null);
    this.pollWhileWorking();
  }

  private pollWhileWorking() {
    clearTimeout(this.poll);
    if (this.exchanges.get()?.at(-1)?.standing !== "working") return;
    this.poll = setTimeout(() => void this.load(), POLL_MS);
  }
}

const talks = new WeakMap<Draft, Talk>();

export function talkOf(draft: Draft): Talk {
  if (!talks.has(draft)) talks.set(draft, new Talk(draft));
  return talks.get(draft)!;
}
