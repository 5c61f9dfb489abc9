import { useState } from "react";
import { useStore } from "../store";
import { t } from "../text";
import { Editor } from "./Editor";
import type { Session } from "./session";
import { Notices, Said, Step } from "./Step";
import { type Story, lastMove } from "./story";
import { EndTools, ReplyTools, Tools } from "./Tools";
import { spell } from "./values";
import { Writing } from "./Writing";

export function Transcript({ session, story }: { session: Session; story: Story }) {
  const { steps, status } = story;
  const { draft, pending, variants } = status;
  const open = useStore(session.link) === "open";
  const outbox = useStore(session.outbox);
  const [editing, setEditing] = useState<string | null>(null);
  if (editing && editing !== variants.step) setEditing(null);

  const settled = !draft && !pending.length;
  const end = settled && status.ending === null && (
    <EndTools session={session} canUndo={!!lastMove(steps)} />
  );
  const replyIsLast = steps.at(-1)?.id === variants.step;

  // Keyed by place and not by id, so that the focus stays on the button that swiped.
  const shown = steps.map((step, n) => {
    if (step.id === draft?.replaces) {
      return <Step key={n} step={step} rewriting={<Writing text={draft.text} story={story} />} />;
    }
    if (step.id === editing) {
      const editor = (
        <Editor
          session={session}
          text={step.text}
          writing={!!draft}
          onClose={() => setEditing(null)}
        />
      );
      return <Step key={n} step={step} rewriting={editor} />;
    }
    if (step.id !== variants.step || !settled) return <Step key={n} step={step} />;
    const tools = (
      <Tools disabled={!open}>
        <ReplyTools
          session={session}
          step={step}
          variants={variants}
          onEdit={() => setEditing(step.id)}
        />
        {replyIsLast && end}
      </Tools>
    );
    return <Step key={n} step={step} tools={tools} />;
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
            <Writing text={draft.text} story={story} />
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
