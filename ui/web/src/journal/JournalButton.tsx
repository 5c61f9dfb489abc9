import { NotebookText } from "lucide-react";
import { Suspense, lazy, useEffect } from "react";
import { IconButton } from "../parts/IconButton";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { shownSettings } from "../settings/opening";
import { useStore } from "../store";
import { t } from "../text";
import { workOf } from "./Troubles";
import "./notes.css";

const JournalSheet = lazy(() => import("./JournalSheet"));

interface Props {
  session: Session;
  story: Story;
  /** Brings up the transcript, where something else is showing. */
  onRead?: () => void;
}

export function JournalButton({ session, story, onRead }: Props) {
  const opened = useStore(session.journal);
  const { canon } = story.status;
  const work = workOf(canon);

  // An aid may have been turned on, or given a model that answers.
  useEffect(
    () => shownSettings.subscribe(() => shownSettings.get() || session.send({ type: "catch_up" })),
    [session],
  );

  return (
    <>
      <IconButton
        icon={NotebookText}
        label={t.journal.title}
        title={work ?? t.journal.title}
        className="quiet journal-button"
        data-sign={canon.troubles.length ? "trouble" : work && "working"}
        onClick={() => session.journal.set({})}
      />
      {opened && (
        <Suspense>
          <JournalSheet session={session} story={story} pinning={opened.pin} onRead={onRead} />
        </Suspense>
      )}
    </>
  );
}
