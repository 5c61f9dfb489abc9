import type { WorldCard } from "../protocol";
import { remembered } from "../store";
import { language } from "../text/language";
import type { Shelves } from "./shelves";

export const ORDERS = ["recent", "name", "stories"] as const;
export type Order = (typeof ORDERS)[number];

export const chosenOrder = remembered<Order>("library.order", "recent");

const alphabet = new Intl.Collator(language, { numeric: true });

/** In any order, worlds that cannot be played come last. */
export function ordered({ worlds, stories }: Shelves, order: Order): WorldCard[] {
  const played = new Map<string, { last: number; count: number }>();
  for (const { world, played_at } of stories) {
    const { last = played_at, count = 0 } = played.get(world) ?? {};
    played.set(world, { last, count: count + 1 });
  }
  const touched = (w: WorldCard) => Math.max(played.get(w.id)?.last ?? 0, w.installed_at ?? 0);
  const count = (world: WorldCard) => played.get(world.id)?.count ?? 0;
  return worlds.toSorted(
    (a, b) =>
      Math.sign(a.problems.length) - Math.sign(b.problems.length) ||
      (order === "name" ? alphabet.compare(a.name, b.name) : 0) ||
      (order === "stories" ? count(b) - count(a) : 0) ||
      touched(b) - touched(a),
  );
}
