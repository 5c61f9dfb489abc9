import { ArrowDown, ArrowLeft, X } from "lucide-react";
import { Suspense, lazy, useEffect, useMemo, useState } from "react";
import { AccountButton } from "../account/AccountButton";
import { useIsGuest } from "../account/who";
import { Suggestions } from "../guided/Suggestions";
import { type Gate, useGate } from "../host/gate";
import { InterfaceTrouble, ToInterface } from "../host/Switch";
import { Inspecting } from "../inspector/Inspecting";
import { JournalButton } from "../journal/JournalButton";
import { Troubles } from "../journal/Troubles";
import { Backdrop } from "../looks/Backdrop";
import { MediaContext } from "../looks/media";
import { RemoteControl, RemoteOffer, hostsIn } from "../looks/Remote";
import { Readying } from "../model/Readying";
import { IconButton } from "../parts/IconButton";
import { agreement, mediaUrl } from "../parts/remote";
import { Loading, Stuck } from "../parts/Screens";
import { tint } from "../parts/tint";
import type { JsonValue } from "../protocol";
import { WorldProblems, WorldWhisper } from "../reload/WorldNews";
import { RoomButton, RoomFloor } from "../room/Room";
import { useMaySpeak, usePlace } from "../room/seat";
import { href } from "../route";
import { SettingsButton, changeModel } from "../settings/opening";
import { SoundControl } from "../sound/SoundControl";
import { useMixer } from "../sound/useMixer";
import { type Store, useStore } from "../store";
import { t } from "../text";
import { StoryMenu } from "../tools/StoryMenu";
import { Actions } from "../state/Actions";
import { Composer } from "./Composer";
import { Keys } from "./Keys";
import { Ending, Unanswered } from "./Outcome";
import { Session } from "./session";
import { State } from "../state/State";
import type { Story } from "./story";
import { StoryTitle } from "./StoryTitle";
import { Transcript } from "./Transcript";
import { useFollower } from "./useFollower";
import { useHerald } from "./useHerald";
import { useSteadyStory } from "./useStreaming";
import { WayBack } from "./WayBack";
import "../guided/guided.css";
import "../looks/looks.css";
import "./play.css";
import "./transcript.css";

const Interface = lazy(() => import("../host/Interface"));

export function Play({ id }: { id: string }) {
  const [session] = useState(() => new Session(id));
  return <Stage session={session} />;
}

export function Stage({ session }: { session: Session }) {
  useEffect(() => session.open(), [session]);
  const story = useSteadyStory(session);
  const link = useStore(session.link);
  const refusal = useStore(session.refusal);
  const { gate, open: ownScreen } = useGate(session.id, story?.world.version);
  const hosting = usePlace(session) === "host";
  const guest = useIsGuest();

  if (link === "refused") {
    return (
      <main>
        <Stuck failure={{ code: link, message: t.play.cannotOpen, hint: refusal ?? "" }}>
          {guest ? (
            <AccountButton />
          ) : (
            <a className="button" href={href.library}>
              {t.play.toLibrary}
            </a>
          )}
        </Stuck>
      </main>
    );
  }
  if (!story) return <Loading text={link === "lost" ? t.play.lost : t.loading} />;
  return (
    <>
      {story.world.ui && ownScreen && hosting ? (
        <Suspense fallback={<Loading />}>
          <Interface session={session} story={story} gate={gate} />
        </Suspense>
      ) : (
        <Reader session={session} story={story} gate={gate} />
      )}
      {hosting && <Inspecting session={session} story={story} />}
    </>
  );
}

function Reader({ session, story, gate }: { session: Session; story: Story; gate: Gate }) {
  const { world, status } = story;
  const open = useStore(session.link) === "open";
  const mixer = useMixer(session);
  const follower = useFollower(session, story);
  const { attach, toEnd, following } = follower;
  useHerald(session, "reader");
  const atEnd = useStore(following);
  const agreed = agreement(world.id);
  const allowed = useStore(agreed);
  const media = useMemo(
    () => ({
      allow: () => agreed.set(true),
      allowed,
      url: (source: string) => mediaUrl(session.id, source, allowed, world.version),
    }),
    [agreed, allowed, session, world.version],
  );
  const { steps } = story;
  const { background, variables } = status;
  const hosts = useMemo(
    () => hostsIn(world, steps, { background, variables }),
    [world, steps, background, variables],
  );
  const writing = status.draft !== null;
  const place = usePlace(session);
  const hosting = place === "host";
  const maySpeak = useMaySpeak(session);
  const guest = useIsGuest();

  function act(action: string, choice?: JsonValue) {
    session.send({ type: "act", action, choice });
    toEnd();
  }

  return (
    <MediaContext value={media}>
      <div className={`play tinted ${world.font}`} style={tint(world.accent)}>
        {background && <Backdrop background={background} />}
        <header>
          {guest ? (
            <AccountButton />
          ) : (
            <a
              className="button quiet icon"
              href={href.library}
              aria-label={t.play.toLibrary}
              title={t.play.toLibrary}
            >
              <ArrowLeft />
            </a>
          )}
          {hosting ? (
            <StoryTitle story={session.id} world={world.name} />
          ) : (
            <h1 className="story-title shared" dir="auto">
              <title>{`${world.name} · ${t.name}`}</title>
              {world.name}
            </h1>
          )}
          <RoomButton session={session} />
          <SoundControl mixer={mixer} story={story} />
          {world.ui && hosting && <ToInterface gate={gate} />}
          <RemoteControl world={world.id} hosts={hosts} />
          {hosting && <JournalButton session={session} story={story} />}
          <StoryMenu session={session} story={story} />
          {hosting && <Keys />}
          <SettingsButton />
        </header>
        <State session={session} story={story} mixer={mixer} onAct={act} />
        <main ref={attach} tabIndex={0} aria-label={world.name}>
          <div className="column" lang={world.language || undefined}>
            <Transcript session={session} story={story} follower={follower} />
            <Unanswered session={session} status={status} onChangeModel={changeModel} />
            {!writing && !status.failure && <Troubles session={session} canon={status.canon} />}
            {!writing &&
              (status.ending === null ? (
                maySpeak && <Actions actions={status.actions} onAct={act} />
              ) : (
                <Ending session={session} story={story} text={status.ending} />
              ))}
          </div>
        </main>
        <footer>
          <div className="column">
            <div className="whispers" role="status">
              {!atEnd && (
                <IconButton
                  icon={ArrowDown}
                  label={t.play.latest}
                  className="latest"
                  onClick={toEnd}
                />
              )}
              {!open && <p className="whisper">{t.play.lost}</p>}
              {open && !writing && <WayBack session={session} story={story} />}
              <WorldWhisper session={session} />
              <Whisper message={session.refusal} />
              <Whisper message={mixer.trouble} />
            </div>
            <RemoteOffer world={world.id} hosts={hosts} />
            <WorldProblems session={session} />
            <InterfaceTrouble gate={gate} />
            {open && hosting && <Readying status={status} />}
            {hosting && <Suggestions session={session} story={story} />}
            <RoomFloor session={session} status={status} />
            {place !== "spectator" && (writing || status.ending === null) && (
              <Composer session={session} writing={writing} onSend={toEnd} />
            )}
          </div>
        </footer>
      </div>
    </MediaContext>
  );
}

function Whisper({ message }: { message: Store<string | null> }) {
  const text = useStore(message);
  if (!text) return null;
  return (
    <p className="whisper">
      {text}
      <IconButton icon={X} label={t.dismiss} onClick={() => message.set(null)} />
    </p>
  );
}
