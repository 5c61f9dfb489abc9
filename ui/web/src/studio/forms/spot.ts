import { useEffect, useRef } from "react";
import type { JsonValue } from "../../protocol";
import { type At, type Data, valueAt } from "../draft/foresee";
import { useDraft, usePlace } from "../editor/bench";

export type Held = JsonValue | undefined;

export const startsWith = (at: At, start: At) => start.every((key, n) => key === at[n]);
export const mapping = (value: Held): Data =>
  typeof value === "object" && value && !Array.isArray(value) ? value : {};
export const items = (value: Held): JsonValue[] => (Array.isArray(value) ? value : []);
export const asText = (value: Held): string =>
  value === undefined || value === null
    ? ""
    : typeof value === "object"
      ? JSON.stringify(value)
      : String(value);

/** One place in the world: what it holds, what is wrong in it, and how to change it. */
export function useSpot(at: At) {
  const { data, problems, apply } = useDraft();
  return {
    value: valueAt(data, at) ?? undefined,
    problems: problems.filter((each) => each.file === "world.yaml" && startsWith(each.at, at)),
    /** With no value, the key is taken out of the file. */
    set: (value: Held) =>
      void apply([value === undefined ? { op: "remove", at } : { op: "put", at, value }]),
  };
}

/** Calls `arrive` when the creator jumps to this place or into it, with the keys that are left. */
export function useArrival(at: At, arrive: (rest: At) => void) {
  const place = usePlace();
  const latest = useRef({ at, arrive });
  useEffect(() => void (latest.current = { at, arrive }));
  useEffect(() => {
    const { at, arrive } = latest.current;
    if (place.at.length && startsWith(place.at, at)) arrive(place.at.slice(at.length));
  }, [place]);
}
