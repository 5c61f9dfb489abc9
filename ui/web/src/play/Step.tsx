import { CircleCheck, CornerDownRight, Info, OctagonAlert, TriangleAlert } from "lucide-react";
import { type ReactNode, memo } from "react";
import { ScenePicture } from "../guided/Illustration";
import { Picture } from "../looks/Picture";
import { Pieces } from "../looks/Pieces";
import { Prose } from "../parts/Prose";
import type { NoticeView, Revision, StepView } from "../protocol";
import { useHostName } from "../room/seat";
import { t } from "../text";
import { MessageTools, type Task } from "./MessageTools";
import type { Session } from "./session";
import type { Revised } from "./story";
import { useSwipe } from "./useSwipe";
import { Changes } from "../state/Changes";

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: OctagonAlert };
const FINISHES: Partial<Record<string, string>> = t.play.finishes;

/** Who says or does it. Alone, that needs no showing. Null is for words that name who says them. */
type Name = string | null | undefined;

function Who({ name }: { name: Name }) {
  if (name === null) return null;
  if (!name) return <span className="unseen">{t.play.you}: </span>;
  return (
    <b className="who">
      <bdi>{name}</bdi>
      <span className="unseen">: </span>
    </b>
  );
}

export function Said({ text, note, speaker }: { text: string; note?: string; speaker?: Name }) {
  return (
    <p className="said" dir="auto">
      <Who name={speaker} />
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

/** One of the two messages that a step may have. */
export type Message = Pick<Revision, "step" | "part">;

interface Props {
  session: Session;
  step: Revised;
  /** It is the one that was looked for. */
  marked: boolean;
  /** Stands in for the player's words, while they are being edited. */
  resaying?: ReactNode;
  /** Stands in for the narration and all that came of it, while that is being written anew. */
  rewriting?: ReactNode;
  flags?: ReactNode;
  tools?: ReactNode;
  /** A finger can push it aside for another version. */
  swipes?: boolean;
  onTask?: (task: Task) => void;
}

export const Step = memo(function Step(props: Props) {
  const { session, step, marked, resaying, rewriting, flags, tools, swipes, onTask } = props;
  // Words from before the others came are the host's. Reworded ones carry their names themselves.
  const host = useHostName(session);
  const earlier = step.original?.spoken[0] ? null : host;
  const finish = FINISHES[step.finish];
  const swiping = useSwipe((by) => session.swipe(by));
  const toolsOf = (part: Message["part"], pencil = true) =>
    onTask && <MessageTools {...{ session, step, part, pencil, onTask }} />;
  const said = step.said && step.kind !== "action" && (
    <div className="message" tabIndex={-1}>
      {step.spoken[0] ? (
        step.spoken.map(({ speaker, text }, n) => <Said key={n} speaker={speaker} text={text} />)
      ) : step.said_pieces ? (
        <div className="said laid-out">
          <Who name={earlier} />
          <Pieces pieces={step.said_pieces} />
        </div>
      ) : (
        <Said text={step.said} speaker={earlier} />
      )}
      {toolsOf("said")}
    </div>
  );
  return (
    <div className={`step ${step.kind}`} data-step={step.id} aria-current={marked || undefined}>
      {step.said && step.kind === "action" && (
        <p className="deed" dir="auto">
          <CornerDownRight />
          <Who name={step.spoken[0]?.speaker ?? earlier} />
          {step.said}
        </p>
      )}
      {resaying || said}
      <Notices notices={step.notices.filter(({ early }) => early)} />
      {rewriting || (
        <>
          {(step.text || step.pieces?.[0]) && (
            <div
              className={swipes ? "message swiping" : "message"}
              tabIndex={-1}
              {...(swipes && swiping)}
            >
              <Speaker step={step} />
              {step.pieces ? <Pieces pieces={step.pieces} /> : <Prose text={step.text} />}
              {toolsOf("text", !(tools && step.kind === "turn"))}
            </div>
          )}
          {step.text && <ScenePicture session={session} step={step.id} />}
          {finish && <p className="hint">{finish}</p>}
          <Notices notices={step.notices.filter(({ early }) => !early)} />
          <Changes changes={step.changes} />
          {flags}
          {tools}
        </>
      )}
    </div>
  );
});
