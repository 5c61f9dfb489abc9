import { useEffect, useState } from "react";
import type { Session } from "../play/session";
import { Mixer } from "./mixer";

/** Sounds the story for as long as the component is shown. A silent world opens no device. */
export function useMixer(session: Session, wanted: boolean): Mixer {
  const [mixer] = useState(() => new Mixer(session.id));

  useEffect(() => {
    if (!wanted) return;
    const close = mixer.open();
    const follow = () => {
      const story = session.story.get();
      if (story) mixer.follow(story.world.tracks, story.status.mix, session.cues.get());
    };
    const unsubscribe = session.cues.subscribe(follow);
    follow();
    return () => {
      unsubscribe();
      close();
    };
  }, [mixer, session, wanted]);

  return mixer;
}
