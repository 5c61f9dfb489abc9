import {
  ChevronLeft,
  ChevronRight,
  ChevronsRight,
  Pencil,
  RefreshCw,
  Undo2,
  WandSparkles,
} from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../parts/IconButton";
import type { StepView, Variants } from "../protocol";
import { t } from "../text";
import type { Session } from "./session";

export function Tools({ disabled, children }: { disabled: boolean; children: ReactNode }) {
  return (
    <fieldset className="tools" disabled={disabled}>
      {children}
    </fieldset>
  );
}

/** What can be done at the end of a story that has not ended. */
export function EndTools({ session, canUndo }: { session: Session; canUndo: boolean }) {
  return (
    <span className="end">
      <button
        className="quiet"
        title={t.play.continueDetail}
        onClick={() => session.send({ type: "continue" })}
      >
        <ChevronsRight />
        <span className="roomy">{t.play.continue}</span>
      </button>
      {canUndo && (
        <button className="quiet" onClick={() => session.undo()}>
          <Undo2 />
          {t.play.undo}
        </button>
      )}
    </span>
  );
}

interface Props {
  session: Session;
  step: StepView;
  variants: Variants;
  onEdit: () => void;
  onHint: () => void;
}

export function ReplyTools({ session, step, variants: { index, count }, onEdit, onHint }: Props) {
  const narrated = step.kind === "turn";
  const regenerate = () => session.send({ type: "regenerate" });
  return (
    <>
      {count > 1 && (
        <span className="swipes" role="group" aria-label={t.play.version(index + 1, count)}>
          <IconButton
            icon={ChevronLeft}
            label={t.play.previous}
            onClick={() => session.swipe(-1)}
          />
          {index + 1}/{count}
          <IconButton icon={ChevronRight} label={t.play.next} onClick={() => session.swipe(1)} />
        </span>
      )}
      {narrated && (
        <>
          <button className="quiet" onClick={regenerate}>
            <RefreshCw />
            <span className="roomy">{t.play.regenerate}</span>
          </button>
          <IconButton icon={WandSparkles} label={t.play.withHint} onClick={onHint} />
          <button className="quiet" onClick={onEdit}>
            <Pencil />
            <span className="roomy">{t.play.edit}</span>
          </button>
        </>
      )}
    </>
  );
}
