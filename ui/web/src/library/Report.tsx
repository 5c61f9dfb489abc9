import { Ban, ChevronDown, CircleAlert, File, TriangleAlert, Wrench } from "lucide-react";
import { useIsOwner } from "../account/who";
import { modelStatus } from "../model/status";
import { Dialog } from "../parts/Dialog";
import { Hint } from "../parts/Trouble";
import type { ImportNote, Imported } from "../protocol";
import { href } from "../route";
import { useStore } from "../store";
import { t } from "../text";
import { type Arrival, arrivals, isThrough } from "./arrivals";
import { Cover } from "./Cover";

// In the order of what a player most needs to know.
const KINDS = [
  ["will-not-run", Ban],
  ["repaired", Wrench],
  ["warning", TriangleAlert],
] as const;
const FEW = 4;

/** What became of each file. It stays until the last is through, so that no failure is missed. */
export function Report() {
  const all = useStore(arrivals);
  if (!all.length) return null;
  const waiting = all.filter((arrival) => !isThrough(arrival));
  const good = all.filter(({ result }) => result).length;
  const close = () => arrivals.set(waiting);
  const title = waiting.length ? t.imports.working : t.imports.outcome(good, all.length);
  return (
    <Dialog label={t.imports.report} held={waiting.length > 0} onClose={close}>
      <h2 aria-live="polite">{title}</h2>
      <ul className="arrivals">
        {all.map((arrival, n) => (
          <li key={n}>
            {arrival.result ? (
              <Arrived {...arrival} result={arrival.result} alone={all.length === 1} onGo={close} />
            ) : (
              <Outside {...arrival} />
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function Outside({ file, sent, failure }: Arrival) {
  return (
    <div className={failure ? "arrival failed" : "arrival"}>
      <div className="blank">{failure ? <CircleAlert /> : <File />}</div>
      <div>
        <h3>{file.name}</h3>
        {failure ? (
          <div role="alert">
            <Hint text={`${failure.message} ${failure.hint}`} />
          </div>
        ) : (
          <>
            <p className="hint">
              {sent === null ? t.imports.waiting : sent < 1 ? t.imports.sending : t.imports.reading}
            </p>
            <div
              className="track"
              role="progressbar"
              aria-label={file.name}
              aria-valuenow={Math.round((sent ?? 0) * 100)}
            >
              <div className="fill" style={{ width: `${(sent ?? 0) * 90}%` }} />
            </div>
          </>
        )}
      </div>
    </div>
  );
}

function Arrived(props: Arrival & { result: Imported; alone: boolean; onGo: () => void }) {
  const { file, into, result, alone, onGo } = props;
  const { kind, world, story, notes } = result;
  const isOwner = useIsOwner();
  const unchosen = useStore(modelStatus)?.state === "unchosen" && isOwner;
  const became = t.imports.became[kind === "lorebook" && into ? "added" : kind];
  return (
    <>
      <div className="arrival">
        <Cover id={world.id} world={world} />
        <div>
          <h3>{world.name}</h3>
          <p className="hint">{became(file.name)}</p>
          {!notes.length && <p className="hint clean">{t.imports.clean}</p>}
        </div>
        <a
          className="button primary"
          href={story ? href.story(story.id) : href.world(world.id)}
          onClick={onGo}
        >
          {story ? t.imports.resume : unchosen ? t.imports.chooseNarrator : t.imports.play}
        </a>
      </div>
      <Notes notes={notes} alone={alone} />
    </>
  );
}

function Notes({ notes, alone }: { notes: ImportNote[]; alone: boolean }) {
  return KINDS.map(([kind, Icon]) => {
    const found = notes.filter((note) => note.kind === kind);
    const open =
      kind === "will-not-run" ? alone || found.length <= FEW : alone && found.length <= FEW;
    return (
      found.length > 0 && (
        <details key={kind} className={`notes ${kind}`} open={open}>
          <summary>
            <Icon />
            {t.imports.notes[kind]} <span className="hint">{t.number(found.length)}</span>
            <ChevronDown />
          </summary>
          <ul>
            {found.map(({ text }, n) => (
              <li key={n}>
                <Hint text={text} />
              </li>
            ))}
          </ul>
        </details>
      )
    );
  });
}
