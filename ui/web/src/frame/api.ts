import type { Story } from "../play/story";
import type { JsonValue } from "../protocol";
import { Store } from "../store";
import { lacking } from "./lacking";
import { assetUrl, markdownHtml, piecesHtml } from "./markup";
import { type Message, type Variables, messagesOf, named, valuesOf, withValue } from "./messages";
import type { Mirror } from "./mirror";
import { audioMembers, chatMembers, otherMembers, saveMembers } from "./members";

export type Members = ReturnType<Api["gather"]>;

/** Keeps a value for as long as what it was made from stays the same, as a world's hooks expect. */
function steady<T>() {
  let kept: { from: unknown[]; value: T } | undefined;
  return (from: unknown[], make: () => T) => {
    if (!kept?.from.every((part, n) => part === from[n])) kept = { from, value: make() };
    return kept.value;
  };
}

/** What `useStory()` returns: the player's view of the story, and the ways to act on it. */
export class Api {
  readonly members: Store<Members>;
  /** `window.story`, which is never out of date. */
  readonly live: Members;
  /** Writes that the server has not answered yet, in order. They show at once. */
  private writes: Variables[] = [];
  private methods;
  private kept = {
    variables: steady<Variables>(),
    messages: steady<Message[]>(),
    world: steady<ReturnType<Api["worldMembers"]>>(),
    checkpoints: steady<object[]>(),
  };

  constructor(readonly session: Mirror) {
    const messages = (): Message[] => this.members.get().messages;
    this.methods = {
      ...lacking,
      ...this.gameMembers(),
      ...chatMembers(session, messages),
      ...saveMembers(session, messages),
      ...audioMembers(session),
      ...otherMembers(session),
      resolveAssetUrl: this.resolve,
      fetchAsset: (name: unknown) => session.line.ask<Blob>("file", this.source(name)),
      renderMarkdown: this.renderMarkdown,
    };
    this.members = new Store(this.gather());
    session.story.subscribe(() => this.refresh());
    session.dark.subscribe(() => this.refresh());
    const now = () => this.members.get();
    this.live = new Proxy({} as Members, {
      get: (_, key) => Reflect.get(now(), key) as unknown,
      has: (_, key) => key in now(),
      ownKeys: () => Object.keys(now()),
      getOwnPropertyDescriptor: (_, key) => Object.getOwnPropertyDescriptor(now(), key),
    });
  }

  private get story(): Story {
    return this.session.story.get()!;
  }

  gather() {
    const { story, kept } = this;
    const { world, steps, status } = story;
    const values = JSON.stringify(this.values());
    // Parsed afresh, so that an interface that changes a list in place changes only its own copy.
    const variables = kept.variables([values], () =>
      named(JSON.parse(values) as Variables, status.variables),
    );
    const messages = kept.messages([steps, JSON.stringify([status.pending, status.variants])], () =>
      messagesOf(story),
    );
    return {
      ...this.methods,
      ...kept.world([world], () => this.worldMembers()),
      variables,
      globalVariables: variables,
      background: status.background && {
        ...status.background,
        url: assetUrl(status.background.source),
      },
      isDark: this.session.dark.get(),
      actions: status.actions,
      ending: status.ending,
      messages,
      greetingContent: messages[0]?.content ?? "",
      isStreaming: status.draft !== null,
      streamingContent: status.draft?.text ?? "",
      error: status.failure?.message ?? null,
      readOnly: status.ending !== null,
      checkpoints: kept.checkpoints(
        [JSON.stringify(status.checkpoints)],
        this.methods.listCheckpoints,
      ),
    };
  }

  worldMembers() {
    const { world } = this.story;
    const user = { name: world.player, avatar: null };
    const entries = world.entries.map((entry) => ({ ...entry, content: entry.text }));
    return {
      worldId: world.id,
      worldName: world.name,
      worldCover: assetUrl(world.cover) || null,
      sessionId: this.session.id,
      language: world.language,
      user,
      currentUser: user,
      entries,
      getEntry: (name: string) =>
        entries.find((entry) => entry.name === name || entry.id === name) ?? null,
    };
  }

  private variables(): Variables {
    return this.members.get().variables;
  }

  private refresh(): void {
    this.members.set(this.gather());
  }

  private values(): JsonValue {
    let values: JsonValue = valuesOf(this.story.status.variables);
    for (const [target, value] of this.writes.flatMap((write) => Object.entries(write))) {
      const whole = this.story.status.variables.some(({ id }) => id === target);
      values = withValue(values, whole ? [target] : target.split("."), value);
    }
    return values;
  }

  private async write(given: Record<string, unknown>): Promise<void> {
    const { variables, draft } = this.story.status;
    const idOf = (key: string) =>
      (variables.find(({ id }) => id === key) ?? variables.find(({ name }) => name === key))?.id;
    const pairs = Object.entries(given).map(([key, value]) => [idOf(key) ?? key, value ?? null]);
    const values = JSON.parse(JSON.stringify(Object.fromEntries(pairs))) as Variables;
    const onlyWrites = this.session.running === this.writes.length && !draft;
    const repeated = this.writes.some((write) => JSON.stringify(write) === JSON.stringify(values));
    const before = JSON.stringify(this.values());
    this.writes.push(values);
    try {
      if (JSON.stringify(this.values()) !== before) this.refresh();
      // An effect that writes on every render would otherwise add steps without end.
      else if (onlyWrites || repeated) return;
      await this.session.run({ type: "set", values });
    } finally {
      const shown = JSON.stringify(this.values());
      this.writes = this.writes.filter((write) => write !== values);
      if (JSON.stringify(this.values()) !== shown) this.refresh();
    }
  }

  private gameMembers() {
    const { session } = this;
    const act = (action: string, choice?: JsonValue) =>
      session.run({ type: "act", action, choice });
    const listeners = new Map<unknown, () => void>();
    const offChange = (listener: unknown) => {
      listeners.get(listener)?.();
      listeners.delete(listener);
    };
    return {
      setVariable: (key: string, value: unknown) => this.write({ [key]: value }),
      patchVariables: (values: Record<string, unknown>) => this.write(values),
      executeAction: async (id: string, params?: JsonValue) => void (await act(id, params)),
      executeActionAndWait: async (id: string, params?: JsonValue) => {
        const applied = await act(id, params).then(Boolean, () => false);
        // Players are never told the names of rules.
        return { applied, variables: this.variables(), firedIds: [] };
      },
      switchGreeting: async (index: number) =>
        void (await session.run({ type: "greet", index: Number(index) })),
      injectContext: async (text: string) => void (await session.run({ type: "tell", text })),
      onChange: (listener: (members: unknown) => void) => {
        offChange(listener);
        const call = () => queueMicrotask(() => listener(this.live));
        listeners.set(listener, this.members.subscribe(call));
        return () => offChange(listener);
      },
      offChange,
    };
  }

  private source(name: unknown) {
    const given = typeof name === "string" ? name : "";
    return new Map(Object.entries(this.story.world.images)).get(given) ?? given;
  }

  private resolve = (name: unknown): string => assetUrl(this.source(name));

  /** A message's own text comes with its pictures, and as the world's rewrites show it. */
  private renderMarkdown = (text: string | number | null | undefined): string => {
    const messages: Message[] = this.members.get().messages;
    const pieces = messages.findLast(({ content, pieces }) => pieces && content === text)?.pieces;
    return pieces ? piecesHtml(pieces) : markdownHtml(String(text ?? ""));
  };
}
