import { useEffect, useMemo, useRef, useState } from "react";
import { failureOf } from "../../api";
import type { BookContents, BookProgress, BookRun, BookView, Failure } from "../../protocol";
import { href } from "../../route";
import { placesIn } from "../place";
import { bookApi, editsOf } from "./api";

/** A short run, such as a review, is seen to end soon. A long one is asked about less often. */
const [FIRST_POLL_MS, POLL_MS] = [100, 700];

export const PARTS = ["write", "story", "lore", "threads", "steering", "record"] as const;
export type Part = (typeof PARTS)[number];

interface Known {
  book: BookView;
  contents: BookContents;
  progress: BookProgress;
}

export interface Desk extends Known {
  api: ReturnType<typeof bookApi>;
  edits: ReturnType<typeof editsOf>;
  /** Shows what a change comes to, and then starts a run if one is given. */
  change: (made: Promise<BookView>, run?: BookRun) => Promise<void>;
  start: (run: BookRun) => Promise<void>;
  stop: () => Promise<void>;
}

/** `page` is a chapter's id where one writes, and an entity's in the lore. */
export const { addressOf, usePlace } = placesIn(href.book, PARTS);

/** Polls only the progress. The draft is read when it changes, and the contents with a chapter. */
export function useBook(id: string): { desk?: Desk; failure?: Failure; reload: () => void } {
  const api = useMemo(() => bookApi(id), [id]);
  const [{ known, failure }, setNow] = useState<{ known?: Known; failure?: Failure }>({});
  const turn = useRef(0);
  const pause = useRef(FIRST_POLL_MS);

  async function refresh(changed?: BookView) {
    const mine = ++turn.current;
    try {
      const progress = await api.progress();
      const seen = changed ?? known?.book;
      const book = seen?.stamp === progress.stamp ? seen : await api.view();
      const contents = known?.book.last === book.last ? known.contents : await api.contents();
      if (mine === turn.current) setNow({ known: { book, contents, progress } });
    } catch (error) {
      if (mine === turn.current) setNow({ known, failure: failureOf(error) });
    }
  }

  useEffect(() => {
    if (failure ? failure.code !== "no-answer" : known && !known.progress.running) return;
    const timer = setTimeout(() => void refresh(), known || failure ? pause.current : 0);
    pause.current = Math.min(pause.current * 1.5, POLL_MS);
    return () => clearTimeout(timer);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- each answer brings the next question
  }, [known, failure]);

  async function after(work: () => Promise<BookView | undefined>) {
    let changed;
    pause.current = FIRST_POLL_MS;
    try {
      changed = await work();
    } finally {
      // After a refusal too, since the book may have moved on in another tab.
      await refresh(changed);
    }
  }

  const desk: Desk | undefined = known && {
    ...known,
    api,
    edits: editsOf(known.book),
    change: (made, run) =>
      after(async () => {
        const book = await made;
        if (run) await api.start(run);
        return book;
      }),
    start: (run) => after(() => api.start(run).then(() => undefined)),
    stop: () => after(() => api.stop().then(() => undefined)),
  };
  return { desk, failure, reload: () => void refresh() };
}
