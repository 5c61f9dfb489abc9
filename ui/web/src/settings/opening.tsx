/** The ways into the settings. The dialog itself is loaded when it is first wanted. */

import { Settings } from "lucide-react";
import { Suspense, lazy } from "react";
import { IconButton } from "../parts/IconButton";
import { Store, useStore } from "../store";
import { t } from "../text";

export type Section = "models" | "narration" | "aids" | "look" | "sound";

const SettingsDialog = lazy(() => import("./SettingsDialog"));

const resumed = (history.state as { settings?: Section } | null)?.settings ?? null;
if (resumed) history.replaceState(null, "");
export const shownSettings = new Store<Section | null>(resumed);
let latest: Section = resumed ?? "models";

function show(section: Section) {
  latest = section;
  shownSettings.set(section);
}

export const changeModel = () => show("models");
export const changeAids = () => show("aids");
export const changeVoice = () => show("sound");

/** Loads the page again, and comes back to this section. */
export function reloadInto(section: Section) {
  history.replaceState({ settings: section }, "");
  location.reload();
}

export function SettingsButton() {
  return <IconButton icon={Settings} label={t.settings.title} onClick={() => show(latest)} />;
}

export function OpenSettings() {
  const section = useStore(shownSettings);
  if (!section) return null;
  return (
    <Suspense>
      <SettingsDialog section={section} onSection={show} onClose={() => shownSettings.set(null)} />
    </Suspense>
  );
}
