import { Merge, Pencil, Plus, Strikethrough, Undo2 } from "lucide-react";
import { ItemPicture } from "../guided/Illustration";
import { Menu, MenuItem } from "../parts/Menu";
import type { FactView } from "../protocol";
import { t } from "../text";
import { useDesk } from "./desk";
import { DescribeForm, FactForm, MergeForm } from "./EntryForms";
import { FactLine, Some, Tags, TurnLink } from "./Lines";
import type { Entry, Layer } from "./pages";

const words = t.journal;

export function Entries({ of, layer }: { of: Entry[]; layer: Layer }) {
  return (
    <Some of={of}>{(entry) => <Card key={entry.entity.name} entry={entry} layer={layer} />}</Some>
  );
}

function Card({ entry: { entity, facts, contents }, layer }: { entry: Entry; layer: Layer }) {
  const { session, editing, edit, change, language } = useDesk();
  const { name, aliases, about, kind, met_as, correction } = entity;
  const past = facts.filter(({ until }) => until).reverse();
  const key = (form: string) => `${form}.${name}`;
  // What is typed about someone whom the player has met, the player reads.
  const editable = layer === "shown" || (layer === "truth" && met_as === null);
  const met = met_as === null ? words.behind.unmet : met_as !== name && words.behind.metAs(met_as);
  const line = (fact: FactView) => (
    <FactLine key={fact.id} fact={fact} named={layer === "beliefs"} />
  );

  return (
    <li className="journal-entry">
      <div className="heading">
        <h3 dir="auto" lang={language}>
          {name}
          <Tags of={[entity.is_player && name !== words.you && words.you, met]} />
        </h3>
        <TurnLink source={entity.source} />
        {editable && (
          <Menu label={words.menu(name)}>
            <MenuItem icon={Pencil} onClick={() => edit(key("describe"))}>
              {words.edit}
            </MenuItem>
            {layer === "shown" && (
              <>
                <MenuItem icon={Plus} onClick={() => edit(key("fact"))}>
                  {words.addFact}
                </MenuItem>
                <MenuItem icon={Merge} onClick={() => edit(key("merge"))}>
                  {words.merge}
                </MenuItem>
              </>
            )}
            {correction && (
              <MenuItem icon={Undo2} onClick={() => change({ do: "withdraw", id: correction })}>
                {words.undo}
              </MenuItem>
            )}
            <MenuItem
              icon={Strikethrough}
              className="danger"
              onClick={() => change({ do: "strike_entity", entity: name })}
            >
              {words.strike}
            </MenuItem>
          </Menu>
        )}
      </div>
      {aliases[0] && <p className="hint">{words.alsoCalled(aliases)}</p>}
      {about && (
        <p className="about" dir="auto" lang={language}>
          {about}
        </p>
      )}
      {kind === "item" && layer === "shown" && <ItemPicture session={session} name={name} />}
      {editing === key("describe") && <DescribeForm entity={entity} />}
      {editing === key("merge") && <MergeForm entity={entity} />}
      {editing === key("fact") && <FactForm subject={name} kind={kind} />}
      <Some of={facts.filter(({ until }) => !until).reverse()}>{line}</Some>
      {contents[0] && (
        <p className="hint contents">
          {words.about(kind === "place" ? words.here : words.has, words.list(contents))}
        </p>
      )}
      {past[0] && (
        <details>
          <summary>{words.past(past.length)}</summary>
          <Some of={past}>{line}</Some>
        </details>
      )}
    </li>
  );
}
