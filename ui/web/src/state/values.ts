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

/** What an item of a list goes by. */
export function nameOf(item: JsonValue): string {
  const name = isObject(item) ? item.name || item.label || item.id || item : item;
  return typeof name === "object" ? spell(name) : String(name);
}

/** The names of a list's items, or an object's keys. */
export function membersOf(value: JsonValue): string[] {
  return Array.isArray(value) ? value.map(nameOf) : Object.keys(value ?? {});
}

export function withoutMember(value: JsonValue, at: number): JsonValue {
  if (Array.isArray(value)) return value.toSpliced(at, 1);
  return isObject(value) ? Object.fromEntries(Object.entries(value).toSpliced(at, 1)) : value;
}

/** The new member takes its shape from the first, with its parts left to be filled in. */
export function withMember(value: JsonValue, name: string): JsonValue {
  if (isObject(value)) {
    if (Object.hasOwn(value, name)) return value;
    return { ...value, [name]: blank(Object.values(value)[0] ?? "") };
  }
  if (!Array.isArray(value)) return value;
  const first = value[0] ?? "";
  if (typeof first === "number" && Number.isFinite(Number(name))) return [...value, Number(name)];
  if (!isObject(first)) return [...value, name];
  const counts = ["count", "quantity"]
    .filter((key) => key in first)
    .map((key) => [key, 1] as const);
  return [...value, { ...(blank(first) as object), ...Object.fromEntries(counts), name }];
}

function blank(like: JsonValue): JsonValue {
  if (Array.isArray(like)) return [];
  if (isObject(like)) {
    return Object.fromEntries(Object.entries(like).map(([key, part]) => [key, blank(part)]));
  }
  return typeof like === "number" ? 0 : typeof like === "boolean" ? false : "";
}

function without(items: JsonValue[], others: JsonValue[]): JsonValue[] {
  const left = others.map((other) => JSON.stringify(other));
  return items.filter((item) => {
    const at = left.indexOf(JSON.stringify(item));
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

/** A list of objects as an object, if each has a name of its own. */
function byName(items: JsonValue[]): Record<string, JsonValue> | null {
  const named = items.filter((item) => isObject(item) && (item.name || item.id));
  const found = Object.fromEntries(named.map((item) => [nameOf(item), item]));
  return Object.keys(found).length === items.length ? found : null;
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
        label: label ? `${label} · ${key}` : key,
        old: before.get(key) ?? null,
        new: after.get(key) ?? null,
      }),
    );
  }
  if (Array.isArray(old) && Array.isArray(now)) {
    const [before, after] = [byName(old), byName(now)];
    if (before && after) return differences({ label, old: before, new: after });
    const gained = tally(without(now, old)).map((item) => `+ ${item}`);
    const lost = tally(without(old, now)).map((item) => `− ${item}`);
    return [...gained, ...lost].map((to) => ({ label, from: "", to }));
  }
  const at = label.lastIndexOf(" · ");
  if (label && ((old === null && isObject(now)) || (now === null && isObject(old)))) {
    const to = `${old === null ? "+" : "−"} ${label.slice(at < 0 ? 0 : at + 3)}`;
    return [{ label: label.slice(0, Math.max(at, 0)), from: "", to }];
  }
  const worthSaying =
    old !== null && old !== "" && typeof old !== "boolean" && spell(old).length <= SHORT;
  return [{ label, from: worthSaying ? `${spell(old)} →` : "", to: spell(now) }];
}

/** A text, a list's texts or an object's keys, by the names that the player knows them by. */
export function named(value: JsonValue, names: Record<string, string>): JsonValue {
  const name = (id: string) => (Object.hasOwn(names, id) ? names[id]! : id);
  if (typeof value === "string") return name(value);
  if (Array.isArray(value))
    return value.map((item) => (typeof item === "string" ? name(item) : item));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [name(key), part]));
}
