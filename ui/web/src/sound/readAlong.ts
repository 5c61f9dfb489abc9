/** Ties reading aloud to one open story. */

import type { Session } from "../play/session";
import type { Story } from "../play/story";
import type { StepView } from "../protocol";
import { Store, remembered } from "../store";
import { type Passage, read, readNext, reading, readsReplies, stopReading } from "./speech";
import { spokenText } from "./spoken";
import { muted } from "./volumes";

/** Reads one of the open story's steps. Null while none is open, and in a world's frame. */
export const readStep = new Store<((step: StepView) => void) | null>(null);

/** Goes on until the returned function is called. */
export function readAlong(session: Session, trouble: Store<string | null>): () => void {
  const tab = claimTab(session.id);
  let story = session.story.get()!;
  let lastTrouble = "";

  function passageOf(step: StepView, onTrouble: Passage["onTrouble"]): Passage {
    return { step: step.id, text: spokenText(step), declared: story.world.language, onTrouble };
  }

  function tell(message: string) {
    trouble.set((lastTrouble = message));
  }

  function follow() {
    const before = story;
    story = session.story.get()!;
    if (interrupts(before, story, reading.get()?.step)) stopReading();
    const reply = newReply(before, story);
    if (!reply || !readsReplies.get() || muted.get() || !tab.isLatest()) return;
    // Not at every turn: once is enough to be told that there is no voice.
    const passage = passageOf(reply, (message) => message !== lastTrouble && tell(message));
    const old = before.steps.find(({ id }) => id === before.status.draft?.replaces);
    const continued = old && reply.text !== old.text && reply.text.startsWith(old.text);
    readNext(continued ? { ...passage, heard: spokenText(old) } : passage);
  }

  readStep.set((step) => {
    trouble.set(null);
    read(passageOf(step, tell));
  });
  const unsubscribe = session.story.subscribe(follow);
  // A browser would finish the sentence even after a reload.
  addEventListener("pagehide", stopReading);
  return () => {
    removeEventListener("pagehide", stopReading);
    unsubscribe();
    tab.release();
    readStep.set(null);
    stopReading();
  };
}

/** The player has moved on, or the step that is being read is no longer as it was. */
function interrupts(before: Story, now: Story, step?: string | null): boolean {
  if (!step) return false;
  const textIn = ({ steps }: Story) => steps.findLast(({ id }) => id === step)?.text;
  return (
    now.status.pending.length > before.status.pending.length ||
    Boolean(now.status.draft?.replaces && !before.status.draft) ||
    textIn(now) !== textIn(before)
  );
}

/** The reply that was being waited for, if it has just come. One that the player stopped is not. */
function newReply(before: Story, now: Story): StepView | undefined {
  const awaited = before.status.draft !== null || before.status.pending.length > 0;
  if (!awaited || now.steps === before.steps) return undefined;
  const reply = now.steps.findLast(({ kind }) => kind === "turn");
  const isNew = reply && reply.depth >= before.steps[0]!.depth && !has(before, reply);
  return isNew && reply.text && reply.finish !== "stopped" && !now.status.failure
    ? reply
    : undefined;
}

const has = ({ steps }: Story, step: StepView) => steps.some(({ id }) => id === step.id);

/** Of the tabs that show a story, only the one last used reads its replies. */
function claimTab(story: string) {
  const latest = remembered(`speech.tab.${story}`, 0);
  const own = Math.random();
  const claim = () => latest.set(own);
  const release = () => latest.get() === own && latest.set(0);
  const listening = new AbortController();
  for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, claim, listening);
  addEventListener("pagehide", release, listening);
  claim();
  return {
    isLatest: () => [own, 0].includes(latest.get()),
    release() {
      listening.abort();
      release();
    },
  };
}
