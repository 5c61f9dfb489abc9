import type { Node } from "../../protocol";

/** A node among its kin. */
export interface Stop {
  node: Node;
  parent: Stop | null;
  /** The oldest first. */
  children: Stop[];
  /** The child that its track runs on to. The others branch off. */
  next: Stop | null;
  depth: number;
  /** Its place among the greetings, or among the replies to the same words, from 1. */
  version: number;
  versions: number;
}

export interface Tree {
  /** Parents first. */
  stops: Map<string, Stop>;
  greetings: Stop[];
  /** The greeting of the current line. */
  first: Stop;
  /** Where the story stands. */
  here: Stop;
}

/** Takes the nodes parents first. Nothing here recurses, since a line can be very long. */
export function grow(nodes: Node[]): Tree {
  const stops = new Map<string, Stop>();
  const greetings: Stop[] = [];
  for (const node of nodes) {
    const parent = stops.get(node.parent ?? "") ?? null;
    const depth = parent ? parent.depth + 1 : 0;
    const stop = { node, parent, children: [], next: null, depth, version: 1, versions: 1 };
    stops.set(node.id, stop);
    (parent?.children ?? greetings).push(stop);
  }

  // Off the current line a track follows the larger side, so branches nest only log2(n) deep.
  const all = [...stops.values()];
  const weights = new Map<Stop, number>();
  const heaviest = (kin: Stop[]) =>
    kin.reduce((a, b) => (weights.get(b)! > weights.get(a)! ? b : a));
  for (const stop of all.toReversed()) {
    const { children, node } = stop;
    const weight = children.reduce((sum, child) => sum + weights.get(child)!, 1);
    weights.set(stop, node.on_line ? Infinity : weight);
    if (children.length) stop.next = heaviest(children);
    if (children.length > 1) countVersions(children);
  }
  countVersions(greetings);

  const first = heaviest(greetings);
  return { stops, greetings, first, here: all.findLast(({ node }) => node.on_line) ?? first };
}

function countVersions(siblings: Stop[]) {
  const counts = new Map<string, number>();
  const narrated = siblings.filter(({ node }) => node.kind !== "action");
  for (const stop of narrated) {
    stop.version = (counts.get(stop.node.said) ?? 0) + 1;
    counts.set(stop.node.said, stop.version);
  }
  for (const stop of narrated) stop.versions = counts.get(stop.node.said)!;
}

/** The children that leave a stop's track. With no stop, the other greetings. */
export function sidings(tree: Tree, stop: Stop | null, swipes: boolean): Stop[] {
  const next = stop ? stop.next : tree.first;
  const children = stop?.children ?? tree.greetings;
  return children.filter((child) => child !== next && (swipes || !isSwipe(child)));
}

/** A stop and those that follow it on its track. */
export function track(start: Stop): Stop[] {
  const stops = [];
  for (let stop: Stop | null = start; stop; stop = stop.next) stops.push(stop);
  return stops;
}

/** The way from a greeting to a stop, backwards. */
export function wayTo(end: Stop): Stop[] {
  const stops = [];
  for (let stop: Stop | null = end; stop; stop = stop.parent) stops.push(stop);
  return stops;
}

export function isMarked({ node }: Stop): boolean {
  return node.ended || node.checkpoints.length > 0;
}

/** A version of a reply or greeting that was passed over, and from which nothing came. */
export function isSwipe(stop: Stop): boolean {
  const followed = stop.children.length > 0 || stop.parent?.next === stop;
  return stop.versions > 1 && !followed && !stop.node.on_line && !isMarked(stop);
}
