import { useEffect, useMemo, useState } from "react";
import { failureOf } from "../../api";
import type { Failure, NotesJob, NotesTask, NotesView } from "../../protocol";
import { href } from "../../route";
import { placesIn } from "../place";
import { type NotesApi, notesApi } from "./api";

const POLL_MS = 600;

export const PARTS = ["sources", "review", "wiki"] as const;
export type Part = (typeof PARTS)[number];

export interface Desk {
  api: NotesApi;
  notes: NotesView;
  job: NotesJob;
  /** Rises whenever the notes have changed. */
  version: number;
  show: (notes: NotesView) => void;
  start: (task: NotesTask) => Promise<void>;
  stop: () => Promise<void>;
}

export const { addressOf, usePlace } = placesIn(href.notes, PARTS);

/** A set of notes, followed for as long as a model is at work on it. */
export function useNotes(id: string): { desk?: Desk; failure?: Failure; reload: () => void } {
  const api = useMemo(() => notesApi(id), [id]);
  const [now, setNow] = useState<Pick<Desk, "notes" | "job" | "version">>();
  const [failure, setFailure] = useState<Failure>();
  const [round, setRound] = useState(0);
  const reload = () => setRound((round) => round + 1);

  useEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    async function follow(before?: NotesJob) {
      try {
        const job = await api.job();
        if (JSON.stringify(job) !== JSON.stringify(before)) {
          const notes = await api.view();
          if (wanted) setNow((old) => ({ notes, job, version: (old?.version ?? 0) + 1 }));
        }
        if (!wanted) return;
        setFailure(undefined);
        if (job.running) timer = window.setTimeout(() => void follow(job), POLL_MS);
      } catch (error) {
        if (wanted) setFailure(failureOf(error));
      }
    }
    void follow();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [api, round]);

  const desk: Desk | undefined = now && {
    ...now,
    api,
    show: (notes) => setNow((old) => old && { ...old, notes, version: old.version + 1 }),
    async start(task) {
      const job = await api.start(task);
      setNow((old) => old && { ...old, job });
      reload();
    },
    stop: () => api.stop().then(reload),
  };
  return { desk, failure, reload };
}
