import { type ChangeEvent, useState } from "react";
import { Dialog } from "../../parts/Dialog";
import { Trouble } from "../../parts/Trouble";
import type { EntityKind, Extract, FindView } from "../../protocol";
import { useTask } from "../../useTask";
import { Passage } from "./Find";
import { kindName, n, relationName } from "./words";

interface Props {
  find: FindView;
  kinds: EntityKind[];
  onCorrect: (extract: Extract | null) => Promise<void>;
  onClose: () => void;
}

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** The ledger's own names for two claims that must not end others. */
const DERIVED = ["belongs_to", "lies_within"];

export function Correcting({ find: { extract, ...find }, kinds, onCorrect, onClose }: Props) {
  const [form, setForm] = useState({
    ...extract,
    relation: extract.relation || "fact",
    aliases: extract.aliases.join("\n"),
    people: extract.people.join("\n"),
  });
  const { busy, failure, run } = useTask();
  const { sort } = form;
  const words = n.fields;

  const bound = (key: keyof typeof form) => ({
    value: form[key],
    dir: "auto",
    onChange: ({ target }: ChangeEvent<Control>) => setForm({ ...form, [key]: target.value }),
  });
  const field = (key: keyof typeof form, label: string, rows = 0) => (
    <label>
      {label}
      {rows ? <textarea rows={rows} {...bound(key)} /> : <input {...bound(key)} />}
    </label>
  );
  const choice = (key: keyof typeof form, label: string, options: [string, string][]) => (
    <label>
      {label}
      <select {...bound(key)}>
        {options.map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
  const named = (ids: string[], name: (id: string) => string) =>
    [...new Set(ids)].map((id): [string, string] => [id, name(id)]);
  const relations = Object.keys(n.relations).filter((id) => !DERIVED.includes(id));

  return (
    <Dialog label={n.review.correct} onClose={onClose}>
      <form
        className="fields notes-dialog"
        onSubmit={(event) => {
          event.preventDefault();
          const lists = { aliases: form.aliases.split("\n"), people: form.people.split("\n") };
          run(() => onCorrect({ ...form, ...lists }));
        }}
      >
        <h2>{n.review.correct}</h2>
        <Passage source={find.sources[0]!} />
        {sort === "entity" ? (
          <>
            {field("subject", words.name)}
            {choice(
              "kind",
              words.kind,
              named([...kinds.map(({ name }) => name), "other"], kindName),
            )}
            {field("aliases", words.aliases, 2)}
            {field("text", words.description, 2)}
          </>
        ) : (
          <>
            {choice("sort", words.sort, Object.entries(n.sort))}
            {(sort === "claim" || sort === "knowledge") && field("subject", words.subject)}
            {sort === "claim" &&
              choice(
                "relation",
                words.relation,
                named([...relations, extract.relation || "fact"], relationName),
              )}
            {field("text", words.text, 3)}
            {sort === "knowledge" && choice("stance", words.stance, Object.entries(n.stances))}
            {sort === "knowledge" && field("people", words.holders, 2)}
            {sort === "event" && field("people", words.actors, 2)}
            {sort === "event" && field("place", words.place)}
          </>
        )}
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          <button className="primary" aria-busy={busy}>
            {n.review.saveCorrection}
          </button>
          {find.corrected && (
            <button type="button" onClick={() => run(() => onCorrect(null))}>
              {n.review.asFound}
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
