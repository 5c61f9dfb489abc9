import { address } from "../api";
import { remembered, useStore } from "../store";

export function isRemote(source: string): boolean {
  return /^https:/i.test(source);
}

/** Whether the player has agreed to load a world's https media. */
export function agreement(worldId: string) {
  return remembered(`remote.${worldId}`, false);
}

export function useRemoteMedia(worldId: string) {
  const agreed = agreement(worldId);
  return {
    allowed: useStore(agreed),
    allow: () => agreed.set(true),
    withdraw: () => agreed.set(false),
  };
}

/** Where to load a source from, or null if there is none that may be loaded. */
export function mediaUrl(
  storyId: string,
  source: string,
  allowed: boolean,
  version: number,
): string | null {
  if (isRemote(source)) return allowed ? source : null;
  // A page never asks twice for one picture's address, so a reloaded world needs new ones.
  return source ? address.media(storyId, source) + (version ? `&v=${version}` : "") : null;
}

/** The sites that would hear from the browser if these sources were loaded. */
export function hostsOf(sources: string[]): string[] {
  const hosts = sources.filter(isRemote).flatMap((source) => {
    try {
      return new URL(source).host;
    } catch {
      return [];
    }
  });
  return [...new Set(hosts)];
}
