/** The members of `useStory()` that only pass a wish on to the page. */

import type { Order } from "../play/session";
import { t } from "../text";
import type { Message } from "./messages";
import type { Mirror } from "./mirror";

type Messages = () => Message[];

function find(messages: Messages, id: string): Message {
  const found = messages().find((message) => message.id === id);
  if (!found?.step) throw new Error(`There is no finished message with the id “${id}”.`);
  return found;
}

export function chatMembers(session: Mirror, messages: Messages) {
  const run = async (order: Order) => void (await session.run(order));
  const revise = async (id: string, text: string) => {
    const { step, role } = find(messages, id);
    await run({ type: "revise", step, part: role === "user" ? "said" : "text", text });
  };
  const latest = (id?: string) => {
    const { variants } = session.story.get()!.status;
    if (typeof id === "string" && id !== variants.step) {
      throw new Error("Only the latest reply can be swiped or regenerated.");
    }
    return variants;
  };
  return {
    async sendMessage(text: string, images?: unknown[], options?: { note?: string }) {
      if (images?.length) throw new Error("Taleloom cannot send pictures with a message.");
      const noted = options?.note && run({ type: "tell", text: options.note });
      await Promise.all([noted, run({ type: "say", text })]);
    },
    editMessage: revise,
    deleteMessage: (id: string) => revise(id, ""),
    async regenerateMessage(id?: string) {
      latest(id);
      await run({ type: "regenerate" });
    },
    async swipeMessage(id: string, direction: "left" | "right") {
      const { step, index, count } = latest(id);
      const to = index + (direction === "left" ? -1 : 1);
      const [first] = session.story.get()!.steps;
      const anew = to === count && !(step === first?.id && first.kind === "greeting");
      await run(anew ? { type: "regenerate" } : { type: "swipe", index: (to + count) % count });
    },
    continueLastMessage: () => run({ type: "continue" }),
    stopGeneration: () => run({ type: "stop" }),
    restartChat: () => run({ type: "greet", index: 0, fresh: true }),
    setComposerDraft: (text: unknown) => session.words.set(typeof text === "string" ? text : ""),
  };
}

export function saveMembers(session: Mirror, messages: Messages) {
  const story = () => session.story.get()!;
  const card = () => ({ id: session.id, name: story().world.name, worldId: story().world.id });
  const listCheckpoints = () =>
    story().status.checkpoints.map(({ id, name, turn, made_at }) => ({
      id,
      name,
      turn,
      createdAt: new Date(made_at * 1000).toISOString(),
    }));

  /** A reply stays, and what followed it goes. The player's words go back to the composer. */
  async function revertToMessage(id: string, keepAs?: string) {
    const { step, role } = find(messages, id);
    const { steps } = story();
    const first = steps[steps.findIndex(({ id }) => id === step) + (role === "user" ? 0 : 1)];
    if (!first) return;
    const kept = keepAs && session.run({ type: "checkpoint", name: keepAs });
    await Promise.all([kept, session.run({ type: "rewind", step: first.id })]);
  }

  return {
    revertToMessage: (id: string) => revertToMessage(id),
    branchFromMessage: (id: string) => revertToMessage(id, t.frame.branched).then(() => session.id),
    getBranchContext: () =>
      Promise.resolve({ current: card(), parent: null, siblings: [], children: [] }),
    listSessions: () => Promise.resolve([card()]),
    createSession: () => session.line.ask("newStory"),
    async saveCheckpoint(name?: unknown) {
      const order = { type: "checkpoint", name: typeof name === "string" ? name : "" } as const;
      const made = await session.run(order);
      return listCheckpoints().find(({ id }) => id === made);
    },
    listCheckpoints,
    loadCheckpoints: () => Promise.resolve(listCheckpoints()),
    restoreCheckpoint: async (checkpoint: string) =>
      void (await session.run({ type: "restore", checkpoint })),
    deleteCheckpoint: async (checkpoint: string) =>
      void (await session.run({ type: "forget", checkpoint })),
  };
}

export function audioMembers({ line, levels }: Mirror) {
  // As a click's handler, one of these is given an event.
  const track = (id: unknown) => (typeof id === "string" ? id : null);
  return {
    playAudio: (id: string, options?: object) => line.ask("play", id, options),
    stopAudio: (id?: unknown, fade?: number) => line.ask("stop", track(id), fade),
    pauseAudio: (id?: unknown) => line.ask("pause", track(id), true),
    resumeAudio: (id?: unknown) => line.ask("pause", track(id), false),
    onAudioEnded: (listener: (id: string) => void) =>
      line.ended.subscribe(() => listener(line.ended.get())),
    getAudioVolume: (kind: "bgm" | "sfx") => levels.get()[kind],
    setAudioVolume(kind: "bgm" | "sfx", volume: number) {
      const level = Math.min(Math.max(Number(volume) || 0, 0), 1);
      levels.set({ ...levels.get(), [kind]: level });
      return line.ask("level", kind, level);
    },
  };
}

export function otherMembers({ line }: Mirror) {
  return {
    storage: {
      get: (key: string) => line.ask<string | null>("read", "storage", String(key)),
      set: (key: string, value: string) => line.ask("write", "storage", String(key), String(value)),
      remove: (key: string) => line.ask("write", "storage", String(key), null),
    },
    showToast: (text: string, type?: string) => line.tell("toast", String(text), type),
    copyToClipboard: (text: string) => line.ask("copy", String(text)),
  };
}
