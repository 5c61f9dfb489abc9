import { Eye } from "lucide-react";
import { useCallback, useRef, useState } from "react";
import { failureOf, part, request } from "../api";
import { Dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";
import { Trouble } from "../parts/Trouble";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import type { Citation, Journal } from "../protocol";
import { shownSettings } from "../settings/opening";
import { Store, remembered, useStore } from "../store";
import { t } from "../text";
import { Awaited } from "../tools/parts";
import { useLoaded } from "../useLoaded";
import { useTask } from "../useTask";
import { Book, type Bookmark } from "./Book";
import type { Change } from "./desk";
import type { Pinning } from "./Recap";
import { Troubles, workOf } from "./Troubles";
import "../tools/tools.css";
import "./journal.css";

const words = t.journal;

/** The journal opens where it was closed, so that following a link loses no place. */
const bookmarks = new WeakMap<Session, Store<Bookmark>>();

function bookmarkOf(session: Session, pinning?: Pinning) {
  const start: Bookmark = { section: "people", typed: "", layer: "shown" };
  const kept = bookmarks.get(session)?.get() ?? start;
  const bookmark = new Store<Bookmark>(pinning ? { ...start, section: "recap" } : kept);
  bookmarks.set(session, bookmark);
  return bookmark;
}

/** What has just been struck out or unpinned, and how to bring it back. */
function removalOf(before: Journal, now: Journal): { text: string; undo: Change } | undefined {
  const struck = now.corrections.find(
    ({ id, struck }) => struck && !before.corrections.some((old) => old.id === id),
  );
  if (struck) return { text: struck.was, undo: { do: "withdraw", id: struck.id } };
  const pin = before.pins.find(({ id }) => !now.pins.some((kept) => kept.id === id));
  return pin && { text: pin.text, undo: { do: "pin", text: pin.text } };
}

interface Props {
  session: Session;
  story: Story;
  pinning?: Pinning;
  onRead?: () => void;
}

export default function JournalSheet({ session, story, pinning, onRead }: Props) {
  const body = useRef<HTMLDivElement>(null);
  const [bookmark] = useState(() => bookmarkOf(session, pinning));
  const [editing, setEditing] = useState(pinning?.key ?? null);
  const [looksBehind, lookBehind] = useState(false);
  const warned = remembered("inspector.warned", false);
  const agreed = useStore(warned);
  const role = looksBehind && agreed ? "creator" : "player";
  const { failure, run } = useTask();
  // The journal as it was before the last change that was made by one click.
  const [before, setBefore] = useState<Journal>();
  const { canon } = story.status;

  // The pages hold still under an open form, or its record might go and take the form along.
  const inSettings = !!useStore(shownSettings);
  const latest = [story.steps.at(-1)?.id, canon.edition, inSettings, useStore(session.link)].join();
  const [version, setVersion] = useState(latest);
  if (!editing && version !== latest) setVersion(latest);
  const load = useCallback(
    () => request<Journal>("GET", `stories/${part(session.id)}/journal?role=${role}`),
    [session, role],
  );
  const { value, ...rest } = useLoaded(load, version);
  const journal = role === "player" && value?.behind ? { ...value, behind: null } : value;
  const time = journal?.facts.findLast((f) => f.relation === "time" && !f.until && !f.heard);

  function edit(key: string | null) {
    setEditing(key);
    setBefore(undefined);
  }

  function read({ step, depth }: Citation) {
    // Closed this way, the dialog gives the focus back.
    body.current?.closest("dialog")?.close();
    onRead?.();
    session.reveal(step, depth).catch((error) => session.refusal.set(failureOf(error).message));
  }

  function change(change: Change) {
    edit(null);
    setBefore(journal);
    // The button may go with its record, and the focus would be lost.
    body.current?.querySelector<HTMLElement>(".journal-page")?.focus({ preventScroll: true });
    run(async () => void (await session.run({ type: "annotate", change })));
  }

  const removal = before && journal && removalOf(before, journal);
  const language = story.world.language || undefined;
  return (
    <Dialog kind="drawer" label={words.title} onClose={() => session.journal.set(null)}>
      <div ref={body} className="journal">
        <div className="heading">
          <h2>{words.title}</h2>
          <p className="hint" role="status">
            {workOf(canon) ?? (time && words.now(time.value))}
          </p>
          {!story.world.play_only && (
            <IconButton
              icon={Eye}
              label={words.behind.title}
              aria-pressed={looksBehind}
              onClick={() => {
                edit(null);
                lookBehind(!looksBehind);
              }}
            />
          )}
        </div>
        {looksBehind && !agreed && (
          <div className="journal-off" role="alert">
            <p>{words.behind.warning}</p>
            <button className="primary" onClick={() => warned.set(true)}>
              {words.behind.open}
            </button>{" "}
            <button onClick={() => lookBehind(false)}>{t.cancel}</button>
          </div>
        )}
        <Troubles session={session} canon={canon} />
        {failure && <Trouble failure={failure} />}
        {journal ? (
          <Book
            journal={journal}
            bookmark={bookmark}
            pinning={pinning}
            desk={{ session, language, editing, edit, change, read }}
          />
        ) : (
          <Awaited {...rest} />
        )}
        {removal && (
          <p className="undoable" role="status">
            <span dir="auto">{words.removed(removal.text)}</span>
            <button
              className="quiet"
              onClick={() => {
                change(removal.undo);
                setBefore(undefined);
              }}
            >
              {t.play.undo}
            </button>
          </p>
        )}
      </div>
    </Dialog>
  );
}
