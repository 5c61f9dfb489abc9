import { BookOpen, Check, Pencil, Play, Square } from "lucide-react";
import { type FormEvent, useRef, useState } from "react";
import { OwnerOnly } from "../../account/OwnerOnly";
import { Trouble } from "../../parts/Trouble";
import type { BuildBatch, BuildView, GraphNode } from "../../protocol";
import { href } from "../../route";
import { changeModel } from "../../settings/opening";
import { t } from "../../text";
import { useTask } from "../../useTask";
import { buildApi } from "./api";
import { CapFields, capOf, typedOf } from "./CapFields";
import { b, spending, standing } from "./words";

const STAGES = ["planning", "proposing", "making"] as const;
const LATEST = 6;

interface Changing {
  build: BuildView;
  onChange: (build: BuildView) => void;
}

interface Props extends Changing {
  batches: BuildBatch[];
  nodes?: GraphNode[];
}

/** How far a build is, and what can be done about that. */
export function Progress({ build, batches, nodes, onChange }: Props) {
  const { busy, failure, run } = useTask();
  const state = standing(build);
  const open = (to: (world: string) => string) =>
    run(async () => location.assign(to((await buildApi.world(build.id)).id)));
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that was pressed goes with the change.
  const change = (build: BuildView) => {
    onChange(build);
    heading.current?.focus();
  };
  const kept = nodes?.filter((node) => node.kept).length;

  return (
    <section className="build-card" aria-label={b.progress}>
      <div className="build-estimate">
        <div>
          <h2 ref={heading} tabIndex={-1} aria-live="polite">
            {b.standing[state]}
          </h2>
          <p className="hint">
            {state === "done" && kept !== undefined && `${b.kept(kept, build.concepts)} · `}
            {spending(build)}
          </p>
        </div>
        {state === "running" && (
          <button
            aria-busy={busy}
            onClick={() => run(async () => change(await buildApi.stop(build.id)))}
          >
            <Square /> {b.stop}
          </button>
        )}
        {state === "done" && (
          <div className="buttons">
            <button className="primary large" aria-busy={busy} onClick={() => open(href.world)}>
              <BookOpen /> {b.play}
            </button>
            <button className="large" aria-busy={busy} onClick={() => open(href.studio)}>
              <Pencil /> {b.edit}
            </button>
          </div>
        )}
      </div>
      {state !== "done" && <Stages build={build} batches={batches} nodes={nodes} />}
      {failure && <Trouble failure={failure} />}
      {state === "running" && <p className="hint">{b.goesOn}</p>}
      {state !== "running" && state !== "done" && <Resuming build={build} onChange={change} />}
    </section>
  );
}

function Stages({ build, batches, nodes = [] }: Omit<Props, "onChange">) {
  const now = build.stage === "done" ? STAGES.length : STAGES.indexOf(build.stage);
  const finished = batches.filter(({ tasks, done }) => done === tasks).length;
  const { loading } = build;
  return (
    <>
      <ol className={build.running ? "build-stages running" : "build-stages"}>
        {STAGES.map((stage, n) => (
          <li key={stage} aria-current={n === now ? "step" : undefined}>
            <span aria-hidden>{n < now ? <Check /> : n + 1}</span> {b.stages[stage]}
          </li>
        ))}
      </ol>
      {loading && (
        <p className="hint">
          {t.model.preparing} · <span lang="en">{loading.label}</span>{" "}
          {!!loading.total && t.percent(loading.done / loading.total)}
        </p>
      )}
      {batches.length > 0 && (
        <div className="build-progress">
          <div
            className="build-batches"
            role="progressbar"
            aria-label={b.stages.proposing}
            aria-valuenow={build.tasks_done}
            aria-valuemax={build.tasks}
          >
            {batches.map(({ subject, tasks, done }, n) => (
              <div key={n} className="track" style={{ flex: tasks }} title={subject}>
                <div className="fill" style={{ width: `${(100 * done) / tasks}%` }} />
              </div>
            ))}
          </div>
          <p className="hint">
            {b.written(build.tasks_done, build.tasks, finished, batches.length)}
          </p>
        </div>
      )}
      {build.running && nodes.length > 0 && (
        <ul className="build-latest" aria-label={b.latest}>
          {nodes.slice(-LATEST).map(({ name }) => (
            <li key={name}>{name}</li>
          ))}
        </ul>
      )}
    </>
  );
}

function Resuming({ build, onChange }: Changing) {
  const [typed, setTyped] = useState(typedOf(build.cap));
  const { busy, failure, run } = useTask();
  const state = standing(build);

  function resume(event: FormEvent) {
    event.preventDefault();
    run(async () => onChange(await buildApi.resume(build.id, capOf(typed))));
  }

  return (
    <form className="fields" onSubmit={resume}>
      {state === "failed" && (
        <Trouble failure={build.failure!}>
          <OwnerOnly>
            <button type="button" onClick={changeModel}>
              {b.chooseModel}
            </button>
          </OwnerOnly>
        </Trouble>
      )}
      <p>{state === "capped" ? b.raiseCap : b.nothingLost}</p>
      <details open={state === "capped"} onInvalid={(event) => (event.currentTarget.open = true)}>
        <summary>{b.cap.title}</summary>
        <CapFields
          typed={typed}
          spent={build}
          onChange={(change) => setTyped({ ...typed, ...change })}
        />
      </details>
      {failure && <Trouble failure={failure} />}
      <button className="primary" aria-busy={busy}>
        <Play /> {b.resume}
      </button>
    </form>
  );
}
