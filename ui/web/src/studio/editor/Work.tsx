import { Info, Trash2, X } from "lucide-react";
import { Suspense, lazy } from "react";
import { Boundary } from "../../parts/Boundary";
import { IconButton } from "../../parts/IconButton";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import { type Store, useStore } from "../../store";
import { t } from "../../text";
import { WORLD_FILE } from "../draft/foresee";
import { s } from "../words";
import { useBench, useDraft, usePlace } from "./bench";
import { Problems } from "./Problems";

const Form = lazy(() => import("../forms/Form"));
const Source = lazy(() => import("../source/Source"));

/** The middle of the editor: a form or a file, over the problems. */
export function Work() {
  const bench = useBench();
  const { files, data, problems, setText } = useDraft();
  const place = usePlace();
  const refusal = useStore(bench.draft.refusal);
  const file = place.file in files ? place.file : WORLD_FILE;
  const inForm = place.view === "form";
  const slip = problems.find((each) => each.file === WORLD_FILE && each.severity === "error");

  return (
    <main tabIndex={-1}>
      <header>
        <h2>{inForm ? s.sections[place.section] : file}</h2>
        {file !== WORLD_FILE ? (
          <IconButton
            icon={Trash2}
            label={s.files.remove}
            onClick={() => void setText(file, null)}
          />
        ) : (
          <div className="bench-switch">
            {(["form", "source"] as const).map((view) => (
              <button
                key={view}
                className="quiet"
                aria-pressed={view === place.view}
                onClick={() => view === place.view || bench.showAs(view)}
              >
                {s[view]}
              </button>
            ))}
          </div>
        )}
      </header>
      <Note shown={bench.isCopy} text={s.copy} />
      <Note shown={bench.saving.merged} text={s.merged} />
      {refusal && (
        <Trouble failure={refusal}>
          <button onClick={() => bench.draft.refusal.set(null)}>{t.dismiss}</button>
        </Trouble>
      )}
      <Boundary key={inForm ? place.section : file}>
        <Suspense fallback={<Loading />}>
          {!inForm ? (
            <Source file={file} />
          ) : data ? (
            <div className="bench-page">
              <div className="bench-form">
                <Form section={place.section} />
              </div>
            </div>
          ) : (
            <div className="interlude">
              <h3>{s.unreadable}</h3>
              <button onClick={() => bench.showSource(WORLD_FILE, slip?.line)}>{s.mend}</button>
            </div>
          )}
        </Suspense>
      </Boundary>
      <Problems />
    </main>
  );
}

function Note({ shown, text }: { shown: Store<boolean>; text: string }) {
  if (!useStore(shown)) return null;
  return (
    <div className="bench-note" role="note">
      <Info />
      <p>{text}</p>
      <IconButton icon={X} label={t.dismiss} onClick={() => shown.set(false)} />
    </div>
  );
}
