import { useEffect, useState } from "react";
import { agreement } from "../parts/remote";
import type { Session } from "../play/session";
import type { Cue } from "../protocol";
import { Mixer } from "./mixer";
import { readAlong } from "./readAlong";

/** Sounds the story for as long as the component is shown. A silent world opens no device. */
export function useMixer(session: Session): Mixer {
  const [mixer] = useState(() => new Mixer(session.id));
  const { tracks, version } = session.story.get()!.world;
  const hasTracks = Object.keys(tracks).length > 0;
  // After a reload any file may sound different. Built-in sounds play on through one.
  const hasFiles = Object.values(tracks).some(({ sound }) => !sound.startsWith("builtin:"));
  const edition = JSON.stringify([tracks, hasFiles && version]);

  useEffect(() => readAlong(session, mixer.trouble), [mixer, session]);
  useEffect(() => {
    if (!hasTracks) return;
    const close = mixer.open();
    const agreed = agreement(session.story.get()!.world.id);
    let head: string | undefined;
    const follow = (cues: Cue[]) => {
      const { world, status, steps } = session.story.get()!;
      if (!steps.findLast(({ id }) => id === head)) mixer.hush();
      head = steps.at(-1)?.id;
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
  }, [edition, hasTracks, mixer, session]);

  return mixer;
}
