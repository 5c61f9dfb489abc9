import type { Session } from "../play/session";
import type { NoticeView, StepView } from "../protocol";

// An action that is replayed onto another reply or greeting is a new step with the old inputs.
const key = ({ id, kind, inputs }: StepView) =>
  kind === "turn" || kind === "greeting" ? id : (inputs[0] ?? id);

/** Reports the notices of each step that arrives, until the returned function is called. */
export function watchNotices(session: Session, show: (notice: NoticeView) => void): () => void {
  const opened = session.story.get()!.steps;
  // Those of an opening have not been read yet.
  const seen = new Set(opened.length > 1 ? opened.map(key) : []);
  const look = () => {
    for (const step of session.story.get()!.steps) {
      if (!seen.has(key(step))) step.notices.forEach((notice) => show(notice));
      seen.add(key(step));
    }
  };
  look();
  return session.cues.subscribe(look);
}
