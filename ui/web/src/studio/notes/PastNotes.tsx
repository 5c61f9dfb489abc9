import { FileStack, Trash2 } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../../parts/Dialog";
import { IconButton } from "../../parts/IconButton";
import { Trouble } from "../../parts/Trouble";
import type { NotesCard } from "../../protocol";
import { href } from "../../route";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { listNotes, notesApi } from "./api";
import { n } from "./words";
import "./notes.css";

const load = async () => ({ cards: await listNotes(), now: Date.now() / 1000 });

export default function PastNotes() {
  const [version, setVersion] = useState(0);
  const { value, failure } = useLoaded(load, version);
  const [doomed, setDoomed] = useState<NotesCard>();
  const erasing = useTask();
  if (failure) return <Trouble failure={failure} />;
  if (!value?.cards.length) return null;

  async function erase(id: string) {
    await notesApi(id).erase();
    setDoomed(undefined);
    setVersion(version + 1);
  }

  return (
    <section>
      <h2 className="eyebrow">{n.shelf.title}</h2>
      <ul className="notes-list notes-shelf">
        {value.cards.map((card) => (
          <li key={card.id}>
            <FileStack />
            <a href={href.notes(card.id)}>
              <h3 dir="auto">{card.title}</h3>
              <p className="hint">{t.ago(value.now - card.changed_at)}</p>
            </a>
            <IconButton
              icon={Trash2}
              label={n.shelf.delete(card.title)}
              onClick={() => setDoomed(card)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <Dialog label={n.shelf.delete(doomed.title)} onClose={() => setDoomed(undefined)}>
          <div className="notes-dialog">
            <h2>{n.shelf.delete(doomed.title)}</h2>
            <p>{n.shelf.warning}</p>
            {erasing.failure && <Trouble failure={erasing.failure} />}
            <div className="buttons">
              <button className="primary" onClick={() => erasing.run(() => erase(doomed.id))}>
                {t.library.delete}
              </button>
              <button onClick={() => setDoomed(undefined)}>{t.cancel}</button>
            </div>
          </div>
        </Dialog>
      )}
    </section>
  );
}
