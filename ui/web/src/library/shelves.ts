import { api, part, request } from "../api";
import type { Deleted, GreetingCard, StoryCard, WorldCard } from "../protocol";
import { Store } from "../store";

export interface Shelves {
  worlds: WorldCard[];
  stories: StoryCard[];
  deleted: Deleted[];
  /** When they were read, in seconds since 1970. */
  now: number;
}

/** Goes up each time the library may have changed. */
export const edition = new Store(0);

export function refresh() {
  edition.set(edition.get() + 1);
}

export async function loadShelves(): Promise<Shelves> {
  const [worlds, stories, deleted] = await Promise.all([
    api.worlds(),
    api.stories(),
    request<Deleted[]>("GET", "deleted"),
  ]);
  // A story goes by its world's name of today, for as long as that world can be read.
  const names = new Map(worlds.filter((w) => !w.problems.length).map((w) => [w.id, w.name]));
  const named = stories.map((story) => ({ ...story, name: names.get(story.world) ?? story.name }));
  return { worlds, stories: named, deleted, now: Date.now() / 1000 };
}

export function titleOf(story: StoryCard): string {
  return story.title || story.name;
}

export function loadGreetings(world: string, name: string) {
  const query = new URLSearchParams({ name });
  return request<GreetingCard[]>("GET", `worlds/${part(world)}/greetings?${query}`);
}

/** One that fails may do so because another tab came first, so the library is read again anyway. */
function change<T>(method: string, path: string, body?: object) {
  return request<T>(method, path, body).finally(refresh);
}

export const shelf = {
  renameWorld: (id: string, name: string) => change("PATCH", `worlds/${part(id)}`, { name }),
  copyWorld: (id: string, name: string) => change("POST", `worlds/${part(id)}/copies`, { name }),
  deleteWorld: (id: string) => change<Deleted>("DELETE", `worlds/${part(id)}`),
  publish: (id: string) => change("PUT", `worlds/${part(id)}/publication`),
  withdraw: (id: string) => change("DELETE", `worlds/${part(id)}/publication`),
  renameStory: (id: string, title: string) => change("PATCH", `stories/${part(id)}`, { title }),
  copyStory: (id: string, title: string) => change("POST", `stories/${part(id)}/copies`, { title }),
  deleteStory: (id: string) => change<Deleted>("DELETE", `stories/${part(id)}`),
  restore: (id: string) => change("POST", `deleted/${part(id)}/restore`),
  async purge(ids: string[]) {
    try {
      for (const id of ids) await request("DELETE", `deleted/${part(id)}`);
    } finally {
      refresh();
    }
  },
};
