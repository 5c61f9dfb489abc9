import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from "react";
import { Flags } from "../journal/Flags";
import { IconButton } from "../parts/IconButton";
import { Actions } from "../state/Actions";
import { Edges } from "../play/Edges";
import { Editor } from "../play/Editor";
import { HintBox } from "../play/HintBox";
import { Ending, Unanswered } from "../play/Outcome";
import { Notices } from "../play/Step";
import { lastMove } from "../play/story";
import { EndTools, ReplyTools, Tools } from "../play/Tools";
import { useFollower } from "../play/useFollower";
import { useSought } from "../play/useSought";
import { Writing } from "../play/Writing";
import type { NoticeView, StepView } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";
import { Bubble, type RenderBubble } from "./Bubble";
import { ListedContext, running, useSession, useStory } from "./context";
import { type Message, message } from "./messages";
import { assetUrl } from "./markup";
import { Ours } from "./Ours";

const FINISHES: Partial<Record<string, string>> = t.play.finishes;

interface Props {
  renderBubble?: RenderBubble;
  /** Offers the world's actions as buttons, as plain chat does. */
  showActions?: boolean;
  className?: string;
}

export function MessageList({ renderBubble, showActions, className }: Props) {
  const { session, story } = useSession();
  const { steps, status } = story;
  const { draft, pending, variants, ending } = status;
  const messages = useListed();
  const isOwner = useStore(session.isOwner);
  const open = useStore(session.link) === "open";
  const follower = useFollower(session, story);
  const { attach, toEnd, following } = follower;
  const atEnd = useStore(following);
  const [editing, setEditing] = useState<string | null>(null);
  if (editing && editing !== variants.step) setEditing(null);
  const byId = useMemo(() => new Map(steps.map((step) => [step.id, step])), [steps]);
  const told = useMemo(() => toldAfter(steps), [steps]);
  const latest = byId.get(variants.step);
  const [hinting, setHinting] = useState(false);
  // Places count from the first message that was in hand, so they hold when earlier ones come.
  const [origin] = useState(steps[0]?.depth ?? 0);
  const before = messages.findIndex(({ step }) => (byId.get(step)?.depth ?? origin) >= origin);
  const { length } = messages;
  const places = useMemo(
    () => Array.from({ length }, (_, n) => n - (before < 0 ? length : before)),
    [length, before],
  );
  useSought(
    session,
    follower,
    places,
    (sought) => places[messages.findIndex(({ step }) => step === sought.step)] ?? 0,
  );

  useLayoutEffect(() => {
    session.line.tell("chat", ++running.lists > 0);
    return () => session.line.tell("chat", --running.lists > 0);
  }, [session]);
  // Words can be sent from anywhere in the interface.
  useEffect(() => void (pending.length && toEnd()), [pending.length, toEnd]);
  // So can actions be taken, and what one tells is read from its start.
  const acted = steps.findLast(({ kind, notices }) => kind === "action" && notices.some(isTold));
  const [actedBefore] = useState(acted?.id);
  const news = acted && acted.id !== actedBefore && acted.depth > (latest?.depth ?? 0) && acted.id;
  useLayoutEffect(() => {
    if (!news) return;
    follower.showEnd();
    follower.toPassage(news);
  }, [follower, news]);

  function reply(shown: Message, bubble: ReactNode) {
    if (shown.status === "streaming") {
      return shown.content ? bubble : <Writing session={session} />;
    }
    if (shown.id === editing) {
      return (
        <Editor
          session={session}
          text={shown.content}
          writing={!!draft}
          onClose={() => setEditing(null)}
        />
      );
    }
    return bubble;
  }

  function passage(shown: Message, n: number) {
    const bubble = <Bubble message={shown} index={n} render={renderBubble} />;
    const step = shown.status === "complete" ? byId.get(shown.id) : undefined;
    const finish = FINISHES[step?.finish ?? ""];
    const kind = step?.kind === "greeting" ? "greeting" : "";
    // Keyed by place, so that what an interface holds outlasts a swipe and a stream.
    return (
      <div
        key={places[n]}
        className={`step ${shown.role} ${kind}`}
        data-step={shown.step || "draft"}
      >
        {step && <Notices notices={step.notices.filter(isTold).filter(({ early }) => early)} />}
        {step?.speaker && !renderBubble && <Speaker step={step} />}
        {shown.role === "user" ? bubble : reply(shown, bubble)}
        {shown.status === "streaming" && shown.content && draft && draft.stage !== "writing" && (
          <p className="hint" role="status">
            {t.journal.stages[draft.stage]}…
          </p>
        )}
        {finish && <p className="hint">{finish}</p>}
        {step && (
          <Flags
            session={session}
            step={step}
            flags={status.canon.flags.filter((flag) => flag.step === step.id)}
            isLatest={step === latest}
            free={open && !draft}
          />
        )}
        {told.get(step?.id ?? "")?.map(({ id, notices }) =>
          id === step?.id ? (
            <Notices key={id} notices={notices} />
          ) : (
            <div key={id} className="told" data-step={id}>
              <Notices notices={notices} />
            </div>
          ),
        )}
      </div>
    );
  }

  return (
    <Ours kind="list" className={className} ref={attach}>
      <ListedContext value={messages}>
        <Edges follower={follower} places={places}>
          {(start, end) => (
            // The page reads out new replies.
            <div role="log" aria-live="off" aria-label={t.play.story}>
              {messages.slice(start, end).map((shown, n) => passage(shown, start + n))}
            </div>
          )}
        </Edges>
      </ListedContext>
      {hinting && <HintBox session={session} onClose={() => setHinting(false)} />}
      {latest && !draft && !pending.length && !editing && !hinting && (
        <Tools disabled={!open}>
          <ReplyTools
            session={session}
            step={latest}
            variants={variants}
            onEdit={() => setEditing(latest.id)}
            onHint={() => setHinting(true)}
          />
          {ending === null && <EndTools session={session} canUndo={!!lastMove(steps)} />}
        </Tools>
      )}
      <Unanswered
        session={session}
        status={status}
        onChangeModel={isOwner ? () => session.line.tell("model") : undefined}
      />
      {!draft && ending === null && showActions && (
        <Actions
          actions={status.actions}
          onAct={(action, choice) => session.send({ type: "act", action, choice })}
        />
      )}
      {!draft && ending !== null && (
        <Ending
          session={session}
          story={story}
          text={ending}
          onAgain={() => session.line.ask("newStory")}
        />
      )}
      {!atEnd && (
        <div className="behind">
          <IconButton icon={ArrowDown} label={t.play.latest} className="" onClick={toEnd} />
        </div>
      )}
    </Ours>
  );
}

