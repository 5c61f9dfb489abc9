/** A reply arrives a few letters at a time. These two keep that from redrawing anything else. */

import { useCallback, useState, useSyncExternalStore } from "react";
import type { Session } from "./session";
import type { Story } from "./story";

/** The story, except that its draft and its asides may be out of date. */
export function useSteadyStory({ story }: Session): Story | null {
  const [get] = useState(() => steadily(story.get));
  return useSyncExternalStore(story.subscribe, get);
}

export function steadily(get: () => Story | null) {
  let kept: Story | null = null;
  return () => {
    const now = get();
    // Whatever else the server tells comes with a whole new status.
    const same = now?.steps === kept?.steps && now?.status.variables === kept?.status.variables;
    return same ? kept : (kept = now);
  };
}

/** The story to the last letter, at most once a frame. */
export function useStreamingStory({ story }: Session): Story {
  const subscribe = useCallback(
    (changed: () => void) => {
      let frame = 0;
      const unsubscribe = story.subscribe(() => {
        cancelAnimationFrame(frame);
        frame = requestAnimationFrame(changed);
      });
      return () => {
        cancelAnimationFrame(frame);
        unsubscribe();
      };
    },
    [story],
  );
  return useSyncExternalStore(subscribe, story.get)!;
}
