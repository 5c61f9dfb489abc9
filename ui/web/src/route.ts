import { useSyncExternalStore } from "react";

/** In the library, `id` is the world that is open. */
export type Route =
  | { screen: "story"; id: string }
  | { screen: "join" | "link"; token: string }
  | { screen: "library"; id: string | null }
  | StudioRoute;

/** With an empty `id`, it is the studio's home, or a new build, set of notes or book. */
export type StudioRoute = { screen: (typeof STUDIO)[number]; id: string };

const STUDIO = ["studio", "build", "notes", "book"] as const;
const to = (screen: string, id: string) =>
  `#/${id ? new URLSearchParams({ [screen]: id }) : screen}`;

export const href = {
  library: "#/",
  world: (id: string) => `#/${new URLSearchParams({ world: id })}`,
  story: (id: string) => `#/${new URLSearchParams({ story: id })}`,
  join: (token: string) => `#/${new URLSearchParams({ join: token })}`,
  studio: (world = "") => to("studio", world),
  build: (id = "") => to("build", id),
  notes: (id = "") => to("notes", id),
  book: (id = "") => to("book", id),
  bookFrom: (start: "notes" | "story", source: string) =>
    `#/book&${new URLSearchParams({ start, source })}`,
};

function subscribe(changed: () => void) {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  // `?ui=plain` is typed at the end of the address.
  const asked = new URLSearchParams(hash.slice(2).replace("?", "&"));
  const screen = STUDIO.find((name) => asked.has(name));
  if (screen) return { screen, id: asked.get(screen)! };
  if (asked.has("link")) return { screen: "link", token: asked.get("link")! };
  if (asked.has("join")) return { screen: "join", token: asked.get("join")! };
  const story = asked.get("story");
  return story ? { screen: "story", id: story } : { screen: "library", id: asked.get("world") };
}
