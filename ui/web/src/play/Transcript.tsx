import { useEffect, useState } from "react";
import { useStore } from "../store";
import { t } from "../text";
import { Editor } from "./Editor";
import type { Session } from "./session";
import { type Message, Notices, Said, Speaker, Step } from "./Step";
import { type Story, lastMove } from "./story";
import { EndTools, ReplyTools, Tools } from "./Tools";
import { spell } from "../state/values";
import { Writing } from "./Writing";

export function Transcript({ session, story }: { session: Session; story: Story }) {
  const { steps, status } = story;
  const { draft, pending, variants } = status;
  const open = useStore(session.link) === "open";
  const outbox = useStore(session.outbox);
  const [editing, setEditing] = useState<Message | null>(null);
  if (editing && !steps.some(({ id }) => id === editing.step)) setEditing(null);

  const sought = useStore(session.sought);
  useEffect(() => {
    if (sought)
      document.querySelector(`[data-step="${CSS.escape(sought.step)}"]`)?.scrollIntoView();
  }, [sought]);

  const settled = !draft && !pending.length;
  const end = settled && status.ending === null && (
    <EndTools session={session} canUndo={!!lastMove(steps)} />
  );
  const replyIsLast = steps.findLast(({ revision }) => !revision)?.id === variants.step;

  // Who speaks is told with the finished reply. If it is always the same, the page need not jump.
  const [first, ...rest] = steps.filter(({ text }) => text);
  const sole = rest.every(({ speaker }) => speaker === first?.speaker) ? first : undefined;
  const writing = draft && (
    <div className="message" aria-live="off">
      {sole && <Speaker step={sole} />}
      <Writing text={draft.text} story={story} />
    </div>
  );

  // Keyed by place and not by id, so that the focus stays on the button that swiped.
  const shown = steps.map((step) => {
    const n = step.depth;
    if (step.id === draft?.replaces) {
      return <Step key={n} step={step} rewriting={writing} />;
    }
    if (step.id === editing?.step) {
      const isLatest = step.id === variants.step && editing.part === "text" && !step.original;
      const editor = (
        <Editor
          session={session}
          text={step[editing.part]}
          writing={!!draft}
          message={{ ...editing, isLatest }}
          onClose={() => setEditing(null)}
        />
      );
      const place = editing.part === "said" ? { resaying: editor } : { rewriting: editor };
      return <Step key={n} step={step} {...place} />;
    }
    // Starting another edit would throw this one away.
    const onEdit = editing ? undefined : setEditing;
    if (step.id !== variants.step || !settled) return <Step key={n} step={step} onEdit={onEdit} />;
    const tools = (
      <Tools disabled={!open}>
        <ReplyTools
          session={session}
          step={step}
          variants={variants}
          onEdit={() => setEditing({ step: step.id, part: "text" })}
        />
        {replyIsLast && end}
      </Tools>
    );
    return <Step key={n} step={step} tools={tools} onEdit={onEdit} />;
  });

  return (
    <>
      <div role="log" aria-label={t.play.story}>
        {shown}
      </div>
      {!replyIsLast && end && <Tools disabled={!open}>{end}</Tools>}
      <div className="step" data-step="draft">
        {pending.map((text, n) => (
          <Said key={n} text={text} />
        ))}
        {draft && !draft.replaces && (
          <>
            <Notices notices={draft.notices} />
            {writing}
          </>
        )}
        {outbox.map((input) => {
          const note = open ? undefined : t.play.unsent;
          if (input.type === "say") {
            return (
              !pending.includes(input.text) && <Said key={input.id} text={input.text} note={note} />
            );
          }
          const label = status.actions.find(({ id }) => id === input.action)?.label ?? input.action;
          const text = input.choice == null ? label : `${label}: ${spell(input.choice)}`;
          return note && <Said key={input.id} text={text} note={note} />;
        })}
      </div>
    </>
  );
}
