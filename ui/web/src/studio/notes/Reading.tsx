import { OwnerOnly } from "../../account/OwnerOnly";
import { Trouble } from "../../parts/Trouble";
import type { NotesJob } from "../../protocol";
import { changeModel, shownSettings } from "../../settings/opening";
import { useStore } from "../../store";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { addressOf, type Desk } from "./useNotes";
import { n, placeOf } from "./words";

const MOST_FAILED = 20;

export function Reading({ desk }: { desk: Desk }) {
  const { notes, job } = desk;
  const { failure, run } = useTask();
  const unread = notes.sources.reduce((sum, each) => sum + each.unread, 0);
  const trouble = failure ?? job.failure;

  return (
    <section className="notes-reading">
      <h2 className="eyebrow">{n.reading.title}</h2>
      {job.running ? (
        <Working job={job} onStop={() => run(desk.stop)} />
      ) : unread ? (
        <Offer
          desk={desk}
          unread={unread}
          onStart={() => run(() => desk.start({ task: "read" }))}
        />
      ) : (
        <p role="status">{notes.failed.length ? n.reading.partly : n.reading.done}</p>
      )}
      {trouble && !job.running && <Trouble failure={trouble} />}
      {notes.pending > 0 && (
        <a className={unread ? "button" : "button primary"} href={addressOf(notes.id, "review")}>
          {n.reading.review(notes.pending)}
        </a>
      )}
      {notes.failed.length > 0 && (
        <>
          <details>
            <summary className="notes-warning">{n.reading.failed(notes.failed.length)}</summary>
            {notes.failed.slice(0, MOST_FAILED).map((each) => (
              <p key={each.chunk.id} className="hint">
                <b>{placeOf(each)}</b> <span lang="en">{each.reason}</span>
              </p>
            ))}
          </details>
          <button disabled={job.running} onClick={() => run(() => desk.start({ task: "retry" }))}>
            {n.reading.retry}
          </button>
        </>
      )}
      {notes.dropped.length > 0 && (
        <details>
          <summary>{n.reading.dropped}</summary>
          {notes.dropped.map((why, at) => (
            <p key={at} className="hint" lang="en">
              {why}
            </p>
          ))}
        </details>
      )}
    </section>
  );
}

function Offer({ desk, unread, onStart }: { desk: Desk; unread: number; onStart: () => void }) {
  const { api, notes, version } = desk;
  // The model may have been changed there.
  const settings = useStore(shownSettings);
  const { value, failure } = useLoaded(api.estimate, `${version} ${settings}`);
  const choose = (
    <OwnerOnly>
      <button onClick={changeModel}>{t.model.choose}</button>
    </OwnerOnly>
  );
  if (failure) return <Trouble failure={failure}>{choose}</Trouble>;
  if (!value) return <p className="hint">{n.reading.stages.opening}</p>;
  const begun = notes.sources.some((each) => each.unread < each.chunks);

  return (
    <>
      <p>{n.reading.estimate(unread, value.calls, value.tokens.toLocaleString(), value.model)}</p>
      {value.small && <p className="hint">{n.reading.small}</p>}
      <button className="primary" onClick={onStart}>
        {begun ? n.reading.resume : n.reading.start}
      </button>
    </>
  );
}

export function Working({ job, onStop }: { job: NotesJob; onStop: () => void }) {
  const stages: Record<string, string> = n.reading.stages;
  const doing = job.total ? n.reading.progress(job.done, job.total) : stages[job.stage];
  return (
    <div className="notes-working">
      <p role="status">{doing}</p>
      <div
        className="track"
        role="progressbar"
        aria-label={n.reading.title}
        aria-valuenow={job.total ? job.done : undefined}
        aria-valuemax={job.total || undefined}
      >
        <div className="fill" style={{ width: `${4 + (96 * job.done) / (job.total || 1)}%` }} />
      </div>
      <button onClick={onStop}>{n.reading.stop}</button>
    </div>
  );
}
