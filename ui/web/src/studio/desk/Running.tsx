import { Square } from "lucide-react";
import { OwnerOnly } from "../../account/OwnerOnly";
import { Trouble } from "../../parts/Trouble";
import { changeModel } from "../../settings/opening";
import { t } from "../../text";
import { useTask } from "../../useTask";
import { type Desk, addressOf } from "./useBook";
import { d, spending } from "./words";

const STEPS = ["arc", "contract", "room", "writing", "review"] as const;

/** How far a run is. */
export function Running({ desk: { book, progress, stop } }: { desk: Desk }) {
  const { busy, failure, run } = useTask();
  const { loading, done, total } = progress;
  const stage = book.confirmed ? book.draft.stage : "engine";
  const at = STEPS.findIndex((step) => step === stage);
  return (
    <>
      <div className="desk-step-head">
        <div>
          <p role="status">{d.doing[stage]}</p>
          <p className="hint">
            {total > 1 && `${d.ofRun(Math.min(done + 1, total), total)} · `}
            {spending(progress.spent_on_draft)}
          </p>
        </div>
        <button aria-busy={busy} onClick={() => run(stop)}>
          <Square /> {d.stop}
        </button>
      </div>
      {book.confirmed && (
        <ol className="desk-stages">
          {STEPS.map((step, n) => (
            <li key={step} aria-current={n === (at < 0 ? STEPS.length - 1 : at) && "step"}>
              {d.stages[step]}
            </li>
          ))}
        </ol>
      )}
      <p className="hint">
        {loading ? (
          <>
            {t.model.preparing} · <span lang="en">{loading.label}</span>{" "}
            {!!loading.total && t.percent(loading.done / loading.total)}
          </>
        ) : (
          d.goesOn
        )}
      </p>
      {failure && <Trouble failure={failure} />}
    </>
  );
}

/** Why the last run stopped short, or why one could not begin. */
export function Stopped(props: { desk: Desk; failure: Desk["progress"]["failure"] }) {
  const { book, progress } = props.desk;
  const failure = props.failure ?? progress.failure;
  if (!failure) return null;
  return (
    <Trouble failure={failure}>
      {failure.code === "cap-reached" ? (
        <a className="button" href={addressOf(book.id, "record")}>
          {d.raiseCap}
        </a>
      ) : (
        (!props.failure || failure.code === "no-model") && (
          <OwnerOnly>
            <button onClick={changeModel}>{d.chooseModel}</button>
          </OwnerOnly>
        )
      )}
    </Trouble>
  );
}
