import { TriangleAlert } from "lucide-react";
import { failureOf } from "../api";
import type { Session } from "../play/session";
import type { FlagView, StepView } from "../protocol";
import { t } from "../text";

interface Props {
  session: Session;
  step: StepView;
  flags: FlagView[];
  isLatest: boolean;
  /** The story can take a move now. */
  free: boolean;
  /** Brings up the transcript, where something else is showing. */
  onRead?: () => void;
}

/** What seems to contradict the story in one message. */
export function Flags({ session, step, flags, isLatest, free, onRead }: Props) {
  const words = t.journal.flag;

  function repair() {
    const order = { type: "repair", step: step.id } as const;
    if (isLatest) session.send(order);
    else session.leave(order, t.play.branched);
  }

  const tell = (error: unknown) => session.refusal.set(failureOf(error).message);
  function read(step: string, depth: number) {
    onRead?.();
    session.reveal(step, depth).catch(tell);
  }
  const dismiss = (id: string) =>
    void session.run({ type: "annotate", change: { do: "strike", id } }).catch(tell);

  return flags.map(({ id, quote, message, against, against_depth }) => (
    <div key={id} className="margin-note" role="note" aria-label={words.label}>
      <TriangleAlert />
      <div>
        <strong lang={document.documentElement.lang}>{words.label}</strong>
        <p dir="auto">
          {quote && <q>{quote}</q>} {message}
        </p>
        <fieldset lang={document.documentElement.lang}>
          {step.kind === "turn" && (
            <button
              className="quiet remedy"
              title={isLatest ? words.repairDetail : words.branches}
              disabled={!free}
              onClick={repair}
            >
              {isLatest ? words.repair : words.repairEarlier}
            </button>
          )}
          {against && (
            <button className="quiet" onClick={() => read(against, against_depth)}>
              {words.against}
            </button>
          )}
          <button className="quiet" onClick={() => dismiss(id)}>
            {t.dismiss}
          </button>
        </fieldset>
      </div>
    </div>
  ));
}
