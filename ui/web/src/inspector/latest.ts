import type { StepView } from "../protocol";

/** The step that the inspector follows. A reload or the mere passing of time does not move it. */
export function latestOf(steps: StepView[]): StepView {
  return steps.findLast(({ kind, notices }) => kind !== "other" || notices[0]) ?? steps.at(-1)!;
}
