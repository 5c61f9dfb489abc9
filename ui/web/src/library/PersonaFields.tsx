import type { Persona } from "../protocol";
import { t } from "../text";

export interface PersonaProps {
  value: Persona;
  onChange: (persona: Persona) => void;
  /** What the player is called if they give no name. */
  placeholder?: string;
}

export function PersonaFields(props: PersonaProps & { required?: boolean }) {
  const { value, onChange, placeholder, required } = props;
  const optional = <span className="hint">{t.library.optional}</span>;
  return (
    <>
      <label>
        <span>
          {t.library.playerName} {!required && optional}
        </span>
        <input
          maxLength={200}
          autoComplete="off"
          required={required}
          autoFocus={required}
          placeholder={placeholder}
          value={value.name}
          onChange={({ target }) => onChange({ ...value, name: target.value })}
        />
      </label>
      <label>
        <span>
          {t.library.playerDescription} {optional}
        </span>
        <textarea
          rows={2}
          maxLength={4000}
          placeholder={t.library.descriptionPrompt}
          value={value.description}
          onChange={({ target }) => onChange({ ...value, description: target.value })}
        />
      </label>
    </>
  );
}
