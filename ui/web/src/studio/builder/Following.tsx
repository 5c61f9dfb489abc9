import { Suspense, lazy, useCallback, useState } from "react";
import { Loading, Stuck } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { BuildView, GraphNode } from "../../protocol";
import { href } from "../../route";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import type Graph from "../graph/ConceptGraph";
import { buildApi } from "./api";
import { Progress } from "./Progress";
import { Report } from "./Report";
import { Review } from "./Review";
import { useBuild } from "./useBuild";
import { b } from "./words";

const ConceptGraph = lazy<typeof Graph<GraphNode>>(() => import("../graph/ConceptGraph"));

export function Following({ id }: { id: string }) {
  const { build, failure, take, retry } = useBuild(id);
  if (!build) {
    if (!failure) return <Loading />;
    return (
      <Stuck failure={failure}>
        <button onClick={retry}>{t.tryAgain}</button>
        <a className="button" href={href.build()}>
          {b.title}
        </a>
      </Stuck>
    );
  }
  return (
    <>
      <title>{`${build.title || b.untitled} · ${t.name}`}</title>
      <header>
        <h1 dir="auto">{build.title || b.untitled}</h1>
        <p dir="auto">{build.premise}</p>
      </header>
      {failure && (
        <Trouble failure={failure}>
          <button onClick={retry}>{t.tryAgain}</button>
        </Trouble>
      )}
      <Work build={build} onChange={take} />
    </>
  );
}

function Work({ build, onChange }: { build: BuildView; onChange: (build: BuildView) => void }) {
  const [tab, setTab] = useState<"concepts" | "report">("concepts");
  const { id, stage, tasks_done, running } = build;
  const load = useCallback(
    () => Promise.all([buildApi.batches(id), buildApi.graph(id), buildApi.report(id)]),
    [id],
  );
  const { value, failure, reload } = useLoaded(load, `${stage} ${tasks_done} ${running}`);
  const [batches, graph, report] = value ?? [];

  return (
    <>
      <Progress build={build} batches={batches ?? []} nodes={graph?.nodes} onChange={onChange} />
      <section>
        <div className="build-tabs" role="group" aria-label={b.show}>
          {(["concepts", "report"] as const).map((each) => (
            <button
              key={each}
              className="quiet"
              aria-pressed={tab === each}
              onClick={() => setTab(each)}
            >
              {b.tabs[each]}
            </button>
          ))}
        </div>
        {failure && (
          <Trouble failure={failure}>
            <button onClick={reload}>{t.tryAgain}</button>
          </Trouble>
        )}
        {!value && !failure && <Loading />}
        <div hidden={tab !== "concepts"}>
          {graph?.nodes.length ? (
            <Suspense fallback={<Loading />}>
              <ConceptGraph web={graph} more={(node) => <Review node={node} />} />
            </Suspense>
          ) : (
            graph && <p className="build-empty hint">{b.noConcepts}</p>
          )}
        </div>
        {tab === "report" && report && <Report report={report} />}
      </section>
    </>
  );
}
