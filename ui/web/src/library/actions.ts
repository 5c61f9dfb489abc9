/** What the menus of stories and worlds offer. */

import { Copy, Feather, type LucideIcon, Pencil, PencilRuler, Share2, Trash2 } from "lucide-react";
import { failureOf } from "../api";
import { agreement } from "../parts/remote";
import type { Deleted, StoryCard, WorldCard } from "../protocol";
import { href } from "../route";
import { Store } from "../store";
import { t } from "../text";
import { shelf, titleOf } from "./shelves";

export const NAME_LENGTH = 200;

export interface Offer {
  icon: LucideIcon;
  label: string;
  act: () => void;
  danger?: boolean;
}

export interface News {
  text: string;
  undo?: () => Promise<News>;
  failed?: boolean;
}

export interface Renaming {
  heading: string;
  name: string;
  /** What it is called if it is left blank. Without this, it must not be. */
  otherwise?: string;
  save: (name: string) => Promise<unknown>;
}

/** What the latest action came to. */
export const news = new Store<News | null>(null);
export const renaming = new Store<Renaming | null>(null);
export const publishing = new Store<WorldCard | null>(null);

export function report(work: Promise<News>) {
  work.then(
    (outcome) => news.set(outcome),
    (error) => news.set({ text: failureOf(error).message, failed: true }),
  );
}

async function duplicate(name: string, copy: (name: string) => Promise<unknown>): Promise<News> {
  const room = NAME_LENGTH - t.library.copyOf("").length;
  const called = t.library.copyOf([...name].slice(0, room).join(""));
  news.set({ text: t.library.copying(name) });
  await copy(called);
  return { text: t.library.copied(called) };
}

async function discard(name: string, deleting: Promise<Deleted>): Promise<News> {
  const { id } = await deleting;
  const undo = () => shelf.restore(id).then(() => ({ text: t.library.restored(name) }));
  return { text: t.library.discarded(name), undo };
}

export function storyActions(story: StoryCard): Offer[] {
  const { id } = story;
  const title = titleOf(story);
  return [
    {
      icon: Pencil,
      label: t.library.rename,
      act: () =>
        renaming.set({
          heading: t.library.renameStory,
          name: story.title,
          otherwise: story.name,
          save: (title) => shelf.renameStory(id, title),
        }),
    },
    {
      icon: Copy,
      label: t.library.duplicate,
      act: () => report(duplicate(title, (title) => shelf.copyStory(id, title))),
    },
    {
      icon: Feather,
      label: t.library.makeBook,
      act: () => location.assign(href.bookFrom("story", id)),
    },
    {
      icon: Trash2,
      label: t.library.delete,
      danger: true,
      act: () => report(discard(title, shelf.deleteStory(id))),
    },
  ];
}

/** None with no login, or for a world that is neither the user's to publish nor to withdraw. */
export function publishActions(world: WorldCard): Offer[] {
  if (!world.can_publish && !world.publication?.can_withdraw) return [];
  const label = world.publication ? t.publishing.manage : t.publishing.publish;
  return [{ icon: Share2, label, act: () => publishing.set(world) }];
}

export function worldActions(world: WorldCard): Offer[] {
  const { id, name } = world;
  if (world.play_only) return publishActions(world);
  const save = (name: string) => shelf.renameWorld(id, name);
  return [
    world.can_rename && {
      icon: Pencil,
      label: t.library.rename,
      act: () => renaming.set({ heading: t.library.renameWorld, name, save }),
    },
    { icon: PencilRuler, label: t.library.edit, act: () => location.assign(href.studio(id)) },
    !world.problems.length && {
      icon: Copy,
      label: t.library.duplicate,
      act: () => report(duplicate(name, (name) => shelf.copyWorld(id, name))),
    },
    ...publishActions(world),
    world.installed_at !== null && {
      icon: Trash2,
      label: t.library.delete,
      danger: true,
      act() {
        // Another world may come to have its id, and must ask for itself.
        agreement(id).set(false);
        report(discard(name, shelf.deleteWorld(id)));
      },
    },
  ].filter((item) => item !== false);
}
