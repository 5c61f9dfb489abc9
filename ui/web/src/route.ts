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
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  // `?ui=plain` is typed at the end of the address.
  const asked = new URLSearchParams(hash.slice(2).replace("?", "&"));
  const story = asked.get("story");
  return story ? { screen: "story", id: story } : { screen: "library", id: asked.get("world") };
}
