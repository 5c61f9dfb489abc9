/** The chapter in hand. */

import { Pencil } from "lucide-react";
import { useCallback, useState } from "react";
import { Trouble } from "../../parts/Trouble";
import type { BookView } from "../../protocol";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { useTask } from "../../useTask";
import { ChapterText, paragraphsOf } from "./ChapterText";
import { Section } from "./Evidence";
import { Form } from "./Form";
import { NextStep } from "./NextStep";
import { Exports } from "./Record";
import { contractFields, planFields } from "./shapes";
import { Sheet } from "./Sheet";
import { ArcTerms } from "./Story";
import { ThreadList } from "./Threads";
import { type Desk, addressOf } from "./useBook";
import { d, lengthOf } from "./words";

const LAST_PARAGRAPHS = 3;

/** Typed words outlive a look at the lore, or a reload. */
const unsavedKey = ({ id, draft }: BookView) => `taleloom.unsaved.${id}.${draft.parent}`;

export function Writing({ desk }: { desk: Desk }) {
  const { book, contents, edits, change, progress } = desk;
  const { draft } = book;
  const { contract, room, course } = draft;
  const [editing, setEditing] = useState<"text" | "contract" | "plan" | false>(
    () => !!room && sessionStorage.getItem(unsavedKey(book)) !== null && "text",
  );
  const task = useTask();
  function close() {
    setEditing(false);
    // The next step is at the top, and a form ends far below it.
    scrollTo(0, 0);
  }
  const save = (made: Promise<BookView>) => change(made).then(close);
  const idle = !progress.running && !editing;
  const raised = contents.threads.filter(({ status }) => status === "overdue");

  if (book.complete) {
    const length = contents.chapters.reduce((sum, each) => sum + each.length, 0);
    return (
      <article className="desk-sheet">
        <header>
          <p className="eyebrow">
            {d.chapters(contents.chapters.length)} · {lengthOf(length, book.steering.language)}
          </p>
          <h2>{d.complete}</h2>
        </header>
        <Exports desk={desk} />
        <LeftOff desk={desk} />
      </article>
    );
  }
  const editors = {
    text: <TextEditor desk={desk} onClose={close} />,
    contract: contract && (
      <Form
        fields={contractFields(course)}
        value={contract}
        onSave={(made) => save(edits.contract(made))}
        onCancel={close}
      />
    ),
    plan: contract && room && (
      <Form
        fields={planFields(contract)}
        value={room.proposals[room.chosen]!.plan}
        onSave={(made) => save(edits.plan(made))}
        onCancel={close}
      >
        {draft.versions.length > 0 && <p className="hint">{d.beatsRewrite}</p>}
      </Form>
    ),
  };
  return (
    <Sheet
      desk={desk}
      draft={draft}
      above={!editing && <NextStep desk={desk} task={task} onEdit={setEditing} />}
      instead={editing ? editors[editing] : !contract && draft.parent && <LeftOff desk={desk} />}
      margin={
        <>
          {raised.length > 0 && (
            <Section title={d.threads.overdue}>
              <ThreadList threads={raised} />
            </Section>
          )}
          {course.arc && (
            <Section title={d.arc(course.arc.number)}>
              <ArcTerms arc={course.arc} />
            </Section>
          )}
        </>
      }
      tools={(what) =>
        idle && (
          <button className="quiet" aria-label={d.editing[what]} onClick={() => setEditing(what)}>
            <Pencil /> {d.edit}
          </button>
        )
      }
      onKeep={idle ? (index) => task.run(() => change(edits.keep(index))) : undefined}
      onChoose={idle ? (plan) => task.run(() => change(edits.plan(plan))) : undefined}
    />
  );
}

function LeftOff({ desk: { api, book } }: { desk: Desk }) {
  const { parent } = book.draft;
  const { value, failure } = useLoaded(useCallback(() => api.chapter(parent), [api, parent]));
  if (!value) return failure && <Trouble failure={failure} />;
  const paragraphs = paragraphsOf(value.versions[value.kept]!.text).slice(-LAST_PARAGRAPHS);
  return (
    <Section
      title={d.leftOff(value.number)}
      tools={
        <a className="button quiet" href={addressOf(book.id, "write", parent)}>
          {d.read}
        </a>
      }
    >
      <ChapterText text={paragraphs.join("\n\n")} language={book.steering.language} />
    </Section>
  );
}

function TextEditor({ desk, onClose }: { desk: Desk; onClose: () => void }) {
  const { book, edits, change } = desk;
  const key = unsavedKey(book);
  const [text, setText] = useState(
    () => sessionStorage.getItem(key) ?? book.draft.versions[book.draft.kept]?.text ?? "",
  );
  const { busy, failure, run } = useTask();
  function close() {
    sessionStorage.removeItem(key);
    onClose();
  }
  const save = () => change(edits.text(text), { until: "ready" }).then(close);
  return (
    <div className="desk-form">
      <textarea
        className="desk-text"
        aria-label={d.editing.text}
        lang={book.steering.language}
        dir="auto"
        autoFocus
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          sessionStorage.setItem(key, target.value);
        }}
      />
      <footer>
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          <button className="primary" aria-busy={busy} onClick={() => run(save)}>
            {d.saveAndReview}
          </button>
          <button onClick={close}>{t.cancel}</button>
        </div>
      </footer>
    </div>
  );
}
