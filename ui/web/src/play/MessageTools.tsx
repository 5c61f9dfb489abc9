import { Copy, GitBranch, History, Pencil, ScanSearch, Trash2 } from "lucide-react";
import { Illustrate } from "../guided/Illustration";
import { latestOf } from "../inspector/latest";
import { PinItem } from "../journal/PinItem";
import { copyText } from "../parts/clipboard";
import { IconButton } from "../parts/IconButton";
import { Menu, MenuItem } from "../parts/Menu";
import type { StepView } from "../protocol";
import { ReadAloud } from "../sound/ReadAloud";
import { useStore } from "../store";
import { t } from "../text";
import { Cost } from "./Cost";
import type { Session } from "./session";
import type { Message } from "./Step";
import { isShown } from "./story";
import { useSteadyStory } from "./useStreaming";

/** A box that is open at a step: the editor of one of its messages, or the hint for its reroll. */
export interface Task {
  step: string;
  part: Message["part"] | "hint";
}

interface Props {
  session: Session;
  step: StepView;
  part: Message["part"];
  /** The latest reply has its own, below it. */
  pencil: boolean;
  onTask: (task: Task) => void;
}

/** What can be done with any one message. */
export function MessageTools(props: Props) {
  const { step, part, pencil, onTask } = props;
  return (
    <div className="message-tools">
      <div>
        {part === "text" && step.text && <ReadAloud step={step} />}
        {pencil && (
          <IconButton
            icon={Pencil}
            label={t.play.revise[part]}
            onClick={() => onTask({ step: step.id, part })}
          />
        )}
        <Menu label={t.play.menu[part]}>
          <Items {...props} />
        </Menu>
      </div>
    </div>
  );
}

function Items({ session, step, part, onTask }: Props) {
  const { steps, status, world } = useSteadyStory(session)!;
  const held = useStore(session.link) !== "open" || status.draft !== null;
  const { id } = step;
  // The player's words go back to the composer. A reply stays, and what followed it goes.
  const rewind = () =>
    session.leave({ type: part === "said" ? "rewind" : "go", step: id }, t.play.rewound);
  return (
    <>
      <MenuItem
        icon={Copy}
        onClick={() => void copyText(step[part]).catch(() => session.refusal.set(t.play.notCopied))}
      >
        {t.play.copy}
      </MenuItem>
      <PinItem session={session} step={step} part={part} />
      {part === "text" && step.text && <Illustrate session={session} step={id} />}
      {step.kind === "turn" && id !== status.variants.step && (
        <MenuItem
          icon={GitBranch}
          disabled={held}
          onClick={() => onTask({ step: id, part: "hint" })}
        >
          {t.play.rerollFrom}
        </MenuItem>
      )}
      {(part === "said" || id !== steps.findLast(isShown)?.id) && (
        <MenuItem icon={History} disabled={held} onClick={rewind}>
          {t.play.rewind[part]}
        </MenuItem>
      )}
      {!world.play_only && (
        <MenuItem
          icon={ScanSearch}
          onClick={() => session.inspected.set({ step: id === latestOf(steps).id ? null : id })}
        >
          {t.inspector.inspect}
        </MenuItem>
      )}
      <MenuItem
        icon={Trash2}
        className="danger"
        disabled={held}
        onClick={() => session.leave({ type: "revise", step: id, part, text: "" }, t.play.deleted)}
      >
        {t.play.delete}
      </MenuItem>
      {part === "text" && step.usage && <Cost usage={step.usage} />}
    </>
  );
}
