/** A record as one line, which opens to show its evidence and what can be done with it. */

import { Check, Pencil, RotateCcw, Strikethrough, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { BeliefView, Citation, EventView, FactView, ThreadView, TruthView } from "../protocol";
import { t } from "../text";
import { useDesk } from "./desk";
import { TextForm } from "./Form";
import { sentence } from "./pages";

const words = t.journal;
const PAGE = 40;

export const turnName = (turn: number) => (turn ? t.tools.turn(turn) : t.tools.greeting);

export function TurnLink({ source, text }: { source: Citation | null; text?: string }) {
  const { read } = useDesk();
  if (!source) return null;
  const name = turnName(source.turn);
  return (
    <button className="quiet turn-link" title={words.goTo(name)} onClick={() => read(source)}>
      {text ?? name}
    </button>
  );
}

/** The beginning of a list that may be very long. */
export function Some<T>({ of, children }: { of: T[]; children: (each: T) => ReactNode }) {
  const [count, setCount] = useState(PAGE);
  if (!of.length) return null;
  return (
    <ul className="journal-list">
      {of.slice(0, count).map(children)}
      {of.length > count && (
        <li>
          <button className="quiet" onClick={() => setCount(count * 3)}>
            {words.more(t.number(of.length - count))}
          </button>
        </li>
      )}
    </ul>
  );
}

export function Tags({ of }: { of: (string | false | null)[] }) {
  return of.filter(Boolean).map((tag, n) => (
    <span key={n} className="journal-tag">
      {" "}
      <small>{tag}</small>
    </span>
  ));
}

interface Props {
  record: FactView | EventView | ThreadView;
  /** The words that can be reworded. */
  text: string;
  children: ReactNode;
  details?: ReactNode;
  actions?: ReactNode;
}

function Line({ record: { id, source, correction }, text, children, details, actions }: Props) {
  const { editing, edit, change, language } = useDesk();
  const [open, setOpen] = useState(false);

  function toggle() {
    if (editing === id) edit(null);
    setOpen(!open);
  }

  return (
    <li className="journal-line">
      <button className="quiet words" aria-expanded={open} onClick={toggle}>
        <span dir="auto" lang={language}>
          {children}
          <Tags of={[correction && words.corrected]} />
        </span>
      </button>
      <TurnLink source={source} />
      {open && (
        <div className="evidence">
          {source?.quote && (
            <blockquote dir="auto" lang={language}>
              {source.quote}
            </blockquote>
          )}
          {!source && <p className="hint">{words.fromWorld}</p>}
          {details}
          {editing === id && (
            <TextForm
              label={words.fields.text}
              text={text}
              rows={2}
              change={(text) => ({ do: "reword", id, text })}
            />
          )}
          <div className="doings" hidden={editing === id}>
            {actions}
            <button className="quiet" onClick={() => edit(id)}>
              <Pencil />
              {words.reword}
            </button>
            <button className="quiet" onClick={() => change({ do: "strike", id })}>
              <Strikethrough />
              {words.strike}
            </button>
            {correction && (
              <button className="quiet" onClick={() => change({ do: "withdraw", id: correction })}>
                <Undo2 />
                {words.undo}
              </button>
            )}
          </div>
        </div>
      )}
    </li>
  );
}

function Aside({ label, source, text }: { label: string; source: Citation | null; text?: string }) {
  return (
    <p className="hint aside">
      <span>{text ? words.about(label, text) : label}</span>
      <TurnLink source={source} />
    </p>
  );
}

interface FactProps {
  fact: FactView | TruthView | BeliefView;
  /** It stands apart from its subject's entry. */
  named?: boolean;
}

export function FactLine({ fact, named }: FactProps) {
  const { facts } = useDesk();
  const { behind } = words;
  const earlier = fact.replaced.flatMap((id) => facts.get(id) ?? []);
  const details = (
    <>
      {fact.own && <p className="hint">{words.own}</p>}
      {earlier.map((old) => (
        <Aside key={old.id} label={words.before} text={sentence(old)} source={old.source} />
      ))}
      {fact.until && <Aside label={words.until} source={fact.until} />}
    </>
  );
  return (
    <Line record={fact} text={fact.value} details={details}>
      {fact.heard && !("holder" in fact) && (
        <i>{fact.told_by ? words.says(fact.told_by) : words.rumour}</i>
      )}
      <span className={fact.until ? "over" : undefined}>{sentence(fact, named)}</span>
      {"shown" in fact && (
        <Tags of={[!fact.shown && behind.hidden, fact.secret && behind.secret(fact.secret)]} />
      )}
      {"holder" in fact && (
        <Tags of={[fact.told_by && behind.toldBy(fact.told_by), fact.lie && behind.lie]} />
      )}
    </Line>
  );
}

export function EventLine({ event }: { event: EventView }) {
  const cast = [words.list(event.actors), event.place].filter(Boolean).join(" · ");
  return (
    <Line record={event} text={event.summary} details={cast && <p className="hint">{cast}</p>}>
      {event.summary}
    </Line>
  );
}

export function ThreadLine({ thread }: { thread: ThreadView }) {
  const { change } = useDesk();
  const { id, title, source, advanced, closed } = thread;
  const moved = advanced && advanced.depth !== source?.depth;
  const action = (
    <button className="quiet" onClick={() => change({ do: "move_thread", id, closed: !closed })}>
      {closed ? <RotateCcw /> : <Check />}
      {closed ? words.openThread : words.closeThread}
    </button>
  );
  return (
    <Line
      record={thread}
      text={title}
      details={moved && <Aside label={words.lastMoved} text={advanced.quote} source={advanced} />}
      actions={action}
    >
      <span className={closed ? "over" : undefined}>{title}</span>
    </Line>
  );
}
