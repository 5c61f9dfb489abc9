import { PanelRight } from "lucide-react";
import { Suspense, lazy, use, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { tint } from "../parts/tint";
import { InsetContext } from "../play/inset";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { useMaySpeak } from "../room/seat";
import type { Mixer } from "../sound/mixer";
import { useStore } from "../store";
import { t } from "../text";
import { useMediaQuery } from "../useMediaQuery";
import { type Act, type Controls, ControlsContext, type Subject } from "./controls";
import { type Display, displays, glanced, namesIn, wording } from "./displays";
import { Reading, Track } from "./Meter";
import { Name, Shown } from "./Panels";
import "./state.css";

const History = lazy(() => import("./History"));

interface Props {
  session: Session;
  story: Story;
  mixer: Mixer;
  onAct: Act;
}

/** At the side where there is room. Elsewhere its chief values are a button that opens a drawer. */
export function State({ session, story, mixer, onAct }: Props) {
  const { world, status, steps } = story;
  const [open, setOpen] = useState(false);
  const [subject, setSubject] = useState<Subject | null>(null);
  // Not left to the style sheet, since a hidden web panel would still run.
  const hasRoom = useMediaQuery("(width >= 60rem)") && !use(InsetContext);
  const latest = steps.at(-1);
  const maySpeak = useMaySpeak(session);
  const waiting = status.draft !== null;

  // The drawer makes way when an action taken in it gives the player something to read.
  const [actedAfter, setActedAfter] = useState<string | null>(null);
  const refusal = useStore(session.refusal);
  const answered = actedAfter !== null && (latest?.id !== actedAfter || refusal !== null);
  const toRead = Boolean(
    refusal ?? status.ending ?? (status.unanswered || waiting || latest?.notices.length),
  );
  if (answered && toRead) {
    setActedAfter(null);
    setOpen(false);
  }

  const all = displays(world.panels, status.variables);
  if (!all.length) return null;
  const controls: Controls = {
    actions: status.ending === null && maySpeak ? status.actions : [],
    waiting,
    act(action, choice) {
      setActedAfter(latest?.id ?? null);
      onAct(action, choice);
    },
    inspect: setSubject,
    recent: latest?.changes ?? [],
  };
  const shown = (
    <div className="variables" lang={world.language || undefined}>
      {all.map((display) => (
        <Shown key={display.key} display={display} session={session} world={world} mixer={mixer} />
      ))}
    </div>
  );
  return (
    <ControlsContext value={controls}>
      {hasRoom ? (
        <aside className="state" aria-label={t.state.title} tabIndex={0}>
          {shown}
        </aside>
      ) : (
        <Glance
          chief={glanced(all)}
          onOpen={() => {
            setActedAfter(null);
            setOpen(true);
          }}
        />
      )}
      {open && !hasRoom && (
        <Dialog kind="drawer" label={t.state.title} onClose={() => setOpen(false)}>
          <h2>{t.state.title}</h2>
          {shown}
        </Dialog>
      )}
      {subject && (
        <Suspense>
          <History
            session={session}
            subject={subject}
            names={namesIn(status.variables.find(({ id }) => id === subject.path[0]))}
            head={latest?.id}
            onClose={() => setSubject(null)}
          />
        </Suspense>
      )}
    </ControlsContext>
  );
}

function Glance({ chief, onOpen }: { chief: Display[]; onOpen: () => void }) {
  return (
    <button className="glance" onClick={onOpen}>
      <span className="unseen">{t.state.show}</span>
      {chief.map((display) => {
        const { key, name, icon, color, scale, panel } = display;
        return (
          <span key={key} className={scale ? "brief scaled tinted" : "brief"} style={tint(color)}>
            <span className="name">
              <Name icon={icon} name={name} />
            </span>
            {scale ? (
              <>
                <Reading value={scale.value} panel={panel} />
                <Track name={name} {...scale} />
              </>
            ) : (
              <span className="value">{wording(display)}</span>
            )}
          </span>
        );
      })}
      {!chief.length && <span aria-hidden>{t.state.title}</span>}
      <PanelRight />
    </button>
  );
}