function Speaker({ step: { speaker, portrait } }: { step: StepView }) {
  return (
    <p className="eyebrow speaker">
      {portrait && <img src={assetUrl(portrait)} alt="" />}
      {speaker}
    </p>
  );
}

/** The messages, with words that are on their way and the reply being written. */
function useListed(): Message[] {
  const { session, story } = useSession();
  const { draft, pending } = story.status;
  const { messages, variables } = useStory();
  const outbox = useStore(session.outbox);
  return useMemo(() => {
    const unsent = outbox.flatMap((input) =>
      input.type === "say" && !pending.includes(input.text)
        ? [message(input.id, "user", input.text, variables)]
        : [],
    );
    if (!draft) return [...messages, ...unsent];
    const written = message(draft.replaces ?? "draft", "assistant", draft.text, variables);
    written.status = "streaming";
    const place = messages.findIndex(({ id }) => id === draft.replaces);
    return [...(place < 0 ? [...messages, written] : messages.with(place, written)), ...unsent];
  }, [draft, messages, outbox, pending, variables]);
}

// The other notices are toasts.
const isTold = ({ style }: NoticeView) => style === "story";

/** The steps with notices that are part of the story, by the reply that they follow. */
function toldAfter(steps: StepView[]) {
  type Told = Pick<StepView, "id" | "notices">;
  const told = new Map<string, Told[]>();
  let latest: Told[] = [];
  for (const { id, kind, notices: all } of steps) {
    const spoken = kind === "turn" || kind === "greeting";
    if (spoken) told.set(id, (latest = []));
    const notices = all.filter((notice) => isTold(notice) && !(spoken && notice.early));
    if (notices.length) latest.push({ id, notices });
  }
  return told;
}
