import { Check, TriangleAlert } from "lucide-react";
import { useId, useState } from "react";
import type { Extract, FindSource, FindView } from "../../protocol";
import type { Verdict } from "./api";
import { kindName, n, placeOf, relationName } from "./words";

/** How much of a passage is shown on each side of the quote. */
const AROUND = 110;

interface Props {
  find: FindView;
  onDecide: (verdict: Verdict) => void;
  onCorrect: () => void;
}

export function Find({ find, onDecide, onCorrect }: Props) {
  const { extract, verdict, sources } = find;
  const { sort, subject, text, aliases, people, place } = extract;
  const said = useId();
  const details = [
    aliases.length > 0 && n.also(aliases.join(n.comma)),
    sort === "knowledge" ? n.held[extract.stance](people.join(n.comma)) : people.join(n.comma),
    place,
    subject && (sort === "knowledge" || extract.relation === "fact") && n.review.about(subject),
  ];
  const label = sort === "entity" ? kindName(extract.kind) : n.sort[sort];

  return (
    <article aria-labelledby={said}>
      <div className="notes-said">
        <p className="eyebrow">{find.corrected ? `${label} · ${n.review.byYou}` : label}</p>
        <h2 id={said} dir="auto">
          <Said extract={extract} />
        </h2>
        {sort === "entity" && text && <p dir="auto">{text}</p>}
        <p className="hint">{details.filter(Boolean).join(" · ")}</p>
        {find.clashes.map(({ check, message, others }, at) => (
          <div key={at} className="notes-clash">
            <TriangleAlert />
            <div>
              <p>{n.review.checks[check]}</p>
              <p className="hint">{message}</p>
              {others.map((other) => (
                <p key={other.id} className="hint">
                  <b>
                    <Said extract={other.extract} />
                  </b>
                  <br />
                  <q>{other.source.quote}</q> {placeOf(other.source)}
                </p>
              ))}
            </div>
          </div>
        ))}
      </div>
      <div className="notes-passages">
        <Passage source={sources[0]!} />
        {sources.length > 1 && (
          <details>
            <summary>{n.review.otherSources}</summary>
            {sources.slice(1).map((source) => (
              <Passage key={source.chunk.id} source={source} />
            ))}
          </details>
        )}
      </div>
      <div className="buttons">
        {verdict === "pending" ? (
          <button data-first aria-describedby={said} onClick={() => onDecide("confirmed")}>
            <Check />
            {n.review.confirm}
          </button>
        ) : (
          <button data-first aria-describedby={said} onClick={() => onDecide("pending")}>
            {n.review.reopen}
          </button>
        )}
        <button className="quiet" aria-describedby={said} onClick={onCorrect}>
          {n.review.correct}
        </button>
        {verdict !== "rejected" && (
          <button className="quiet" aria-describedby={said} onClick={() => onDecide("rejected")}>
            {n.review.reject}
          </button>
        )}
      </div>
    </article>
  );
}

function Said({ extract: { sort, subject, relation, text } }: { extract: Extract }) {
  if (sort === "entity") return subject;
  if (sort !== "claim" || relation === "fact") return text;
  return (
    <>
      {subject} <span className="notes-relation">{relationName(relation)}</span> {text}
    </>
  );
}

export function Passage({ source }: { source: FindSource }) {
  const [whole, setWhole] = useState(false);
  const { text } = source.chunk;
  const start = Math.max(text.indexOf(source.quote), 0);
  const end = text.includes(source.quote) ? start + source.quote.length : 0;
  const before = [...text.slice(0, start)];
  const after = [...text.slice(end)];
  const isCut = (side: string[]) => !whole && side.length > AROUND;

  return (
    <figure className="notes-passage">
      <blockquote dir="auto">
        {isCut(before) ? `…${before.slice(-AROUND).join("")}` : before.join("")}
        <mark>{text.slice(start, end)}</mark>
        {isCut(after) ? `${after.slice(0, AROUND).join("")}…` : after.join("")}
      </blockquote>
      <figcaption className="hint">
        {placeOf(source)}
        {Math.max(before.length, after.length) > AROUND && (
          <button
            type="button"
            className="quiet"
            aria-expanded={whole}
            onClick={() => setWhole(!whole)}
          >
            {n.review.whole}
          </button>
        )}
      </figcaption>
    </figure>
  );
}
