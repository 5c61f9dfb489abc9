/** A journal's records, sorted onto its pages. */

import { fold } from "../fold";
import type { EntityView, EventView, FactView, Journal, ThreadView } from "../protocol";
import { t } from "../text";

export type Section = keyof typeof t.journal.sections;
export type Layer = keyof typeof t.journal.behind.layers;

export interface Entry<F = FactView> {
  entity: EntityView;
  facts: F[];
  /** The names of what it holds, or of what is in it. */
  contents: string[];
}

export interface Moment {
  turn: number;
  records: (EventView | FactView)[];
}

export interface Pages {
  people: Entry[];
  places: Entry[];
  items: Entry[];
  others: Entry[];
  clues: FactView[];
  heard: FactView[];
  facts: FactView[];
  threads: ThreadView[];
  /** The latest first. */
  timeline: Moment[];
}

const PHRASES: Partial<Record<string, (value: string) => string>> = t.journal.relations;
const FATES: Partial<Record<string, string>> = t.journal.fates;
const BARE = ["fact", "clue", "has_property", "role", "condition"];

/** On its subject's own entry, a fact need not name it. */
export function sentence({ subject, relation, value }: FactView, named = false): string {
  const plain = BARE.includes(relation) ? value : `${relation.replaceAll("_", " ")} ${value}`;
  const said =
    (relation === "status" ? FATES[value] : undefined) ?? PHRASES[relation]?.(value) ?? plain;
  const isSentence = relation === "fact" || relation === "clue";
  if (!named || !subject || (isSentence && fold(value).includes(fold(subject)))) return said;
  return t.journal.about(subject, said);
}

/** Whether some texts have, between them, every word that was typed. */
export function matcher(typed: string) {
  const words = fold(typed).split(/\s+/).filter(Boolean);
  return (...texts: string[]) => {
    const text = words.length ? fold(texts.join("\n")) : "";
    return words.every((word) => text.includes(word));
  };
}

export type Matcher = ReturnType<typeof matcher>;

function grouped<T, K>(all: T[], keyOf: (each: T) => K) {
  const groups = new Map<K, T[]>();
  for (const each of all) {
    const group = groups.get(keyOf(each));
    if (group) group.push(each);
    else groups.set(keyOf(each), [each]);
  }
  return groups;
}

/** An entity that matches keeps all of its facts. The one last heard of comes first. */
export function entriesOf<F extends FactView>(
  entities: EntityView[],
  facts: F[],
  ownerOf: (fact: F) => string,
  matches: Matcher,
): Entry<F>[] {
  const owned = grouped(facts, ownerOf);
  const latest = ({ name, source }: EntityView) =>
    (owned.get(name)?.at(-1)?.source ?? source)?.depth ?? 0;
  return entities
    .toSorted((a, b) => latest(b) - latest(a))
    .flatMap((entity) => {
      const own = [entity.name, ...entity.aliases, entity.about];
      const all = owned.get(entity.name) ?? [];
      const facts = all.filter((fact) => matches(...own, sentence(fact, true), fact.told_by));
      return facts.length || matches(...own) ? [{ entity, facts, contents: [] }] : [];
    });
}

export function pagesOf(
  { events, threads }: Journal,
  entities: EntityView[],
  facts: FactView[],
  matches: Matcher,
): Pages {
  const placed = facts.filter(
    ({ relation, until, heard }) =>
      (relation === "owned_by" || relation === "located_in") && !until && !heard,
  );
  const within = grouped(placed, ({ value }) => value);
  const entries = entriesOf(entities, facts, ({ subject }) => subject, matches)
    .map((entry) => ({
      ...entry,
      contents: within.get(entry.entity.name)?.map(({ subject }) => subject) ?? [],
    }))
    .filter(({ entity, facts, contents }) => !entity.is_player || facts[0] || contents[0]);
  const shelves = grouped(entries, ({ entity }) =>
    entity.kind === "group" ? "person" : entity.kind,
  );
  const found = facts.filter((fact) => matches(sentence(fact, true), fact.told_by)).reverse();
  const known = found.filter(({ heard }) => !heard);
  const happened = [
    ...known.filter(({ relation }) => relation === "time").reverse(),
    ...events.filter(({ summary, actors, place }) => matches(summary, place, ...actors)),
  ];
  return {
    people: shelves.get("person") ?? [],
    places: shelves.get("place") ?? [],
    items: shelves.get("item") ?? [],
    others: entries.filter(
      ({ entity }) => !["person", "group", "place", "item"].includes(entity.kind),
    ),
    clues: known.filter(({ relation }) => relation === "clue"),
    heard: found.filter(({ heard }) => heard),
    facts: known.filter(
      ({ subject, relation }) => !subject && !["clue", "time"].includes(relation),
    ),
    threads: threads.filter(({ title }) => matches(title)).reverse(),
    timeline: [...grouped(happened, ({ source }) => source?.turn ?? 0)]
      .map(([turn, records]) => ({ turn, records }))
      .sort((a, b) => b.turn - a.turn),
  };
}
