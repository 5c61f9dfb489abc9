import { CircleCheck, CornerDownRight, Info, OctagonAlert, TriangleAlert } from "lucide-react";
import { type ReactNode, memo } from "react";
import { Prose } from "../parts/Prose";
import type { ChangeView, NoticeView, StepView } from "../protocol";
import { t } from "../text";
import { differences } from "./values";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: OctagonAlert };
const FINISHES: Partial<Record<string, string>> = t.play.finishes;

export function Said({ text, note }: { text: string; note?: string }) {
  return (
    <p className="said" dir="auto">
      <span className="unseen">{t.play.you}: </span>
      {text}
      {note && <span className="hint">{note}</span>}
    </p>
  );
}

export function Notices({ notices }: { notices: NoticeView[] }) {
  return notices.map(({ text, style }, n) => {
    if (style === "story") return <Prose key={n} text={text} />;
    const Icon = ICONS[style];
    return (
      <p key={n} className={`notice ${style}`} role="note" dir="auto">
        <Icon />
        {text}
      </p>
    );
  });
}

function Changes({ changes }: { changes: ChangeView[] }) {
  const found = changes.filter(({ listed }) => listed).flatMap(differences);
  if (!found.length) return null;
  return (
    <ul className="changes" aria-label={t.state.changes}>
      {found.map(({ label, from, to }, n) => (
        <li key={n}>
          {label} {from} <b>{to}</b>
        </li>
      ))}
    </ul>
  );
}

interface Props {
  step: StepView;
  /** Stands in for the narration and all that came of it, while that is being written anew. */
  rewriting?: ReactNode;
  tools?: ReactNode;
}

export const Step = memo(function Step({ step, rewriting, tools }: Props) {
  const finish = FINISHES[step.finish];
  return (
    <div className={`step ${step.kind}`} data-step={step.id}>
      {step.said && step.kind === "action" && (
        <p className="deed" dir="auto">
          <CornerDownRight />
          <span className="unseen">{t.play.you}: </span>
          {step.said}
        </p>
      )}
      {step.said && step.kind !== "action" && <Said text={step.said} />}
      <Notices notices={step.notices.filter(({ early }) => early)} />
      {rewriting || (
        <>
          {step.speaker && <p className="eyebrow speaker">{step.speaker}</p>}
          {step.text && <Prose text={step.text} />}
          {finish && <p className="hint">{finish}</p>}
          <Notices notices={step.notices.filter(({ early }) => !early)} />
          <Changes changes={step.changes} />
          {tools}
        </>
      )}
    </div>
  );
});
