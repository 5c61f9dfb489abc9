import { ArrowLeft, MessageSquareText } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { Flags } from "../journal/Flags";
import { JournalButton } from "../journal/JournalButton";
import { Troubles } from "../journal/Troubles";
import { Readying } from "../model/Readying";
import { isRemote, useRemoteMedia } from "../parts/remote";
import { Loading } from "../parts/Screens";
import { tint } from "../parts/tint";
import { Ending, Unanswered, startAgain } from "../play/Outcome";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { StoryTitle } from "../play/StoryTitle";
import { useHerald } from "../play/useHerald";
import { WayBack } from "../play/WayBack";
import { WorldProblems, WorldWhisper } from "../reload/WorldNews";
import { RoomButton, RoomFloor } from "../room/Room";
import { href } from "../route";
import { SettingsButton, changeModel } from "../settings/opening";
import { SoundControl } from "../sound/SoundControl";
import { useMixer } from "../sound/useMixer";
import { Store, useStore } from "../store";
import { t } from "../text";
import { StoryMenu } from "../tools/StoryMenu";
import type { Page } from "./bridge";
import type { Gate } from "./gate";
import { watchNotices } from "./notices";
import { Sandbox } from "./Sandbox";
import { Toasts, useToaster } from "./Toasts";

/** The play screen of a world that brings its own. */
export default function Interface(props: { session: Session; story: Story; gate: Gate }) {
  const { session, story, gate } = props;
  const { world, status } = story;
  const open = useStore(session.link) === "open";
  const mixer = useMixer(session);
  const remote = useRemoteMedia(world.id);
  const toaster = useToaster();
  const [chat] = useState(() => new Store<boolean | null>(null));
  const showsChat = useStore(chat);
  const [wantsRemote, setWantsRemote] = useState<boolean | null>(
    Object.values(world.tracks).some(({ sound }) => isRemote(sound)) || null,
  );
  const [wantsStory, setWantsStory] = useState(false);
  const writing = status.draft !== null;
  const latest = story.steps.findLast(({ id }) => id === status.variants.step);
  const started = showsChat !== null;

  const page = useMemo<Page>(
    () => ({
      fail: gate.fail,
      toast: toaster.show,
      // Once refused, it is not asked again.
      wantRemote: () => setWantsRemote((answer) => answer ?? true),
      showsChat: (shown) => chat.set(shown),
      changeModel,
      newStory: () => setWantsStory(true),
    }),
    [chat, gate, toaster],
  );

  // An interface that draws the replies itself also says how they are heard.
  useHerald(session, showsChat ? "frame" : null);
  useEffect(() => {
    if (!started) return;
    // The transcript tells those that are part of the story.
    return watchNotices(session, (notice) => {
      if (notice.style !== "story" || !chat.get()) toaster.show(notice);
    });
  }, [chat, session, started, toaster]);
  useEffect(() => {
    const watched = [session.refusal, mixer.trouble].map((message) =>
      message.subscribe(() => {
        const text = message.get();
        if (!text) return;
        toaster.show({ text, style: "warning" });
        message.set(null);
      }),
    );
    return () => watched.forEach((unsubscribe) => unsubscribe());
  }, [mixer, session, toaster]);

  return (
    <div className="hosting tinted" style={tint(world.accent)}>
      <header>
        <a
          className="button quiet icon"
          href={href.library}
          aria-label={t.play.toLibrary}
          title={t.play.toLibrary}
        >
          <ArrowLeft />
        </a>
        <StoryTitle story={session.id} world={world.name} />
        <RoomButton session={session} />
        <SoundControl mixer={mixer} story={story} />
        <button className="quiet" onClick={() => gate.choose(false)}>
          <MessageSquareText />
          {t.frame.toPlain}
        </button>
        <JournalButton session={session} story={story} onRead={() => gate.choose(false)} />
        <StoryMenu session={session} story={story} onRead={() => gate.choose(false)} />
        <SettingsButton />
      </header>
      <main>
        <Sandbox
          title={world.name}
          session={session}
          mixer={mixer}
          gate={gate}
          remote={remote.allowed}
          page={page}
        />
        {!started && <Loading />}
        <Toasts toaster={toaster} />
        <div className="whispers" role="status">
          {open && !writing && <WayBack session={session} story={story} />}
          <WorldWhisper session={session} />
        </div>
      </main>
      <footer>
        <div className="column">
          <WorldProblems session={session} />
          {!open && <p className="whisper">{t.play.lost}</p>}
          {open && <Readying status={status} />}
          {showsChat === false && (
            <Unanswered session={session} status={status} onChangeModel={changeModel} />
          )}
          {showsChat === false && !writing && latest && (
            <Flags
              session={session}
              step={latest}
              flags={status.canon.flags.filter(({ step }) => step === latest.id)}
              isLatest
              free={open}
              onRead={() => gate.choose(false)}
            />
          )}
          {!writing && !status.failure && <Troubles session={session} canon={status.canon} />}
          {showsChat === false && !writing && status.ending !== null && (
            <Ending session={session} story={story} text={status.ending} />
          )}
          {wantsRemote && !remote.allowed && (
            <Question
              text={t.frame.remote}
              yes={t.frame.allowRemote}
              onYes={remote.allow}
              onNo={() => setWantsRemote(false)}
            />
          )}
          {wantsStory && (
            <Question
              text={t.frame.newStory}
              yes={t.library.open}
              onYes={() => void startAgain(session).catch(() => location.assign(href.library))}
              onNo={() => setWantsStory(false)}
            />
          )}
          <RoomFloor session={session} status={status} />
        </div>
      </footer>
    </div>
  );
}

function Question(props: { text: string; yes: string; onYes: () => void; onNo: () => void }) {
  return (
    <div className="unanswered" role="status">
      <p>{props.text}</p>
      <div className="buttons">
        <button onClick={props.onYes}>{props.yes}</button>
        <button className="quiet" onClick={props.onNo}>
          {t.dismiss}
        </button>
      </div>
    </div>
  );
}
