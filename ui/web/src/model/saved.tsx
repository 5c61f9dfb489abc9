/** The settings that the server keeps. */

import type { ReactNode } from "react";
import { Loading } from "../parts/Screens";
import { Trouble } from "../parts/Trouble";
import type { SavedSettings } from "../protocol";
import { Store, useStore } from "../store";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { settingsApi } from "./api";
import { checkModel } from "./status";

const saved = new Store<SavedSettings | null>(null);
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, so that the last change made is the one that stands. */
export function change(ask: () => Promise<SavedSettings>): Promise<void> {
  const done = queue.then(ask).then((settings) => {
    saved.set(settings);
    checkModel();
  });
  queue = done.catch(() => {});
  return done;
}

const load = () => change(settingsApi.read).then(() => true);

/** Reads them afresh: another tab or the command line may have changed them. */
export function WithSaved({ children }: { children: (settings: SavedSettings) => ReactNode }) {
  const { value: loaded, failure, reload } = useLoaded(load);
  const settings = useStore(saved);
  if (loaded && settings) return children(settings);
  if (!failure) return <Loading />;
  return (
    <Trouble failure={failure}>
      <button onClick={reload}>{t.tryAgain}</button>
    </Trouble>
  );
}
