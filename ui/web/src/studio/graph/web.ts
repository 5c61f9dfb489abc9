/** What a graph is of, and which of it the reader has asked to see. */

export interface Idea {
  name: string;
  kind: string;
  definition: string;
  aliases?: string[];
  /** One that is not is shown only on request. */
  kept?: boolean;
}

/** Both ends are names. */
export interface Tie {
  source: string;
  relation: string;
  target: string;
}

export interface Web<T extends Idea = Idea> {
  nodes: T[];
  links: Tie[];
}

const USUAL_KINDS = ["place", "person", "group", "item", "event", "custom", "creature", "force"];
const COLOURS = 12;

/** The kinds in a fixed order, each with its colour, which is a property in `graph.css`. */
export function coloursOf(nodes: Idea[]): Map<string, string> {
  const present = new Set(nodes.map(({ kind }) => kind));
  const kinds = [...new Set([...USUAL_KINDS, ...present])];
  const coloured = kinds.map((kind, n) => [kind, `--kind-${n % COLOURS}`] as const);
  return new Map(coloured.filter(([kind]) => present.has(kind)));
}

/** The nodes that pass, and the links between them. */
export function only<T extends Idea>(web: Web<T>, passes: (node: T) => boolean): Web<T> {
  const nodes = web.nodes.filter(passes);
  const names = new Set(nodes.map(({ name }) => name));
  return { nodes, links: web.links.filter((it) => names.has(it.source) && names.has(it.target)) };
}

export function related<T extends Idea>(web: Web<T>, relation: string): Web<T> {
  if (!relation) return web;
  const links = web.links.filter((link) => link.relation === relation);
  const ends = new Set(links.flatMap(({ source, target }) => [source, target]));
  return only({ ...web, links }, ({ name }) => ends.has(name));
}

const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

/** Those that have the words in a name come before those that have them in the definition. */
export function found<T extends Idea>(nodes: T[], query: string): T[] {
  const wanted = fold(query.trim());
  const has = (text: string) => fold(text).includes(wanted);
  const sorted = [...nodes].sort((a, b) => a.name.localeCompare(b.name));
  if (!wanted) return sorted;
  const named = sorted.filter(({ name, aliases = [] }) => [name, ...aliases].some(has));
  return [...new Set([...named, ...sorted.filter(({ definition }) => has(definition))])];
}
