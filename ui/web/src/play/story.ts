import type {
  Aside,
  ChangeView,
  Snapshot,
  Status,
  StepView,
  Streamed,
  Update,
  WorldView,
} from "../protocol";

export type StoryEvent = Snapshot | Update | Streamed | Aside;

/** A step as it reads now. The original is for when its revision is taken back. */
export type Revised = StepView & { original?: StepView };

/** What the server has told of a story so far. */
export interface Story {
  number: number;
  world: WorldView;
  /** The end of the line. Earlier steps are put before these as they are wanted. */
  steps: Revised[];
  status: Status;
  // These two are about the reply being written.
  thinking: boolean;
  remark: string;
}

const NO_ASIDES = { thinking: false, remark: "" };

/** The story after an event, or null if an event was missed and a new snapshot is needed. */
export function advance(story: Story | null, event: StoryEvent): Story | null {
  const { number } = event;
  if (event.type === "snapshot") {
    const { world, steps, status } = event;
    // Earlier steps that lead to the same place are kept, so a reconnect costs no reader's place.
    const place = story?.steps.findIndex(({ id }) => id === steps[0]?.id) ?? -1;
    const earlier = story?.steps.slice(0, Math.max(place, 0)) ?? [];
    return { number, world, steps: revised([...earlier, ...steps]), status, ...NO_ASIDES };
  }
  if (!story || number > story.number + 1) return null;
  if (number <= story.number) return story;
  switch (event.type) {
    case "update": {
      const steps = updated(story.steps, event);
      if (!steps.length) return null;
      const sameReply = event.status.draft && !event.steps.length;
      return {
        ...story,
        number,
        steps,
        status: event.status,
        ...(sameReply ? {} : NO_ASIDES),
      };
    }
    case "append":
    case "replace": {
      const { draft } = story.status;
      if (!draft) return null;
      const text = (event.type === "append" ? draft.text : "") + event.text;
      return {
        ...story,
        number,
        status: { ...story.status, draft: { ...draft, text } },
      };
    }
    case "thinking":
      return { ...story, number, thinking: true };
    case "remark":
      return { ...story, number, remark: event.text };
  }
}

function updated(steps: Revised[], { keep, steps: added }: Update): Revised[] {
  const kept = steps.filter(({ depth }) => depth < keep);
  if (!added[0]) return kept.length === steps.length ? steps : revised(kept);
  return revised(kept.at(-1)?.depth === added[0].depth - 1 ? [...kept, ...added] : added);
}

/** With the steps that come before `first`, unless the story no longer begins with that. */
export function withEarlier(story: Story, first: string, earlier: StepView[]): Story {
  if (story.steps[0]?.id !== first) return story;
  return { ...story, steps: revised([...earlier, ...story.steps]) };
}

function revised(told: Revised[]): Revised[] {
  const steps = new Map<string, Revised>(told.map((step) => [step.id, step.original ?? step]));
  for (const { revision } of told) {
    const step = revision && steps.get(revision.step);
    if (!step) continue;
    const { part, text, pieces } = revision;
    const words =
      part === "said"
        ? { said: text, said_pieces: pieces, spoken: [] }
        : { text, pieces, finish: "" };
    steps.set(step.id, { original: step, ...step, ...words });
  }
  return [...steps.values()];
}

/** Those of the steps that were not there before, leaving out any put in front. */
export function newSteps(before: StepView[], steps: StepView[]): StepView[] {
  const first = before[0]?.depth ?? 0;
  return steps.filter(({ id, depth }) => depth >= first && id !== before[depth - first]?.id);
}

/** A revision, or a write that changed nothing to speak of, takes no room on the page. */
export function isShown({ kind, said, text, notices, changes }: StepView): boolean {
  return kind !== "other" || !!(said || text || notices[0]) || changes.some(({ listed }) => listed);
}

/** The step that undo takes back. The passing of time is nobody's move. */
export function lastMove(steps: StepView[]): StepView | undefined {
  return steps.findLast(
    ({ kind, revision, changes }) =>
      kind === "turn" || kind === "action" || revision || changes.some(isCorrection),
  );
}

// What a world's own screen writes out of sight is bookkeeping, and goes with the move before it.
function isCorrection({ listed, causes }: ChangeView): boolean {
  return listed && causes.some(({ kind }) => kind === "player");
}
