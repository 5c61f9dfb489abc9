import { X } from "lucide-react";
import { type SyntheticEvent, useId, useState } from "react";
import { Trouble } from "../parts/Trouble";
import type { Correctable, JsonValue } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { membersOf, spell, withMember, withoutMember } from "./values";

interface Props {
  part: Correctable;
  label: string;
  /** Resolves to the value that the engine settled on. */
  onSave: (value: JsonValue) => Promise<JsonValue | undefined>;
}

/** The engine is the judge of what is typed, so the form checks nothing itself. */
export function Correction({ part, label, onSave }: Props) {
  const { type, value, min, max } = part;
  const id = useId();
  const { busy, failure, run } = useTask();
  const [typed, setTyped] = useState<string | null>(null);
  const [outcome, setOutcome] = useState("");
  const holds = type === "list" || type === "object";
  const now = holds ? "" : typeof value === "string" ? value : JSON.stringify(value);
  const text = typed ?? now;
  const options = type === "flag" ? ["true", "false"] : part.options;
  const limit = (bound: number | null) => (bound === null ? "" : t.number(bound));

  function save(wanted: JsonValue) {
    setOutcome("");
    run(async () => {
      const settled = (await onSave(wanted)) ?? wanted;
      const asAsked = spell(settled) === spell(wanted) || JSON.stringify(settled) === wanted;
      setOutcome(asAsked ? t.state.saved : t.state.heldTo(spell(settled)));
      setTyped(null);
    });
  }

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (!holds) save(text);
    else if (text.trim()) save(withMember(value, text.trim()));
  }

  const field = {
    id,
    value: text,
    "aria-label": holds ? t.state.addTo(label) : undefined,
    "aria-invalid": failure !== null,
    onChange: ({ target }: { target: { value: string } }) => setTyped(target.value),
  };
  return (
    <form className="correction fields" onSubmit={submit}>
      <label htmlFor={id} dir="auto">
        {label}
      </label>
      {(min !== null || max !== null) && (
        <span className="hint">{t.state.range(limit(min), limit(max))}</span>
      )}
      {holds && (
        <div className="members">
          {membersOf(value).map((member, n) => (
            <button
              key={n}
              type="button"
              aria-label={t.state.remove(member)}
              onClick={() => save(withoutMember(value, n))}
            >
              {member}
              <X />
            </button>
          ))}
        </div>
      )}
      <div className="entry">
        {options.length ? (
          <select {...field}>
            {!options.includes(now) && <option>{now}</option>}
            {options.map((option) => (
              <option key={option} value={option}>
                {spell(type === "flag" ? option === "true" : option)}
              </option>
            ))}
          </select>
        ) : now.includes("\n") ? (
          <textarea {...field} rows={3} dir="auto" />
        ) : (
          <input
            {...field}
            dir="auto"
            autoComplete="off"
            // A phone's keypad for numbers has no minus.
            inputMode={type === "number" && min !== null && min >= 0 ? "decimal" : undefined}
          />
        )}
        <button aria-busy={busy}>{holds ? t.state.add : t.state.save}</button>
      </div>
      {failure && <Trouble failure={failure} />}
      <p className="hint outcome" role="status">
        {outcome}
      </p>
    </form>
  );
}
