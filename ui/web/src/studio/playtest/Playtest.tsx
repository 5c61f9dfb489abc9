import { RotateCcw } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { OwnerOnly } from "../../account/OwnerOnly";
import { Steps } from "../../inspector/Steps";
import { modelStatus } from "../../model/status";
import { IconButton } from "../../parts/IconButton";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import { InsetContext } from "../../play/inset";
import { Stage } from "../../play/Play";
import type { Session } from "../../play/session";
import { useSteadyStory } from "../../play/useStreaming";
import { changeModel } from "../../settings/opening";
import { useStore } from "../../store";
import { t } from "../../text";
import { Explain } from "../assistant/Explain";
import { useBench, useDraft } from "../editor/bench";
import { useRested } from "../useRested";
import { s } from "../words";
import { Scripts } from "./Scripts";
import { useTrial } from "./useTrial";
import { Values } from "./Values";
import "../../inspector/inspector.css";
import "./playtest.css";

const TABS = ["story", "state", "inspector", "scripts"] as const;

/** Out of sight, the story is closed: it makes no sound, and its clock stops. */
export default function Playtest() {
  const shown = useStore(useBench().pane) === "playtest";
  return shown && <Trial />;
}

function Trial() {
  const { playable } = useDraft();
  // A word that is half typed is an error for a moment, and that is no news.
  const wasPlayable = useRested(playable);
  const model = useStore(modelStatus);
  const { session, failure, restart } = useTrial();
  const [tab, setTab] = useState<(typeof TABS)[number]>("story");
  const inset = useMemo(() => ({ again: restart }), [restart]);
  useEffect(() => session?.inspected.subscribe(() => setTab("inspector")), [session]);

  function show(next: typeof tab) {
    const { inspected } = session ?? {};
    if (next === "inspector" && !inspected?.get()) inspected?.set({ step: null });
    setTab(next);
  }

  return (
    <div className="trial-pane">
      <header>
        <div className="bench-switch">
          {TABS.map((each) => (
            <button
              key={each}
              className="quiet"
              aria-pressed={each === tab}
              onClick={() => show(each)}
            >
              {s.playtest.tabs[each]}
            </button>
          ))}
        </div>
        <IconButton
          icon={RotateCcw}
          label={s.playtest.restart}
          disabled={!playable}
          onClick={() => void restart()}
        />
      </header>
      {!playable && (!session || !wasPlayable) ? (
        <p className="bench-note" role="status">
          {session ? s.playtest.behind : s.playtest.unplayable}
        </p>
      ) : (
        failure && (
          <Trouble failure={failure}>
            <button onClick={() => void restart()}>{s.playtest.restart}</button>
          </Trouble>
        )
      )}
      {tab === "story" && model?.state === "unchosen" && (
        <div className="bench-note">
          <p>{s.playtest.noModel}</p>
          <OwnerOnly otherwise={<p className="hint">{t.model.ownerToChoose}</p>}>
            <button onClick={changeModel}>{t.model.choose}</button>
          </OwnerOnly>
        </div>
      )}
      <div className="trial-views">
        {/* It keeps its size under the others, and so its place in the story. */}
        <div data-inset inert={tab !== "story"}>
          <InsetContext value={inset}>
            {session ? (
              <Stage key={session.id} session={session} />
            ) : (
              playable && !failure && <Loading />
            )}
          </InsetContext>
        </div>
        {tab === "state" && session && <Values key={session.id} session={session} />}
        {tab === "inspector" && session && <Inspector key={session.id} session={session} />}
        <div hidden={tab !== "scripts"}>
          <Scripts />
        </div>
      </div>
    </div>
  );
}

function Inspector({ session }: { session: Session }) {
  const story = useSteadyStory(session);
  const chosen = useStore(session.inspected)?.step ?? null;
  if (!story) return <Loading />;
  return (
    <div className="inspector">
      <Explain id={session.id} story={story} chosen={chosen} />
      <Steps session={session} story={story} chosen={chosen} />
    </div>
  );
}
