import { ChevronLeft, ChevronRight, ChevronsRight } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { failureOf, part, request } from "../api";
import { IconButton } from "../parts/IconButton";
import { Loading } from "../parts/Screens";
import { Trouble } from "../parts/Trouble";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import type { Trace } from "../protocol";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { Findings, type Tab } from "./Findings";
import { latestOf } from "./latest";

const TYPING_MS = 200;

/** Walks along the story's line, and shows the trace of the step that it is at. */
export function Steps(props: { session: Session; story: Story; chosen: string | null }) {
  const { session, story, chosen } = props;
  const { steps } = story;
  const latest = latestOf(steps);
  // A chosen step may leave the line, by a swipe or an undo.
  const step = steps.find(({ id }) => id === chosen) ?? latest;
  const [tab, setTab] = useState<Tab>("prompt");
  const [typed, setTyped] = useState("");
  const [find, setFind] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setFind(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const load = useCallback(async () => {
    const query = new URLSearchParams({ step: step.id, find });
    return {
      find,
      trace: await request<Trace>("GET", `stories/${part(session.id)}/trace?${query}`),
    };
  }, [session, step.id, find]);
  const { value, failure, reload } = useLoaded(load);
  const trace = value?.trace;

  async function goTo(depth: number) {
    try {
      await session.loadEarlier(depth);
    } catch (error) {
      return session.refusal.set(failureOf(error).message);
    }
    const found = session.story.get()!.steps.find((each) => each.depth === depth);
    if (found && session.inspected.get()) {
      session.inspected.set({ step: found.id === latest.id ? null : found.id });
    }
  }

  // Not `disabled`, which would drop the focus at either end of the line.
  const toward = (depth: number) => {
    const stuck = depth < 0 || depth > steps.at(-1)!.depth || depth === step.depth;
    return { "aria-disabled": stuck, onClick: () => void (stuck || goTo(depth)) };
  };

  return (
    <>
      <div className="stepper">
        <p aria-live="polite">
          {trace && (
            <>
              <b>
                {trace.kind === "turn"
                  ? t.inspector.turn(trace.turn)
                  : t.inspector.steps[trace.kind]}
              </b>{" "}
              <bdi>{trace.said}</bdi>
            </>
          )}
        </p>
        <IconButton icon={ChevronLeft} label={t.inspector.previous} {...toward(step.depth - 1)} />
        <IconButton icon={ChevronRight} label={t.inspector.next} {...toward(step.depth + 1)} />
        <IconButton icon={ChevronsRight} label={t.inspector.latest} {...toward(latest.depth)} />
      </div>
      <div className="fields">
        <input
          type="search"
          aria-label={t.inspector.filter}
          placeholder={t.inspector.filter}
          maxLength={500}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </div>
      {failure && (
        <Trouble failure={failure}>
          <button onClick={reload}>{t.tryAgain}</button>
        </Trouble>
      )}
      {!value && !failure && <Loading />}
      {value && <Findings {...value} stale={value.trace.step !== step.id} {...{ tab, setTab }} />}
    </>
  );
}
