import { Check, CircleCheck, TriangleAlert } from "lucide-react";
import { useCallback, useState } from "react";
import { Prose } from "../../parts/Prose";
import { Loading } from "../../parts/Screens";
import { Hint, Trouble } from "../../parts/Trouble";
import type { AssistantAnswer, Exchange } from "../../protocol";
import { useStore } from "../../store";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { Diff } from "../Diff";
import { useBench, useDraft } from "../editor/bench";
import { useRested } from "../useRested";
import { talkOf } from "./talk";
import { a } from "./words";

interface Props {
  exchange: Exchange;
  isLast: boolean;
  onAgain: () => void;
  /** The button that had the focus is about to go. */
  onSettled: () => void;
}

export function Reply({ exchange, isLast, onAgain, onSettled }: Props) {
  const { id, standing, answer, failure, stage } = exchange;
  const [reopened, setReopened] = useState(false);
  const again = <button onClick={onAgain}>{a.askAgain}</button>;

  if (standing === "working") {
    return (
      <p className="assistant-working hint" role="status">
        {a.stages[stage] ?? a.stages.reading}
      </p>
    );
  }
  if (failure) return <Trouble failure={failure}>{again}</Trouble>;
  if (!answer)
    return (
      <p className="assistant-verdict">
        {a.stopped} {again}
      </p>
    );
  return (
    <>
      <Answer answer={answer} />
      {standing === "open" &&
        (isLast || reopened ? (
          <Proposal id={id} onSettled={onSettled} />
        ) : (
          <p className="assistant-verdict">
            {a.undecided} <button onClick={() => setReopened(true)}>{a.showChanges}</button>
          </p>
        ))}
      {standing === "accepted" && <Accepted id={id} onSettled={onSettled} />}
      {standing === "refused" && <p className="assistant-verdict">{a.refused}</p>}
    </>
  );
}

function Answer({ answer }: { answer: AssistantAnswer }) {
  const { text, making, model, notes, playtests } = answer;
  return (
    <>
      <Prose text={text} />
      {notes.map((note, n) => (
        <Note key={n} text={note} />
      ))}
      {playtests.map(({ file, observed, withdrawn }) => (
        <div key={file}>
          <div className="assistant-note passed">
            <CircleCheck />
            <Hint text={a.passed(file)} />
          </div>
          {observed.length > 0 && <Note text={a.observed} lines={observed} />}
          {withdrawn.length > 0 && <Note text={a.withdrawn} lines={withdrawn} />}
        </div>
      ))}
      <p className="hint">{a.making[making](model)}</p>
    </>
  );
}

function Note({ text, lines = [] }: { text: string; lines?: string[] }) {
  return (
    <div className="assistant-note">
      <TriangleAlert />
      <div>
        <Hint text={text} />
        {lines.map((line, n) => (
          <code key={n}>{line}</code>
        ))}
      </div>
    </div>
  );
}

/** The changes are worked out again whenever the draft changes. */
function Proposal({ id, onSettled }: { id: string; onSettled: () => void }) {
  const talk = talkOf(useBench().draft);
  const { revision, waiting } = useDraft();
  const load = useCallback(() => talk.changes(id), [talk, id]);
  const { value, failure } = useLoaded(load, useRested(revision));
  const task = useTask();
  const current = value && value.revision >= revision && !waiting;

  return (
    <div className="assistant-proposal">
      {!value && !failure && <Loading />}
      {failure && <Trouble failure={failure} />}
      {value?.changes.length === 0 && <Note text={a.nothingLeft} />}
      {value?.changes.map((change) => (
        <Diff key={change.file} {...change} />
      ))}
      {value && value.overtaken.length > 0 && <Note text={a.overtaken} lines={value.overtaken} />}
      {value?.problems
        .filter(({ severity }) => severity === "error")
        .map(({ message }, n) => (
          <Note key={n} text={a.wouldBreak(message)} />
        ))}
      {task.failure && <Trouble failure={task.failure} />}
      <div className="buttons">
        <button
          className="primary"
          disabled={!current || !value.changes.length}
          aria-busy={task.busy}
          onClick={() => task.run(() => talk.accept(id, value!.revision).then(onSettled))}
        >
          {a.accept}
        </button>
        <button onClick={() => task.run(() => talk.refuse(id).then(onSettled))}>{a.refuse}</button>
      </div>
    </div>
  );
}

function Accepted({ id, onSettled }: { id: string; onSettled: () => void }) {
  const bench = useBench();
  const { revision, waiting, undo } = useDraft();
  const { accepted } = talkOf(bench.draft);
  const latest = useStore(accepted);
  const [undone, setUndone] = useState(false);
  // After any other change, undoing would take that back instead.
  const fresh = latest?.id === id && latest.revision === revision && !waiting;

  async function takeBack() {
    accepted.set(null);
    onSettled();
    await undo();
    setUndone(!bench.draft.refusal.get());
  }

  if (undone) return <p className="assistant-verdict">{a.undone}</p>;
  return (
    <p className="assistant-verdict">
      <Check />
      {a.accepted}
      {fresh && (
        <>
          <button onClick={() => bench.showPane("playtest")}>{a.tryIt}</button>
          <button onClick={() => void takeBack()}>{a.undo}</button>
        </>
      )}
    </p>
  );
}
