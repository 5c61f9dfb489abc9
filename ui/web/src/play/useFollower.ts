import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Follower } from "./follower";
import type { Session } from "./session";
import { type Story, isShown, newSteps } from "./story";

/** Scrolls with a story: along with a stream, and to the start of a passage that comes whole. */
export function useFollower(session: Session, story: Story): Follower {
  const [follower] = useState(() => new Follower());
  const seen = useRef<Story | null>(null);

  useEffect(() => {
    const streams = () => session.story.get()?.status.draft?.text;
    return session.story.subscribe(() => streams() && follower.unlimit());
  }, [follower, session]);

  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = story;
    const { draft } = story.status;
    if (!before) {
      const [greeting, next] = story.steps.filter(isShown);
      return greeting && !next && !draft ? follower.toPassage(greeting.id) : follower.toEnd();
    }
    if (before.status.draft) return follower.unlimit();
    const head = before.steps.findLast(isShown);
    const extended = story.steps.findLast(({ id }) => id === head?.id);
    const fresh = newSteps(before.steps, story.steps).filter(isShown);
    if (!extended || draft?.replaces) {
      // The story has gone elsewhere, by a swipe, a rewind or a change of branch.
      const reply = fresh.findLast(({ text }) => text);
      if (!reply || draft) return follower.toEnd();
      follower.showEnd();
      return follower.toPassage(reply.id);
    }
    const passage = fresh[0]?.id ?? (draft?.notices.length ? "draft" : null);
    if (passage && follower.following.get()) follower.toPassage(passage);
  }, [follower, story]);

  return follower;
}
