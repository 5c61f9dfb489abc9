import { remembered } from "../store";
import { STORAGE_LIMIT } from "./wire";

/** A world has two sets of keys: those of `localStorage`, and those of `storage`. */
export type Area = "local" | "storage";

/** What one world keeps in this browser, for all its stories. */
export class WorldStorage {
  private kept;

  constructor(world: string) {
    this.kept = remembered<Record<Area, [string, string][]>>(`kept.${world}`, {
      local: [],
      storage: [],
    });
  }

  read(area: Area) {
    return new Map(this.kept.get()[area]);
  }

  /** Null removes the key. */
  write(area: Area, key: string, value: string | null) {
    const pairs = this.read(area);
    if (value === null) pairs.delete(key);
    else pairs.set(key, value);
    const all = { ...this.kept.get(), [area]: [...pairs] };
    if (JSON.stringify(all).length > STORAGE_LIMIT) {
      throw new Error(`A world can store ${STORAGE_LIMIT} characters, and no more.`);
    }
    this.kept.set(all);
  }
}
