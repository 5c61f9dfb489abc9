import { Suspense } from "react";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import { useStore } from "../../store";
import { FORMS } from "../forms";
import { s } from "../words";
import { useBench, useDraft, usePlace } from "./bench";
import { PANES, type PaneId } from "./panes";
import { SECTION_IDS, countOf } from "./sections";
import "./editor.css";

export function Frame() {
  const bench = useBench();
  const { data, files } = useDraft();
  const place = usePlace();
  const pane = useStore(bench.pane);
  const refusal = useStore(bench.draft.refusal);
  const Form = place.view === "form" && data && FORMS[place.section];
  const Pane = pane && PANES[pane]?.Pane;
  return (
    <div className="bench">
      <header>
        {(Object.keys(PANES) as PaneId[]).map((id) => (
          <button key={id} onClick={() => bench.showPane(id)}>
            {s.panes[id]}
          </button>
        ))}
      </header>
      <nav>
        {SECTION_IDS.map((id) => (
          <button key={id} className="quiet" onClick={() => bench.open(id)}>
            {s.sections[id]} {countOf(id, data) || ""}
          </button>
        ))}
      </nav>
      <main>
        {refusal && <Trouble failure={refusal} />}
        <div className="bench-form">
          <h2>{s.sections[place.section]}</h2>
          <Suspense fallback={<Loading />}>
            {Form ? <Form /> : <pre>{files[place.file]}</pre>}
          </Suspense>
        </div>
      </main>
      <aside>
        <Suspense fallback={<Loading />}>{Pane && <Pane />}</Suspense>
      </aside>
    </div>
  );
}
