import { useEffect, useMemo, useState } from "react";
import { Flags } from "../journal/Flags";
import { usePlace } from "../room/seat";
import { spell } from "../state/values";
import { useStore } from "../store";
import { t } from "../text";
import { focusComposer } from "./Composer";
import { Cost } from "./Cost";
import { Edges } from "./Edges";
import { Editor } from "./Editor";
import type { Follower } from "./follower";
import { HintBox } from "./HintBox";
import type { Task } from "./MessageTools";
import { Openings } from "./Openings";
import type { Session } from "./session";
import { useShortcuts } from "./shortcuts";
import { Notices, Said, Speaker, Step } from "./Step";
import { type Story, isShown, lastMove } from "./story";
import { EndTools, ReplyTools, Tools } from "./Tools";
import { useSought } from "./useSought";
import { Writing } from "./Writing";

interface Props {
  session: Session;
  story: Story;
  follower: Follower;
}

export function Transcript({ session, story, follower }: Props) {
  const { world, steps, status } = story;
  const { draft, pending, variants } = status;
  const open = useStore(session.link) === "open";
  const shown = useMemo(() => steps.filter(isShown), [steps]);
  const places = useMemo(() => shown.map(({ depth }) => depth), [shown]);
  const marked = useSought(session, follower, places, ({ depth }) => depth);
  const [task, setTask] = useState<Task | null>(null);
  const tasked = task && shown.findLast(({ id }) => id === task.step);
  if (task && !tasked) setTask(null);
  useFocusAfter(task);

  const latest = shown.findLast(({ id }) => id === variants.step);
  const hosting = usePlace(session) === "host";
  const settled = hosting && !draft && !pending.length;
  const free = settled && open && !task;
  const goesOn = settled && status.ending === null;
  const end = goesOn && <EndTools session={session} canUndo={!!lastMove(steps)} />;
  const replyIsLast = latest === shown.at(-1);
  const begin = (part: Task["part"]) => () => setTask({ step: variants.step, part });
  const narrated = free && latest?.kind === "turn";

  useShortcuts({
    stop: hosting && !!draft && (() => session.send({ type: "stop" })),
    regenerate: narrated && (() => session.send({ type: "regenerate" })),
    hint: narrated && begin("hint"),
    continue: free && goesOn && (() => session.send({ type: "continue" })),
    previous: free && (() => session.swipe(-1)),
    next: free && (() => session.swipe(1)),
    edit: free && !!latest?.text && begin("text"),
    undo: free && (() => session.undo()),
    compose: focusComposer,
  });

  // Who speaks is told with the finished reply. If it is always the same, the page need not jump.
  const [first, ...rest] = shown.filter(({ text }) => text);
  const sole = rest.every(({ speaker }) => speaker === first?.speaker) ? first : undefined;
  const writing = draft && (
    <div className="message">
      {sole && <Speaker step={sole} />}
      <Writing session={session} />
    </div>
  );

  /** What stands in or beside a step, where it is more than read. */
  function extras(step: Story["steps"][number]) {
    if (step.id === draft?.replaces) return { rewriting: writing };
    if (step === tasked && task) {
      const onClose = () => setTask(null);
      if (task.part === "hint") {
        const earlier = step === latest ? undefined : step.id;
        return { tools: <HintBox session={session} step={earlier} onClose={onClose} /> };
      }
      const isLatest = step === latest && task.part === "text" && !step.original;
      const editor = (
        <Editor
          session={session}
          text={step[task.part]}
          writing={!!draft}
          message={{ step: step.id, part: task.part, isLatest }}
          onClose={onClose}
        />
      );
      return task.part === "said" ? { resaying: editor } : { rewriting: editor };
    }
    if (step !== latest || !settled) return {};
    const tools = (
      <>
        <Tools disabled={!open || !!task}>
          <ReplyTools
            session={session}
            step={step}
            variants={variants}
            onEdit={begin("text")}
            onHint={begin("hint")}
          />
          {replyIsLast && end}
        </Tools>
        {step.usage && <Cost usage={step.usage} />}
      </>
    );
    return { tools, swipes: free };
  }

  function flagsOf(step: Story["steps"][number]) {
    const flags = status.canon.flags.filter((flag) => flag.step === step.id);
    return flags[0] && <Flags {...{ session, step, flags, free }} isLatest={step === latest} />;
  }

  /** An open editor stays, however far the reader scrolls from it. */
  function stretch(start: number, end: number) {
    return shown.filter((step, n) => (n >= start && n < end) || step === tasked);
  }

  const heading = (
    <>
      <p className="title" aria-hidden>
        {world.name}
      </p>
      {latest?.kind === "greeting" && settled && variants.count > 1 && (
        <Openings session={session} variants={variants} />
      )}
    </>
  );

  return (
    <>
      <Edges
        follower={follower}
        places={places}
        loadEarlier={steps[0]?.depth ? () => session.loadEarlier() : undefined}
        heading={heading}
      >
        {(start, end) => (
          // Steps come and go as the page scrolls, so it is `useHerald` that reads out the new ones.
          <div role="log" aria-live="off" aria-label={t.play.story}>
            {stretch(start, end).map((step) => (
              // Keyed by place and not by id, so that the focus stays on the button that swiped.
              <Step
                key={step.depth}
                session={session}
                step={step}
                marked={step.id === marked}
                // Starting another edit would throw this one away.
                onTask={task || !hosting ? undefined : setTask}
                flags={flagsOf(step)}
                {...extras(step)}
              />
            ))}
          </div>
        )}
      </Edges>
      {!replyIsLast && end && <Tools disabled={!open}>{end}</Tools>}
      <div className="step" data-step="draft">
        {status.waiting.map(({ speaker, text }, n) => (
          <Said key={n} speaker={speaker} text={text} />
        ))}
        {draft && !draft.replaces && (
          <>
            <Notices notices={draft.notices} />
            {writing}
          </>
        )}
        <Unsent session={session} story={story} />
      </div>
    </>
  );
}

function Unsent({ session, story: { status } }: { session: Session; story: Story }) {
  const note = useStore(session.link) === "open" ? undefined : t.play.unsent;
  return useStore(session.outbox).map((input) => {
    if (input.type === "say") {
      const told = session.own(status.waiting).includes(input.text);
      return !told && <Said key={input.id} text={input.text} note={note} />;
    }
    const action = status.actions.find(({ id }) => id === input.action);
    const label = action?.label ?? input.action;
    const name = action?.choice_names[action.choices?.indexOf(input.choice ?? null) ?? -1];
    const text = input.choice == null ? label : `${label}: ${name ?? spell(input.choice)}`;
    return note && <Said key={input.id} text={text} note={note} />;
  });
}

/** A box that closes takes the focus with it. On a phone, moving it would raise the keyboard. */
function useFocusAfter(task: Task | null) {
  useEffect(() => {
    if (!task) return;
    return () => {
      const lost = document.activeElement === document.body;
      if (lost && matchMedia("(hover: hover)").matches) focusComposer();
    };
  }, [task]);
}
