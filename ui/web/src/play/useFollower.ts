import { useLayoutEffect, useRef, useState } from "react";
import { Follower } from "./follower";
import type { Story } from "./story";

/** Scrolls with a story: along with a stream, and to the start of a passage that comes whole. */
export function useFollower(story: Story): Follower {
  const [follower] = useState(() => new Follower());
  const seen = useRef<Story | null>(null);

  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = story;
    if (!before)
      return follower.scrollTo(story.steps.length > 1 || story.status.draft ? Infinity : 0);
    if (before.status.draft) follower.unlimit();
    if (before.status.draft || !follower.following.get()) return;
    const first = before.steps[0]?.depth ?? 0;
    const fresh = story.steps.find(
      ({ id, depth }) => depth >= first && id !== before.steps[depth - first]?.id,
    );
    const id = fresh?.id ?? (story.status.draft?.notices.length ? "draft" : "");
    const passage = document.querySelector(`[data-step="${CSS.escape(id)}"]:not(:empty)`);
    if (passage) follower.toPassage(passage);
  }, [follower, story]);

  return follower;
}
