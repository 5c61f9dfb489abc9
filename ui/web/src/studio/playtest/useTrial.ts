import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import { failureOf } from "../../api";
import { Session } from "../../play/session";
import type { Failure } from "../../protocol";
import { useStore } from "../../store";
import { useBench, useDraft } from "../editor/bench";
import { useRested } from "../useRested";

/** A story of the draft, which is moved to each playable version of it. */
export function useTrial() {
  const { draft, trial } = useBench();
  const { playable, waiting, revision } = useDraft();
  const ready = useRested(revision) === revision && playable && !waiting;
  const story = useStore(trial)?.story;
  const session = useMemo(() => (story ? new Session(story) : null), [story]);
  const [failure, setFailure] = useState<Failure | null>(null);
  const beginning = useRef(false);

  const restart = useCallback(async () => {
    if (beginning.current) return;
    beginning.current = true;
    await draft
      .act(async () => trial.set({ story: (await draft.api.beginTrial()).id, step: null }))
      .then(() => null, failureOf)
      .then(setFailure);
    beginning.current = false;
  }, [draft, trial]);

  useEffect(() => {
    if (!ready) return;
    const story = trial.get()?.story;
    if (!story) return void restart();
    let wanted = true;
    // It waits for a reply that is being written, so it does not join the draft's queue.
    void draft.api
      .moveTrial(story)
      .then(() => null, failureOf)
      .then((outcome) => wanted && setFailure(outcome?.code === "has-errors" ? null : outcome));
    return () => void (wanted = false);
  }, [draft, trial, restart, ready]);

  useEffect(
    () =>
      session?.inspected.subscribe(() =>
        trial.set({ story: session.id, step: session.inspected.get()?.step ?? null }),
      ),
    [session, trial],
  );

  return { session, failure, restart };
}
