import { CircleCheck, CircleX, FlaskConical, Plus } from "lucide-react";
import { useState } from "react";
import { Trouble } from "../../parts/Trouble";
import type { PlaytestResult } from "../../protocol";
import { useTask } from "../../useTask";
import { useBench, useDraft } from "../editor/bench";
import { NewFile } from "../editor/NewFile";
import { ProblemList } from "../editor/Problems";
import { s } from "../words";

/** The world's scripted playtests, and each thing that they expected in vain. */
export function Scripts() {
  const { draft } = useBench();
  const { files, playable, revision, api, settled } = useDraft();
  const [ran, setRan] = useState<{ revision: number; results: PlaytestResult[] }>();
  const [adding, setAdding] = useState(false);
  const { busy, failure, run } = useTask();
  const any = Object.keys(files).some((file) => file.startsWith("tests/"));

  async function runAll() {
    await settled();
    const { revision } = draft.state.get();
    setRan({ revision, results: await api.playtest() });
  }

  return (
    <div className="trial-scripts">
      <p className="hint">{s.playtest.about}</p>
      <div className="buttons">
        {any && (
          <button
            className="primary"
            aria-busy={busy}
            disabled={!playable}
            onClick={() => run(runAll)}
          >
            <FlaskConical />
            {s.playtest.run}
          </button>
        )}
        <button onClick={() => setAdding(true)}>
          <Plus />
          {s.playtest.add}
        </button>
      </div>
      {failure && <Trouble failure={failure} />}
      <p role="status">
        {ran &&
          s.playtest.passed(
            ran.results.filter(({ passed }) => passed).length,
            ran.results.length,
          )}{" "}
        {ran && ran.revision !== revision && <span className="hint">{s.playtest.stale}</span>}
      </p>
      {ran?.results.map((result) => (
        <Result key={result.file} {...result} />
      ))}
      {adding && <NewFile onClose={() => setAdding(false)} />}
    </div>
  );
}

function Result({ file, name, passed, problems, steps }: PlaytestResult) {
  const { showSource } = useBench();
  const Sign = passed ? CircleCheck : CircleX;
  return (
    <section>
      <button className="quiet" onClick={() => showSource(file)}>
        <Sign
          className={passed ? "sign-fine" : "sign-error"}
          role="img"
          aria-label={passed ? s.playtest.pass : s.playtest.fail}
        />
        <b dir="auto">{name || file}</b>
      </button>
      <ProblemList problems={problems} />
      {steps
        .filter(({ misses }) => misses.length)
        .map(({ number, line, move, value, misses }) => (
          <div key={number} className="trial-miss">
            <button className="quiet" onClick={() => showSource(file, line)}>
              {s.playtest.step(number)}
              {move && (
                <code>{`${move}: ${typeof value === "string" ? value : JSON.stringify(value)}`}</code>
              )}
            </button>
            {misses.map((miss, n) => (
              <p key={n} lang="en">
                {miss}
              </p>
            ))}
          </div>
        ))}
    </section>
  );
}
