/** What the whole book runs on: its engine, its arc, and the ways that it might end. */

import { Check, Circle, Pencil } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { Arc, BookView, Direction } from "../../protocol";
import { useTask } from "../../useTask";
import { Quote, Section } from "./Evidence";
import { Form } from "./Form";
import { Running, Stopped } from "./Running";
import { ARC, ARC_TERMS, DIRECTIONS, ENGINE, type Field } from "./shapes";
import { Terms } from "./Terms";
import { type Desk, addressOf } from "./useBook";
import { d } from "./words";

interface Props<T> {
  desk: Desk;
  title: string;
  fields: Field[];
  value: T;
  save: (value: T) => Promise<BookView>;
  children: ReactNode;
}

function Editable<T extends object>({ desk, title, fields, value, save, children }: Props<T>) {
  const [editing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function close() {
    setEditing(false);
    // The form was longer than what takes its place, which would be left out of sight.
    requestAnimationFrame(() => button.current?.focus());
  }
  const edit = (
    <button className="quiet" ref={button} onClick={() => setEditing(true)}>
      <Pencil /> {d.edit}
    </button>
  );
  return (
    <Section title={title} tools={!editing && !desk.progress.running && edit}>
      {editing ? (
        <Form
          fields={fields}
          value={value}
          onSave={(made) => desk.change(save(made)).then(close)}
          onCancel={close}
        />
      ) : (
        children
      )}
    </Section>
  );
}

function Engine({ desk }: { desk: Desk }) {
  const { engine, confirmed } = desk.book;
  return (
    engine && (
      <Editable
        desk={desk}
        title={d.engine.title}
        fields={ENGINE}
        value={engine}
        save={(made) => desk.edits.engine(made, confirmed)}
      >
        <Terms fields={ENGINE} value={engine} />
      </Editable>
    )
  );
}

/** All that there is to do until the engine is confirmed. */
export function Confirming({ desk }: { desk: Desk }) {
  const { book, edits, change, start, progress } = desk;
  const { engine, engine_faults } = book;
  const { busy, failure, run } = useTask();
  const next = () => (engine ? change(edits.engine(engine, true)) : start({ until: "engine" }));
  return (
    <article className="desk-sheet">
      <header>
        <p className="eyebrow">{d.engine.first}</p>
        <h2>{d.engine.heading}</h2>
      </header>
      <section className="desk-step" aria-label={d.nextStep}>
        {progress.running ? (
          <Running desk={desk} />
        ) : (
          <>
            <p role="status">{engine ? d.engine.drafted : d.engine.undrafted}</p>
            {engine_faults.map((fault) => (
              <p key={fault} className="hint" lang="en">
                {fault}
              </p>
            ))}
            <Stopped desk={desk} failure={failure} />
            <div className="buttons">
              <button className="primary" aria-busy={busy} onClick={() => run(next)}>
                {engine ? d.engine.confirm : d.engine.draft}
              </button>
              {engine && (
                <>
                  <button onClick={() => run(() => change(edits.redraft(), { until: "engine" }))}>
                    {d.engine.another}
                  </button>
                  <a className="button quiet" href={addressOf(book.id, "lore")}>
                    {d.engine.seeLore}
                  </a>
                </>
              )}
            </div>
          </>
        )}
      </section>
      <Engine desk={desk} />
    </article>
  );
}

export function ArcTerms({ arc }: { arc: Arc }) {
  return (
    <>
      <p className="desk-idea" dir="auto">
        {arc.title} {arc.finale && <span className="desk-tag">{d.finale}</span>}
      </p>
      <Terms fields={ARC_TERMS} value={arc} />
      <p className="hint">{d.fields.conditions}</p>
      <ul className="desk-checks">
        {arc.conditions.map(({ text, met_in, quote }, n) => (
          <li key={n} data-met={met_in === null ? undefined : true}>
            {met_in === null ? <Circle /> : <Check />}
            <div>
              <p dir="auto">{text}</p>
              {met_in !== null && <p className="hint">{d.metIn(met_in)}</p>}
              <Quote text={quote} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}

const directionOf = ({ text, status }: Direction) => (
  <>
    {text} <span className="desk-tag">{d.directions[status]}</span>
  </>
);

export function Story({ desk }: { desk: Desk }) {
  const { book, edits, start, progress } = desk;
  const { course, stage } = book.draft;
  const { arc } = course;
  const { busy, failure, run } = useTask();
  if (!book.confirmed) return <Confirming desk={desk} />;
  return (
    <div className="desk-sheet">
      {stage === "arc" && (
        <section className="desk-step" aria-label={d.nextStep}>
          {progress.running ? (
            <Running desk={desk} />
          ) : (
            <>
              <p>{d.standing.arc}</p>
              <Stopped desk={desk} failure={failure} />
              <div className="buttons">
                <button
                  className="primary"
                  aria-busy={busy}
                  onClick={() => run(() => start({ until: "arc" }))}
                >
                  {d.planArc}
                </button>
              </div>
            </>
          )}
        </section>
      )}
      {arc && (
        <>
          <Editable
            desk={desk}
            title={d.arc(arc.number)}
            fields={ARC}
            value={arc}
            save={(arc) => edits.course({ ...course, arc })}
          >
            <ArcTerms arc={arc} />
          </Editable>
          <Editable
            desk={desk}
            title={d.fields.directions}
            fields={DIRECTIONS}
            value={course}
            save={edits.course}
          >
            <p className="hint">{d.uncommitted}</p>
            <ul className="desk-items desk-directions">
              {course.directions.map((each, n) => (
                <li key={n}>{directionOf(each)}</li>
              ))}
            </ul>
          </Editable>
        </>
      )}
      <Engine desk={desk} />
    </div>
  );
}
