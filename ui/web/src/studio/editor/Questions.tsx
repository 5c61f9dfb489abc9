import { Dialog } from "../../parts/Dialog";
import type { ConflictChoice, FileConflict } from "../../protocol";
import { useStore } from "../../store";
import { t } from "../../text";
import { Diff } from "../Diff";
import { s } from "../words";
import { useBench } from "./bench";

/** What only the creator can decide. */
export function Questions() {
  const { draft, saving } = useBench();
  const clash = useStore(draft.clash);
  const question = useStore(saving.question);

  if (clash) return <Conflict conflicts={[clash]} onKeep={clash.choose} />;
  if (!question) return null;
  const giveUp = () => question.answer(null);
  if (question.kind === "conflict") {
    const { conflicts, answer } = question;
    return (
      <Conflict
        conflicts={conflicts}
        onKeep={(keep) => answer(conflicts.map(({ file, digest }) => ({ file, digest, keep })))}
        onClose={giveUp}
      />
    );
  }
  return (
    <Dialog label={s.errors.title} onClose={giveUp}>
      <div className="fields">
        <h2>{s.errors.title}</h2>
        <p>{s.errors.text}</p>
        <div className="buttons">
          <button
            className="primary"
            onClick={({ currentTarget }) => currentTarget.closest("dialog")!.close()}
          >
            {s.errors.keep}
          </button>
          <button onClick={() => question.answer(true)}>{s.errors.anyway}</button>
        </div>
      </div>
    </Dialog>
  );
}

interface Props {
  conflicts: Omit<FileConflict, "digest">[];
  onKeep: (keep: ConflictChoice["keep"]) => void;
  /** Without it, the choice cannot be put off. */
  onClose?: () => void;
}

function Conflict({ conflicts, onKeep, onClose }: Props) {
  return (
    <Dialog label={s.conflict.title} held={!onClose} onClose={() => onClose?.()}>
      <div className="fields studio-wide">
        <h2>{s.conflict.title}</h2>
        <p>{s.conflict.text}</p>
        <div className="studio-diffs" tabIndex={0}>
          {conflicts.map(({ file, mine, theirs }) => (
            <Diff key={file} file={file} before={theirs} after={mine} />
          ))}
        </div>
        {onClose && <p className="hint">{s.conflict.kept}</p>}
        <div className="buttons">
          <button onClick={() => onKeep("mine")}>{s.conflict.mine}</button>
          <button onClick={() => onKeep("theirs")}>{s.conflict.theirs}</button>
          {onClose && (
            <button className="quiet" onClick={onClose}>
              {t.cancel}
            </button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
