import { useEffect, useState } from "react";
import { agreement } from "../parts/remote";
import type { Session } from "../play/session";
import type { Cue } from "../protocol";
import { Mixer } from "./mixer";

/** Sounds the story for as long as the component is shown. A silent world opens no device. */
export function useMixer(session: Session, wanted: boolean): Mixer {
  const [mixer] = useState(() => new Mixer(session.id));

  useEffect(() => {
    if (!wanted) return;
    const close = mixer.open();
    const agreed = agreement(session.story.get()!.world.id);
    const follow = (cues: Cue[]) => {
      const { world, status } = session.story.get()!;
      mixer.allowRemote(agreed.get());
      mixer.follow(world.tracks, status.mix, cues);
    };
    const subscriptions = [
      session.cues.subscribe(() => follow(session.cues.get())),
      agreed.subscribe(() => follow([])),
    ];
    follow(session.cues.get());
    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      close();
    };
  }, [mixer, session, wanted]);

  return mixer;
}
