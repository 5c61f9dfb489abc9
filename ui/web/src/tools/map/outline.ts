import { type Stop, type Tree, isMarked, isSwipe, sidings, track } from "./tree";

export interface Point {
  x: number;
  y: number;
}

/** The whole tree from left to right, with the current line along y = 0. */
export interface Outline {
  places: Map<Stop, Point>;
  /** The stops of each track. */
  tracks: Stop[][];
  /** The other greetings branch off at x = 0. */
  width: number;
  top: number;
  bottom: number;
}

/** A stretch in which nothing forks or ends takes room by the logarithm of its length. */
function spread(tree: Tree, branches: (stop: Stop | null) => Stop[]): number[] {
  const busy = new Set([0, tree.here.depth]);
  for (const stop of tree.stops.values()) {
    if (branches(stop).length) busy.add(stop.depth).add(stop.depth + 1);
    if (isMarked(stop) || !(stop.next || isSwipe(stop))) busy.add(stop.depth);
  }
  const xs = [branches(null).length ? 1 : 0];
  for (const depth of [...busy].sort((a, b) => a - b)) {
    const gap = depth - (xs.length - 1);
    const step = (1 + Math.log2(gap)) / gap;
    while (xs.length <= depth) xs.push(xs.at(-1)! + step);
  }
  return xs;
}

/** Later branches lie nearer to the track that they leave, so that none crosses another. */
export function outline(tree: Tree, swipes: boolean): Outline {
  const branches = (stop: Stop | null) => sidings(tree, stop, swipes);
  const xs = spread(tree, branches);
  const places = new Map<Stop, Point>();
  const tracks: Stop[][] = [];
  // For each side of the line, and each level out from it, the least depth that is taken.
  const sides = { [-1]: [] as number[], [1]: [] as number[] };

  function levelFor(stops: Stop[], side: -1 | 1, inner: number) {
    const end = stops.at(-1)!.depth;
    return Math.max(sides[side].findLastIndex((taken) => taken <= end) + 1, inner) + 1;
  }

  function place(stops: Stop[], y: number) {
    tracks.push(stops);
    for (const stop of stops) places.set(stop, { x: xs[stop.depth]!, y });
    for (const fork of [...stops.toReversed(), ...(y ? [] : [null])]) {
      for (const start of branches(fork)) {
        const branch = track(start);
        const above = y ? y < 0 : levelFor(branch, -1, 0) < levelFor(branch, 1, 0);
        const side = above ? -1 : 1;
        const level = levelFor(branch, side, Math.abs(y));
        place(branch, side * level);
        for (let n = Math.abs(y); n < level; n++) {
          sides[side][n] = Math.min(sides[side][n] ?? Infinity, start.depth);
        }
      }
    }
  }

  place(track(tree.first), 0);
  return { places, tracks, width: xs.at(-1)!, top: -sides[-1].length, bottom: sides[1].length };
}
