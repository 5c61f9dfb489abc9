/** How loud the player wants things. */

import type { TrackView } from "../protocol";
import { type Store, remembered } from "../store";

export type Kind = TrackView["type"];
export const KINDS: Kind[] = ["bgm", "ambient", "sfx"];

export const muted = remembered("muted", false);
export const volumes: Record<Kind | "master", Store<number>> = {
  master: remembered("volume", 0.8),
  bgm: remembered("volume.bgm", 1),
  ambient: remembered("volume.ambient", 1),
  sfx: remembered("volume.sfx", 1),
};

/** Squared, a slider moves as the ear does. Storage may hold anything. */
export function gainOf(name: keyof typeof volumes): number {
  return Math.min(Math.max(Number(volumes[name].get()) || 0, 0), 1) ** 2;
}
