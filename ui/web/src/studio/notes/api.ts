import { part, request, upload } from "../../api";
import type {
  Extract,
  FindsView,
  FindView,
  NotesCard,
  NotesChange,
  NotesJob,
  NotesTask,
  NotesView,
  ReadingEstimate,
  SourceAdded,
  WikiIndex,
  WikiPage,
} from "../../protocol";

export type Verdict = FindView["verdict"];

export const listNotes = () => request<NotesCard[]>("GET", "studio/notes");
export const createNotes = (title: string) => request<NotesView>("POST", "studio/notes", { title });

const query = (asked: Record<string, string>) =>
  new URLSearchParams(Object.entries(asked).filter(([, value]) => value));

export function notesApi(id: string) {
  const path = `studio/notes/${part(id)}`;
  return {
    download: `/api/${path}/wiki.md`,
    view: () => request<NotesView>("GET", path),
    change: (change: NotesChange) => request<NotesView>("PATCH", path, change),
    erase: () => request<NotesCard[]>("DELETE", path),
    add: (file: File, encoding = "") =>
      upload<SourceAdded>(
        `${path}/sources?${query({ name: file.name, encoding })}`,
        file,
        () => {},
      ),
    move: (digest: string, removed: boolean) =>
      request<NotesView>("PUT", `${path}/sources/${digest}`, { removed }),
    estimate: () => request<ReadingEstimate>("GET", `${path}/estimate`),
    job: () => request<NotesJob>("GET", `${path}/job`),
    start: (task: NotesTask) => request<NotesJob>("POST", `${path}/job`, task),
    stop: () => request<NotesJob>("DELETE", `${path}/job`),
    finds: (verdict: Verdict, only: string, most: number) =>
      request<FindsView>("GET", `${path}/finds?${query({ verdict, only, most: `${most}` })}`),
    decide: (sightings: string[], verdict: Verdict) =>
      request<NotesView>("POST", `${path}/decisions`, { sightings, verdict }),
    correct: (find: string, extract: Extract | null) =>
      request<NotesView>("POST", `${path}/corrections`, { find, extract }),
    wiki: (words: string) => request<WikiIndex>("GET", `${path}/wiki?${query({ query: words })}`),
    page: (page: string) => request<WikiPage>("GET", `${path}/wiki/page?${query({ page })}`),
  };
}

export type NotesApi = ReturnType<typeof notesApi>;
