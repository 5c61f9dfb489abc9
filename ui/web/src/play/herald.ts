import type { StepView } from "../protocol";
import { type Story, isShown, newSteps } from "./story";

/** A step to read out. `text` is the part of its narration that has not been heard. */
export interface News {
  step: StepView;
  text: string;
}

// An action is made anew on each version of the reply before it.
const nameOf = ({ id, kind, inputs }: StepView) => (kind === "action" && inputs[0]) || id;

/** Picks out what a screen reader should hear, so that it hears nothing twice. */
export class Herald {
  private heard: Set<string>;

  constructor(private steps: Story["steps"]) {
    this.heard = new Set(steps.map(nameOf));
  }

  hear(steps: Story["steps"]): News[] {
    const before = this.steps;
    if (steps === before) return [];
    this.steps = steps;
    let fresh = newSteps(before, steps).filter(isShown);
    // Of another branch, only the end is news.
    const head = before.at(-1)?.id;
    if (!steps.findLast(({ id }) => id === head)) {
      fresh = fresh.slice(Math.max(fresh.findLastIndex(isReply), 0));
    }
    const news = fresh.filter((step) => !this.heard.has(nameOf(step)));
    for (const step of steps) this.heard.add(nameOf(step));
    return news.map((step) => {
      const begun = before.findLast(({ depth }) => depth === step.depth)?.text ?? "";
      const continued = step.text.startsWith(begun) && step.text !== begun;
      return { step, text: continued ? step.text.slice(begun.length) : step.text };
    });
  }
}

function isReply({ kind }: StepView) {
  return kind === "turn" || kind === "greeting";
}
