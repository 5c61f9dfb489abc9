/** The forms that have several fields. */

import { useId } from "react";
import type { EntityView } from "../protocol";
import { t } from "../text";
import { useDesk } from "./desk";
import { type Binding, Form } from "./Form";

const words = t.journal;
const OF_THE_STORY = ["time", "clue"];

function Choice(props: Binding & { label: string; options: Record<string, string> }) {
  const { label, options, ...binding } = props;
  return (
    <label>
      {label}
      <select required {...binding}>
        {Object.entries({ [binding.value]: binding.value, ...options }).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function DescribeForm({ entity: { name, aliases, about, kind } }: { entity: EntityView }) {
  return (
    <Form
      start={{ name, aliases: aliases.join("\n"), about, kind }}
      change={(typed) => ({
        do: "describe",
        entity: name,
        ...typed,
        aliases: typed.aliases.split("\n"),
      })}
    >
      {(bind) => (
        <>
          <div className="pair">
            <label>
              {words.fields.name}
              <input dir="auto" required {...bind("name")} />
            </label>
            <Choice label={words.fields.kind} options={words.kinds} {...bind("kind")} />
          </div>
          <label>
            {words.fields.aliases}
            <textarea rows={2} dir="auto" {...bind("aliases")} />
          </label>
          <label>
            {words.fields.about}
            <textarea rows={2} dir="auto" {...bind("about")} />
          </label>
        </>
      )}
    </Form>
  );
}

export function MergeForm({ entity }: { entity: EntityView }) {
  const alike = ({ kind }: EntityView) => Number(kind === entity.kind);
  const others = useDesk()
    .entities.filter(({ name }) => name !== entity.name)
    .sort((a, b) => alike(b) - alike(a) || a.name.localeCompare(b.name));
  return (
    <Form
      start={{ into: "" }}
      change={({ into }) => ({ do: "merge", entity: entity.name, into })}
      hint={words.mergeAbout}
    >
      {(bind) => (
        <label>
          {words.mergeInto(entity.name)}
          <select required {...bind("into")}>
            <option value="" />
            {others.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
    </Form>
  );
}

interface FactProps {
  /** With none, the form asks. */
  subject?: string;
  /** Of a subject that is new. */
  kind: string;
  relation?: string;
}

export function FactForm({ subject, kind, relation = "fact" }: FactProps) {
  const { entities } = useDesk();
  const names = useId();
  return (
    <Form
      start={{ subject: subject ?? "", relation, value: "" }}
      change={(typed) => ({
        do: "add_fact",
        kind,
        ...typed,
        ...(OF_THE_STORY.includes(typed.relation) && { subject }),
      })}
      hint={words.addAbout}
    >
      {(bind, { relation }) => (
        <>
          <div className="pair">
            {!subject && !OF_THE_STORY.includes(relation) && (
              <label>
                {words.fields.subject}
                <input dir="auto" list={names} autoComplete="off" {...bind("subject")} />
              </label>
            )}
            <Choice label={words.fields.relation} options={words.choices} {...bind("relation")} />
          </div>
          {/* The continuity checks know a fate by its English name, so it is chosen and not typed. */}
          {relation === "status" ? (
            <Choice label={words.fields.value} options={words.fates} {...bind("value")} />
          ) : (
            <label>
              {words.fields.value}
              <input
                dir="auto"
                required
                autoComplete="off"
                list={["located_in", "owned_by"].includes(relation) ? names : undefined}
                {...bind("value")}
              />
            </label>
          )}
          <datalist id={names}>
            {entities.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </>
      )}
    </Form>
  );
}
