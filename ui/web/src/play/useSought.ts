import { useEffect, useEffectEvent } from "react";
import { useStore } from "../store";
import type { Follower } from "./follower";
import { around } from "./range";
import type { Session } from "./session";

const MARKED_MS = 4000;

type Sought = { step: string; depth: number };

/** Goes to the step that the session is asked to show. Returns its id while it is marked. */
export function useSought(
  session: Session,
  follower: Follower,
  places: number[],
  placeOf: (sought: Sought) => number,
) {
  const sought = useStore(session.sought);
  const go = useEffectEvent((sought: Sought) => {
    follower.range.set(around(places, placeOf(sought)));
    follower.toPassage(sought.step);
  });
  useEffect(() => {
    if (!sought) return;
    go(sought);
    const fading = setTimeout(() => session.sought.set(null), MARKED_MS);
    return () => clearTimeout(fading);
  }, [session, sought]);
  return sought?.step;
}
