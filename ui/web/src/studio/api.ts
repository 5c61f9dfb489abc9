import { part, request } from "../api";
import type {
  DraftCard,
  DraftChange,
  DraftView,
  NewWorld,
  PlaytestResult,
  SaveDraft,
  SaveResult,
  StoryCard,
  TrialMoved,
  VariableView,
  VersionCard,
  VersionFiles,
} from "../protocol";

export const SPEC_ADDRESS = "/api/studio/spec";

export const loadDrafts = () => request<DraftCard[]>("GET", "studio/drafts");
export const createWorld = (world: NewWorld) => request<DraftView>("POST", "studio/worlds", world);

/** The routes of one world. `path` is what the others begin with. */
export function worldApi(world: string) {
  const path = `studio/worlds/${part(world)}`;
  return {
    path,
    open: () => request<DraftView>("POST", `${path}/draft`),
    read: () => request<DraftView>("GET", `${path}/draft`),
    change: (change: DraftChange) => request<DraftView>("PATCH", `${path}/draft`, change),
    discard: (revision: number) =>
      request<DraftView>("DELETE", `${path}/draft?revision=${revision}`),
    save: (save: SaveDraft) => request<SaveResult>("POST", `${path}/save`, save),
    giveFolder: () => request<DraftView>("POST", `${path}/folder`),
    versions: () => request<VersionCard[]>("GET", `${path}/versions`),
    version: (n: number) => request<VersionFiles>("GET", `${path}/versions/${n}`),
    restore: (n: number, revision: number) =>
      request<DraftView>("POST", `${path}/versions/${n}/restore`, { revision }),
    beginTrial: () => request<StoryCard>("POST", `${path}/stories`, {}),
    moveTrial: (story: string) => request<TrialMoved>("PUT", `${path}/stories/${part(story)}`),
    trialState: (story: string) =>
      request<VariableView[]>("GET", `${path}/stories/${part(story)}/state`),
    playtest: () => request<PlaytestResult[]>("POST", `${path}/playtests`, {}),
  };
}

export type WorldApi = ReturnType<typeof worldApi>;
