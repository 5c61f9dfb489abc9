import { Pencil, Plus, Star, Trash2 } from "lucide-react";
import { type SyntheticEvent, useRef, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";
import { Trouble } from "../parts/Trouble";
import type { PersonaCard } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { type News, report } from "./actions";
import { PersonaFields } from "./PersonaFields";
import { deletePersona, savePersona, usePersonas } from "./personas";
import { Toast } from "./Toast";
import "./personas.css";
import "./rows.css";

type Draft = Omit<PersonaCard, "id"> & { id?: string };

const words = t.library.personas;

async function discard(persona: PersonaCard): Promise<News> {
  await deletePersona(persona.id);
  const undo = () => savePersona(persona).then(() => ({ text: t.library.restored(persona.name) }));
  return { text: t.library.discarded(persona.name), undo };
}

export default function PersonasDialog({ onClose }: { onClose: () => void }) {
  const { personas, failure: unlisted } = usePersonas();
  const [editing, setEditing] = useState<Draft | null>(null);
  const { failure, run } = useTask();
  const heading = useRef<HTMLHeadingElement>(null);
  const trouble = failure ?? unlisted;

  function leaveEditor() {
    setEditing(null);
    heading.current?.focus();
  }

  return (
    <Dialog label={words.title} onClose={onClose}>
      <div className="shelf-list">
        <h2 ref={heading} tabIndex={-1}>
          {words.title}
        </h2>
        <p className="hint">{words.about}</p>
        {editing ? (
          <Editor persona={editing} onDone={leaveEditor} />
        ) : (
          <>
            {trouble && <Trouble failure={trouble} />}
            {!personas?.length && !trouble && (
              <p className="nothing">{personas ? words.none : t.loading}</p>
            )}
            <ul className="rows">
              {personas?.map((persona) => (
                <li key={persona.id}>
                  <span className="badge" aria-hidden>
                    {[...persona.name][0]}
                  </span>
                  <div>
                    <h3>{persona.name}</h3>
                    {persona.is_default && <p className="hint default">{words.default}</p>}
                    <p className="hint shelf-excerpt">{persona.description}</p>
                  </div>
                  <IconButton
                    icon={Star}
                    label={words.makeDefault(persona.name)}
                    aria-pressed={persona.is_default}
                    onClick={() =>
                      run(() => savePersona({ ...persona, is_default: !persona.is_default }))
                    }
                  />
                  <IconButton
                    icon={Pencil}
                    label={words.edit(persona.name)}
                    onClick={() => setEditing(persona)}
                  />
                  <IconButton
                    icon={Trash2}
                    label={words.delete(persona.name)}
                    onClick={() => report(discard(persona))}
                  />
                </li>
              ))}
            </ul>
            <button
              className="primary"
              disabled={!personas}
              onClick={() =>
                setEditing({ name: "", description: "", is_default: !personas?.length })
              }
            >
              <Plus />
              {words.add}
            </button>
          </>
        )}
      </div>
      <Toast />
    </Dialog>
  );
}

function Editor({ persona, onDone }: { persona: Draft; onDone: () => void }) {
  const [draft, setDraft] = useState(persona);
  const { busy, failure, run } = useTask();

  function save(event: SyntheticEvent) {
    event.preventDefault();
    run(() => savePersona(draft).then(onDone));
  }

  return (
    <form className="fields persona-editor" onSubmit={save}>
      <PersonaFields
        required
        value={draft}
        onChange={(typed) => setDraft({ ...draft, ...typed })}
      />
      {failure && <Trouble failure={failure} />}
      <div className="buttons">
        <button className="primary" aria-busy={busy} disabled={!draft.name.trim()}>
          {t.library.save}
        </button>
        <button type="button" className="quiet" onClick={onDone}>
          {t.cancel}
        </button>
      </div>
    </form>
  );
}
