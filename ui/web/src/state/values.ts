import type { ChangeView, JsonValue } from "../protocol";
import { t } from "../text";

// Past this, the old text is left out of a change.
const SHORT = 32;

export function isObject(value: JsonValue): value is Record<string, JsonValue> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value as the player reads it. */
export function spell(value: JsonValue): string {
  if (typeof value === "number") return t.number(value);
  if (typeof value === "boolean") return value ? t.state.yes : t.state.no;
  if (typeof value === "string" || value === null) return value || t.state.nothing;
  const inner = (part: JsonValue) => (isObject(part) ? `(${spell(part)})` : spell(part));
  const parts = Array.isArray(value)
    ? value.map(inner)
    : Object.entries(value).map(([key, part]) => `${key}: ${inner(part)}`);
  return parts.join(", ") || t.state.nothing;
}

/** A list's items, with repeats counted. */
export function tally(items: JsonValue[]): string[] {
  const counts = new Map<string, number>();
  for (const name of items.map(spell)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
}

function without(items: JsonValue[], others: JsonValue[]): JsonValue[] {
  const left = others.map((other) => JSON.stringify(other));
  return items.filter((item) => {
    const at = left.indexOf(JSON.stringify(item));
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/** Read in order: "Health", "45 →", "65". */
export interface Difference {
  label: string;
  from: string;
  to: string;
}

type Change = Pick<ChangeView, "label" | "old" | "new">;

export function differences({ label, old, new: now }: Change): Difference[] {
  if (JSON.stringify(old) === JSON.stringify(now)) return [];
  if (isObject(old) && isObject(now)) {
    const [before, after] = [new Map(Object.entries(old)), new Map(Object.entries(now))];
    return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
      differences({
        label: `${label} · ${key}`,
        old: before.get(key) ?? null,
        new: after.get(key) ?? null,
      }),
    );
  }
  if (Array.isArray(old) && Array.isArray(now)) {
    const gained = tally(without(now, old)).map((item) => `+ ${item}`);
    const lost = tally(without(old, now)).map((item) => `− ${item}`);
    return [...gained, ...lost].map((to) => ({ label, from: "", to }));
  }
  const worthSaying =
    old !== null && old !== "" && typeof old !== "boolean" && spell(old).length <= SHORT;
  return [{ label, from: worthSaying ? `${spell(old)} →` : "", to: spell(now) }];
}
