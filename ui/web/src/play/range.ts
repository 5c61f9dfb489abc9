/** Which of a story's passages are on the page. A place is a number that grows along the story. */

import type { Range } from "./follower";

const LEAST = 30;
const MOST = 120;
const STRIDE = 20;

function countBefore(places: number[], place: number) {
  return places.findLastIndex((other) => other < place) + 1;
}

/** The range as the arguments of a `slice`. */
export function bounds(places: number[], { first = Infinity, last }: Range): [number, number] {
  const end = Math.max(countBefore(places, last + 1), Math.min(LEAST, places.length));
  const start = Math.min(countBefore(places, first), end - LEAST);
  return [Math.max(start, end - MOST, 0), end];
}

function spanning(places: number[], start: number, end: number): Range {
  return { first: places[start], last: end < places.length ? places[end - 1]! : Infinity };
}

export function earlier(places: number[], range: Range): Range {
  const [start, end] = bounds(places, range);
  const first = Math.max(start - STRIDE, 0);
  return spanning(places, first, Math.min(end, first + MOST));
}

export function later(places: number[], range: Range): Range {
  const [start, end] = bounds(places, range);
  return spanning(places, start, end + STRIDE);
}

export function around(places: number[], place: number): Range {
  const middle = countBefore(places, place);
  return spanning(places, Math.max(middle - STRIDE, 0), middle + STRIDE);
}
