import { part, request } from "../../api";
import type {
  BookCard,
  BookContents,
  BookDraft,
  BookOffer,
  BookProgress,
  BookRetry,
  BookRun,
  BookStyle,
  BookView,
  Cap,
  Contract,
  Course,
  NewBook,
  Plan,
  SetAside,
  Steering,
  StoryEngine,
  WikiIndex,
  WikiPage,
  WorldCard,
} from "../../protocol";

export const listBooks = () => request<BookCard[]>("GET", "studio/books");
export const bookOffer = () => request<BookOffer>("GET", "studio/books/offer");
export const createBook = (book: NewBook) => request<BookView>("POST", "studio/books", book);

const at = (id: string) => `studio/books/${part(id)}`;

export function bookApi(id: string) {
  const get = <T>(path: string) => request<T>("GET", at(id) + path);
  const put = (path: string, body: object) => request<BookView>("PUT", at(id) + path, body);
  return {
    exported: (format: string) => `/api/${at(id)}/export?format=${format}`,
    view: () => get<BookView>(""),
    erase: () => request<BookCard[]>("DELETE", at(id)),
    progress: () => get<BookProgress>("/run"),
    start: (run: BookRun) => request<BookProgress>("POST", `${at(id)}/run`, run),
    stop: () => request<BookProgress>("DELETE", `${at(id)}/run`),
    steer: (steering: Steering) => put("/steering", steering),
    cap: (cap: Cap) => put("/cap", cap),
    sample: (text: string) => put("/style", { text }),
    style: () => get<BookStyle>("/style"),
    contents: () => get<BookContents>("/contents"),
    chapter: (chapter: string) => get<BookDraft>(`/chapters/${part(chapter)}`),
    world: (number: number) => request<WorldCard>("POST", `${at(id)}/world`, { number }),
    setAside: () => get<SetAside[]>("/set-aside"),
    wiki: (query: string) => get<WikiIndex>(`/wiki?query=${part(query)}`),
    page: (page: string) => get<WikiPage>(`/wiki/page?page=${part(page)}`),
  };
}

/** Each is refused if the book is no longer as it was seen. */
export function editsOf({ id, stamp }: BookView) {
  const edit = (method: string, path: string, body?: object) =>
    request<BookView>(method, `${at(id)}/${path}?seen=${stamp}`, body);
  return {
    engine: (engine: StoryEngine, confirmed: boolean) =>
      edit("PUT", "engine", { engine, confirmed }),
    redraft: () => edit("DELETE", "engine"),
    course: (course: Course) => edit("PUT", "course", course),
    contract: (contract: Contract) => edit("PUT", "draft/contract", contract),
    plan: (plan: Plan) => edit("PUT", "draft/plan", plan),
    text: (text: string) => edit("PUT", "draft/text", { text }),
    keep: (index: number) => edit("PUT", "draft/kept", { index }),
    overrule: (text: string) => edit("POST", "draft/overruling", { text }),
    retry: (stage: BookRetry["stage"] = null) => edit("POST", "draft/retry", { stage }),
    discard: () => edit("DELETE", "draft"),
    publish: () => edit("POST", "chapters"),
    rewrite: (number: number) => edit("POST", "rewriting", { number }),
    goTo: (chapter: string) => edit("PUT", "last", { chapter }),
  };
}
