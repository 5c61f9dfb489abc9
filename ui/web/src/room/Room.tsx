import { UsersRound } from "lucide-react";
import { Suspense, lazy, useEffect, useState } from "react";
import type { Session } from "../play/session";
import type { Status } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";
import { placeIn } from "./seat";
import "./room.css";

const RoomDialog = lazy(() => import("./RoomDialog"));

/** How many are here, and the way to them. */
export function RoomButton({ session }: { session: Session }) {
  const room = useStore(session.room);
  const [open, setOpen] = useState(false);
  if (!room) return null;
  const here = room.members.filter(({ connected }) => connected).length;
  const label = t.room.button(here);
  return (
    <>
      <button
        className="quiet room-button"
        aria-label={label}
        title={label}
        onClick={() => setOpen(true)}
      >
        <UsersRound />
        {t.number(here)}
      </button>
      <Suspense>{open && <RoomDialog session={session} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

/** Above the composer: what the story is waiting for, and what this seat can do about it. */
export function RoomFloor({ session, status }: { session: Session; status: Status }) {
  const room = useStore(session.room);
  const open = useStore(session.link) === "open";
  if (!room) return null;
  const { you, members, turn, awaited, settings } = room;
  const place = placeIn(room);
  const named = (ids: string[]) =>
    members.filter(({ id }) => ids.includes(id)).map(({ name }) => name);
  const typing = members.filter((each) => each.typing && each.id !== you).map(({ name }) => name);
  const rounds = settings.answering !== "at_once";
  const waiting = !status.draft && !status.failure && status.waiting.length > 0;

  function news() {
    if (turn) return turn === you ? t.room.yourTurn : t.room.turnOf(named([turn])[0] ?? "");
    if (waiting && awaited.includes(you)) return t.room.waitingForYou;
    if (waiting && awaited[0]) return t.room.waitingFor(named(awaited));
    if (waiting && settings.answering === "host" && place !== "host") return t.room.waitingForHost;
    return place === "spectator" ? t.room.watching : "";
  }

  const mayPass = turn ? turn === you : waiting && awaited.includes(you);
  return (
    <div className="floor">
      <p>
        <span role="status">{news()}</span>
        {room.seconds_left !== null && (
          <Countdown key={room.at} until={room.at + room.seconds_left * 1000} />
        )}
        {typing[0] && <i>{t.room.typing(typing)}</i>}
      </p>
      <fieldset disabled={!open}>
        {mayPass && (
          <button className="quiet" onClick={() => session.send({ type: "pass" })}>
            {t.room.pass}
          </button>
        )}
        {place === "host" && turn && turn !== you && (
          <button className="quiet" onClick={() => session.send({ type: "skip", member: turn })}>
            {t.room.skip}
          </button>
        )}
        {place !== "spectator" && !status.draft && session.own(status.waiting)[0] && (
          <button className="quiet" onClick={() => session.discard("withdraw")}>
            {t.room.withdraw}
          </button>
        )}
        {place === "host" && rounds && waiting && (
          <button onClick={() => session.send({ type: "retry" })}>{t.room.call}</button>
        )}
      </fieldset>
    </div>
  );
}

function Countdown({ until }: { until: number }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(ticking);
  }, []);
  return (
    <span role="timer">{t.room.answersIn(Math.max(Math.round((until - now) / 1000), 0))}</span>
  );
}
