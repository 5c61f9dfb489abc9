/** What an edit will do to the world's data, so that a form need not wait for the server. */

import type { DraftEdit, JsonValue, WriteEdit } from "../../protocol";

export const WORLD_FILE = "world.yaml";

export type At = (string | number)[];
export type Data = Record<string, JsonValue>;
type Held = JsonValue | undefined;

const isMapping = (value: Held): value is Data =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function valueAt(value: Held, at: At): Held {
  return at.reduce<Held>(
    (held, key) =>
      typeof held === "object" && held && Object.hasOwn(held, key)
        ? (held as Data)[key]
        : undefined,
    value,
  );
}

function within(value: Held, [key, ...rest]: At, change: (value: Held) => Held): Held {
  if (key === undefined) return change(value);
  const inner = within(valueAt(value, [key]), rest, change);
  if (inner === undefined) return value;
  if (typeof key === "string") return { ...(isMapping(value) && value), [key]: inner };
  const items = Array.isArray(value) ? [...value] : [];
  items[key] = inner;
  return items;
}

export function foresee(data: Data, edit: Exclude<DraftEdit, WriteEdit>): Data {
  if (edit.op === "put") return within(data, edit.at, () => edit.value) as Data;
  if (edit.op === "insert") {
    return within(data, edit.at, (list) => {
      const items = Array.isArray(list) ? [...list] : [];
      items.splice(edit.index ?? items.length, 0, edit.value);
      return items;
    }) as Data;
  }
  return within(data, edit.at.slice(0, -1), (holder) => {
    if (typeof holder !== "object" || !holder) return holder;
    const members = Object.entries(holder);
    const index = members.findIndex(([key]) => key === String(edit.at.at(-1)));
    if (index < 0) return holder;
    const member = members.splice(index, 1)[0]!;
    if (edit.op === "move") members.splice(edit.to, 0, member);
    if (edit.op === "rename") {
      // The server will refuse a name that is taken.
      if (Object.hasOwn(holder, edit.to)) return holder;
      members.splice(index, 0, [edit.to, member[1]]);
    }
    return Array.isArray(holder) ? members.map(([, item]) => item) : Object.fromEntries(members);
  }) as Data;
}
