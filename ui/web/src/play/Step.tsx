import {
  CircleCheck,
  CornerDownRight,
  Info,
  OctagonAlert,
  Pencil,
  TriangleAlert,
} from "lucide-react";
import { type ReactNode, memo } from "react";
import { Picture } from "../looks/Picture";
import { Pieces } from "../looks/Pieces";
import { IconButton } from "../parts/IconButton";
import { Prose } from "../parts/Prose";
import type { ChangeView, NoticeView, Revision, StepView } from "../protocol";
import { t } from "../text";
import { differences } from "../state/values";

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
  return notices.map((notice, n) => <Notice key={n} {...notice} />);
}

function Notice({ text, style, title, image }: NoticeView) {
  const Icon = style === "story" ? null : ICONS[style];
  if (title || image) {
    return (
      <div className={`notice card ${style}`} role="note" dir="auto">
        <Picture source={image} otherwise={Icon && <Icon />} />
        <div>
          {title && <strong>{title}</strong>}
          {Icon ? <p>{text}</p> : <Prose text={text} />}
        </div>
      </div>
    );
  }
  if (!Icon) return <Prose text={text} />;
  return (
    <p className={`notice ${style}`} role="note" dir="auto">
      <Icon />
      {text}
    </p>
  );
}

export function Speaker({ step: { speaker, portrait } }: { step: StepView }) {
  if (!speaker) return null;
  return (
    <p className="eyebrow speaker" dir="auto">
      <Picture source={portrait} />
      {speaker}
    </p>
  );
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

/** One of the two messages that a step may have. */
export type Message = Pick<Revision, "step" | "part">;

interface Props {
  step: StepView;
  /** Stands in for the player's words, while they are being edited. */
  resaying?: ReactNode;
  /** Stands in for the narration and all that came of it, while that is being written anew. */
  rewriting?: ReactNode;
  tools?: ReactNode;
  onEdit?: (message: Message) => void;
}

export const Step = memo(function Step({ step, resaying, rewriting, tools, onEdit }: Props) {
  const finish = FINISHES[step.finish];
  const pencil = (part: Message["part"]) =>
    onEdit && (
      <IconButton
        icon={Pencil}
        label={t.play.revise[part]}
        className="quiet revise"
        onClick={() => onEdit({ step: step.id, part })}
      />
    );
  const said = step.said && step.kind !== "action" && (
    <div className="message">
      {step.said_pieces ? (
        <div className="said laid-out">
          <span className="unseen">{t.play.you}: </span>
          <Pieces pieces={step.said_pieces} />
        </div>
      ) : (
        <Said text={step.said} />
      )}
      {pencil("said")}
    </div>
  );
  return (
    <div className={`step ${step.kind}`} data-step={step.id}>
      {step.said && step.kind === "action" && (
        <p className="deed" dir="auto">
          <CornerDownRight />
          <span className="unseen">{t.play.you}: </span>
          {step.said}
        </p>
      )}
      {resaying || said}
      <Notices notices={step.notices.filter(({ early }) => early)} />
      {rewriting || (
        <>
          {(step.text || step.pieces?.[0]) && (
            <div className="message">
              <Speaker step={step} />
              {step.pieces ? <Pieces pieces={step.pieces} /> : <Prose text={step.text} />}
              {!(tools && step.kind === "turn") && pencil("text")}
            </div>
          )}
          {finish && <p className="hint">{finish}</p>}
          <Notices notices={step.notices.filter(({ early }) => !early)} />
          <Changes changes={step.changes} />
          {tools}
        </>
      )}
    </div>
  );
});
