import { X } from "lucide-react";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../store";
import { t } from "../text";
import type { Session } from "./session";
import type { Story } from "./story";

export function WayBack({ session, story }: { session: Session; story: Story }) {
  const way = useStore(session.wayBack);
  // Nothing has come of it yet, or a reroll failed.
  if (!way || way.step === story.steps.at(-1)?.id) return null;
  return (
    <p className="whisper">
      {way.text}
      <button className="quiet back" onClick={() => session.goBack(way.step)}>
        {t.play.goBack}
      </button>
      <IconButton icon={X} label={t.dismiss} onClick={() => session.wayBack.set(null)} />
    </p>
  );
}
