import { type SyntheticEvent, useCallback, useEffect, useState } from "react";
import SignIn from "../account/SignIn";
import { account, startAfresh } from "../account/who";
import { Loading, Mark, Stuck } from "../parts/Screens";
import { Trouble } from "../parts/Trouble";
import type { Door } from "../protocol";
import { href } from "../route";
import { useStore } from "../store";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { useTask } from "../useTask";
import { rooms } from "./api";
import { CharacterFields } from "./Character";
import "./dialog.css";

/** The token leaves the history, and the page starts afresh as whoever has just joined. */
const enter = (story: string) => startAfresh(href.story(story));

export default function Join({ token }: { token: string }) {
  // Whoever signs in here knocks again, as themselves.
  return <Knock key={useStore(account)?.user?.id} token={token} />;
}

function Knock({ token }: { token: string }) {
  const {
    value: door,
    failure,
    reload,
  } = useLoaded(useCallback(() => rooms.knock(token), [token]));
  useEffect(() => void (door?.story && enter(door.story)), [door]);

  if (failure) {
    const gone = failure.code === "no-such-link" || failure.code === "bad-request";
    return (
      <main>
        <Stuck failure={gone ? { ...failure, ...t.room.deadLink } : failure}>
          {!gone && <button onClick={reload}>{t.tryAgain}</button>}
        </Stuck>
      </main>
    );
  }
  return door && !door.story ? <Threshold token={token} door={door} /> : <Loading />;
}

function Threshold({ token, door }: { token: string; door: Door }) {
  const [character, setCharacter] = useState({ name: door.you ?? "", description: "" });
  const [signingIn, setSigningIn] = useState(false);
  const { busy, failure, run } = useTask();

  function join(event: SyntheticEvent) {
    event.preventDefault();
    run(async () => enter((await rooms.join({ token, ...character })).story!));
  }

  if (signingIn)
    return <SignIn lead={t.room.thenJoin(door.title)} onCancel={() => setSigningIn(false)} />;
  return (
    <main className="join">
      <title>{`${door.title} · ${t.name}`}</title>
      <Mark />
      <p className="hint">{t.room.invited[door.place](door.host)}</p>
      <h1 dir="auto">{door.title}</h1>
      <form className="fields" onSubmit={join}>
        <CharacterFields
          value={character}
          onChange={setCharacter}
          plays={door.place === "player"}
        />
        {failure && <Trouble failure={failure} />}
        <button className="primary" aria-busy={busy}>
          {t.room.join[door.place]}
        </button>
        <p className="hint">{door.you ? t.room.joiningAs(door.you) : t.room.asGuest}</p>
        {!door.you && (
          <button type="button" onClick={() => setSigningIn(true)}>
            {t.room.signInFirst}
          </button>
        )}
      </form>
    </main>
  );
}
