import { useSyncExternalStore } from "react";

/** In the library, `id` is the world that is open. */
export type Route = { screen: "story"; id: string } | { screen: "library"; id: string | null };

export const href = {
  library: "#/",
  world: (id: string) => `#/${new URLSearchParams({ world: id })}`,
  story: (id: string) => `#/${new URLSearchParams({ story: id })}`,
};

function subscribe(changed: () => void) {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

export function useRoute(): Route {
  const asked = new URLSearchParams(useSyncExternalStore(subscribe, () => location.hash).slice(2));
  const story = asked.get("story");
  return story ? { screen: "story", id: story } : { screen: "library", id: asked.get("world") };
}
