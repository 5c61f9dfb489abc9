import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { IconButton } from "../../parts/IconButton";
import { Trouble } from "../../parts/Trouble";
import type { Beat } from "../../protocol";
import { t } from "../../text";
import { useTask } from "../../useTask";
import { type Field, type Values, withoutBeat } from "./shapes";
import { d, named } from "./words";

interface Props<T> {
  fields: Field[];
  value: T;
  action?: string;
  onSave: (value: T) => Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

/** What the fields do not show of the value is saved as it was. */
export function Form<T extends object>(props: Props<T>) {
  const { fields, action = d.save, onSave, onCancel, children } = props;
  const [value, setValue] = useState(props.value as Values);
  const [saved, setSaved] = useState<Values>();
  const { busy, failure, run } = useTask();
  return (
    <form
      className="fields desk-form"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => onSave(tidied(fields, value) as T).then(() => setSaved(value)));
      }}
    >
      {children}
      <Fields fields={fields} value={value} row={0} onChange={setValue} />
      <footer>
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          <button className="primary" aria-busy={busy}>
            {action}
          </button>
          {onCancel && (
            <button type="button" onClick={onCancel}>
              {t.cancel}
            </button>
          )}
          <span className="hint" role="status">
            {saved === value && action === d.save && d.saved}
          </span>
        </div>
      </footer>
    </form>
  );
}

function tidied(fields: Field[], value: Values): Values {
  const tidy = (field: Field, own = value[field.key]) => {
    if (field.kind === "lines") return (own as string[]).flatMap((line) => line.trim() || []);
    if (field.kind === "rows") return (own as Values[]).map((row) => tidied(field.fields, row));
    return field.kind === "number" ? Number(own) : own;
  };
  return { ...value, ...Object.fromEntries(fields.map((field) => [field.key, tidy(field)])) };
}

interface Editing<T> {
  value: T;
  /** The place of the row that it is in. */
  row: number;
  onChange: (value: T) => void;
}

function Fields({ fields, value, row, onChange }: Editing<Values> & { fields: Field[] }) {
  return fields.map((field) => (
    <Control
      key={field.key}
      field={field}
      value={value[field.key]}
      row={row}
      onChange={(own) => onChange({ ...value, [field.key]: own })}
    />
  ));
}

function Control({ field, value, row, onChange }: Editing<unknown> & { field: Field }) {
  const id = useId();
  const label = d.fields[field.key];
  if (field.kind === "flag") return <Tick label={label} on={!!value} onChange={onChange} />;
  if (field.kind === "rows") {
    const rows = value as Values[];
    const without = (at: number) =>
      field.key === "beats" ? withoutBeat(value as Beat[], at) : rows.filter((_, n) => n !== at);
    return (
      <fieldset>
        <legend>{label}</legend>
        {rows.map((each, n) => (
          <div key={n} className="desk-row" role="group" aria-label={`${label} ${n + 1}`}>
            <Fields
              fields={field.fields}
              value={each}
              row={n}
              onChange={(made) => onChange(rows.map((old) => (old === each ? made : old)))}
            />
            <IconButton icon={Trash2} label={d.remove} onClick={() => onChange(without(n))} />
          </div>
        ))}
        <button
          type="button"
          className="quiet"
          onClick={() => onChange([...rows, { ...field.blank }])}
        >
          <Plus /> {d.add}
        </button>
      </fieldset>
    );
  }
  if (field.kind === "picks") {
    const [picked, options] = [value as number[], field.options(row)];
    if (!options.length) return null;
    return (
      <fieldset>
        <legend>{label}</legend>
        {options.map((option, n) => (
          <Tick
            key={n}
            label={option}
            on={picked.includes(n)}
            onChange={(on) => onChange(on ? [...picked, n] : picked.filter((each) => each !== n))}
          />
        ))}
      </fieldset>
    );
  }
  const hint = d.hints[field.key] ?? (field.kind === "lines" && d.oneALine);
  const typed = field.kind === "lines" ? (value as string[]).join("\n") : String(value);
  const shared = {
    id,
    dir: "auto",
    value: typed,
    required: field.required,
    "aria-describedby": hint ? `${id}hint` : undefined,
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(field.kind === "lines" ? target.value.split("\n") : target.value),
  };
  return (
    <div className="desk-field" data-kind={field.kind}>
      <label htmlFor={id}>{label}</label>
      {field.kind === "choice" ? (
        <select {...shared}>
          {[...new Set([...Object.keys(field.options), typed])].map((option) => (
            <option key={option} value={option}>
              {named(field.options, option)}
            </option>
          ))}
        </select>
      ) : field.kind === "number" ? (
        <input {...shared} type="number" required min={field.min} max={field.max} />
      ) : field.kind === "line" ? (
        <input {...shared} />
      ) : (
        <textarea {...shared} rows={2} />
      )}
      {hint && (
        <p className="hint" id={`${id}hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}

export function Tick(props: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  const { label, on, onChange } = props;
  return (
    <label className="desk-tick">
      <input type="checkbox" checked={on} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}
