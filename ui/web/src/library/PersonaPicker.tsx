import { BookmarkPlus } from "lucide-react";
import { useRef } from "react";
import { Trouble } from "../parts/Trouble";
import { t } from "../text";
import { useTask } from "../useTask";
import { PersonaFields, type PersonaProps } from "./PersonaFields";
import { isSame, savePersona, usePersonas } from "./personas";
import "./chips.css";
import "./personas.css";

/** A name and a description, typed or taken from a saved persona. It belongs inside a form. */
export function PersonaPicker(props: PersonaProps) {
  const { value, onChange } = props;
  const { personas, failure: unlisted } = usePersonas();
  const { busy, failure, run } = useTask();
  const picker = useRef<HTMLDivElement>(null);
  const chosen = personas?.find((persona) => isSame(persona, value));
  const namesake = personas?.find(({ name }) => name === value.name.trim());
  const trouble = failure ?? unlisted;

  function save() {
    run(async () => {
      const { name, description } = value;
      await savePersona({ is_default: !personas?.length, ...namesake, name, description });
      // The button that has the focus is about to go.
      picker.current?.focus();
    });
  }

  return (
    <div ref={picker} className="fields persona-picker" tabIndex={-1}>
      {!!personas?.length && (
        <div className="chip-row" role="group" aria-label={t.library.personas.playAs}>
          {personas.map(({ id, name, description }) => (
            <button
              key={id}
              type="button"
              aria-pressed={id === chosen?.id}
              title={description}
              onClick={() =>
                onChange(id === chosen?.id ? { name: "", description: "" } : { name, description })
              }
            >
              <span>{name}</span>
            </button>
          ))}
        </div>
      )}
      <PersonaFields {...props} />
      {personas && !chosen && value.name.trim() && (
        <button type="button" className="quiet keep-persona" aria-busy={busy} onClick={save}>
          <BookmarkPlus />
          {namesake ? t.library.personas.update(namesake.name) : t.library.personas.saveNew}
        </button>
      )}
      {trouble && <Trouble failure={trouble} />}
    </div>
  );
}
