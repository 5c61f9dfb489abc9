import { Compass, KeyRound, MapPin, Plus, Route, SearchX, Spool, Users } from "lucide-react";
import type { ReactNode } from "react";
import type { Behind, FactView, Journal } from "../protocol";
import { t } from "../text";
import { Empty } from "../tools/parts";
import { useDesk } from "./desk";
import { Entries } from "./Entries";
import { FactForm } from "./EntryForms";
import { EventLine, FactLine, Some, ThreadLine, TurnLink } from "./Lines";
import { type Layer, type Matcher, type Pages, type Section, entriesOf } from "./pages";
import { Pins, Summaries } from "./Recap";

const words = t.journal;

type Kept = Exclude<Section, "recap">;

const ICONS = {
  people: Users,
  places: MapPin,
  items: KeyRound,
  clues: Compass,
  threads: Spool,
  timeline: Route,
};
/** What a new fact starts as, on each page that takes one. */
const NEW: Partial<Record<Kept, { kind: string; relation?: string }>> = {
  people: { kind: "person" },
  places: { kind: "place" },
  items: { kind: "item" },
  clues: { kind: "other", relation: "clue" },
  timeline: { kind: "other", relation: "time" },
};

function titled(title: string, all: unknown[], list: ReactNode) {
  if (!all.length) return null;
  return (
    <>
      <h3 className="eyebrow">{title}</h3>
      {list}
    </>
  );
}

const facts = (all: FactView[]) => (
  <Some of={all}>{(fact) => <FactLine key={fact.id} fact={fact} named />}</Some>
);

/** Null if there is nothing on that page. */
function contents(section: Kept, pages: Pages, layer: Layer) {
  const { items, others, clues, heard, threads, timeline } = pages;
  switch (section) {
    case "people":
    case "places":
      return pages[section][0] ? <Entries of={pages[section]} layer={layer} /> : null;
    case "items":
      if (!items[0] && !others[0]) return null;
      return (
        <>
          <Entries of={items} layer={layer} />
          {titled(words.groups.others, others, <Entries of={others} layer={layer} />)}
        </>
      );
    case "clues":
      if (!clues[0] && !heard[0] && !pages.facts[0]) return null;
      return (
        <>
          {facts(clues)}
          {titled(words.groups.heard, heard, facts(heard))}
          {titled(words.groups.facts, pages.facts, facts(pages.facts))}
        </>
      );
    case "threads": {
      if (!threads[0]) return null;
      const list = (of: typeof threads) => (
        <Some of={of}>{(thread) => <ThreadLine key={thread.id} thread={thread} />}</Some>
      );
      const settled = threads.filter(({ closed }) => closed);
      return (
        <>
          {list(threads.filter(({ closed }) => !closed))}
          {titled(words.groups.settled, settled, list(settled))}
        </>
      );
    }
    case "timeline":
      if (!timeline[0]) return null;
      return (
        <Some of={timeline}>
          {({ turn, records }) => (
            <li key={turn} className="journal-moment">
              <Some of={records}>
                {(record) =>
                  "summary" in record ? (
                    <EventLine key={record.id} event={record} />
                  ) : (
                    <FactLine key={record.id} fact={record} />
                  )
                }
              </Some>
            </li>
          )}
        </Some>
      );
  }
}

export function Page({ section, pages, layer }: { section: Kept; pages: Pages; layer: Layer }) {
  const { editing, edit } = useDesk();
  const fresh = layer === "shown" && NEW[section];
  return (
    <>
      {fresh && editing === section && <FactForm {...fresh} />}
      {contents(section, pages, layer) ?? (
        <Empty icon={ICONS[section]} text={words.empty[section]} />
      )}
      {fresh && (
        <div className="doings" hidden={editing === section}>
          <button className="quiet" onClick={() => edit(section)}>
            <Plus />
            {words.addFact}
          </button>
        </div>
      )}
    </>
  );
}

interface FoundProps {
  journal: Journal;
  /** They hold only what matches. */
  pages: Pages;
  layer: Layer;
  typed: string;
  matches: Matcher;
}

/** What matches, from every page. */
export function Found({ journal, pages, layer, typed, matches }: FoundProps) {
  const pins = journal.pins.filter(({ text }) => matches(text));
  const summaries = journal.summaries.filter(({ text }) => matches(text));
  const recap = (pins[0] || summaries[0]) && (
    <>
      <Pins of={pins} />
      <Summaries of={summaries} summarises={journal.summarises} />
    </>
  );
  const found = (Object.keys(words.sections) as Section[])
    .map((id) => ({ id, page: id === "recap" ? recap : contents(id, pages, layer) }))
    .filter(({ page }) => page);
  if (!found.length) return <Empty icon={SearchX} text={words.noMatch(typed)} />;
  return found.map(({ id, page }) => (
    <section key={id}>
      <h3 className="eyebrow">{words.sections[id]}</h3>
      {page}
    </section>
  ));
}

export function Beliefs({ behind, matches }: { behind: Behind; matches: Matcher }) {
  const entries = entriesOf(behind.entities, behind.beliefs, ({ holder }) => holder, matches);
  const believers = entries.filter(({ facts }) => facts[0]);
  if (!believers[0]) return <Empty icon={Users} text={words.behind.nothing} />;
  return <Entries of={believers} layer="beliefs" />;
}

export function Dropped({ behind, matches }: { behind: Behind; matches: Matcher }) {
  const dropped = behind.dropped.filter(({ reasons }) => matches(...reasons)).reverse();
  if (!dropped[0]) return <Empty icon={SearchX} text={words.behind.nothing} />;
  return (
    <Some of={dropped}>
      {({ source, reasons }) => (
        <li key={source.step} className="journal-line dropped">
          <div>
            {reasons.map((reason, n) => (
              <p key={n}>{reason}</p>
            ))}
          </div>
          <TurnLink source={source} />
        </li>
      )}
    </Some>
  );
}
