/** What the plan was, and what the room and the reviews made of it. */

import { Check, X } from "lucide-react";
import { type ReactNode, use } from "react";
import type {
  BookDraft,
  BookReview,
  BookRoom,
  Change,
  Finding,
  Plan,
  ThreadStep,
} from "../../protocol";
import { ShowQuote } from "./quotes";
import { contractFields, sentence } from "./shapes";
import { Terms } from "./Terms";
import { d, named, timeOf } from "./words";

export function Section(props: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="desk-section" aria-label={props.title}>
      <header>
        <h3 className="eyebrow">{props.title}</h3>
        {props.tools}
      </header>
      {props.children}
    </section>
  );
}

export function Quote({ text }: { text: string }) {
  const show = use(ShowQuote);
  if (!text) return null;
  const quote = <q dir="auto">{text}</q>;
  return show ? (
    <button type="button" className="desk-quote" title={d.showQuote} onClick={() => show(text)}>
      {quote}
    </button>
  ) : (
    <p className="desk-quote">{quote}</p>
  );
}

export function Findings({ findings }: { findings: Finding[] }) {
  if (!findings.length) return null;
  const worst = (severity: string) => findings.filter((each) => each.severity === severity);
  return (
    <ul className="desk-findings">
      {[...worst("error"), ...worst("warning")].map(({ message, quote, severity, against }, n) => (
        <li key={n} data-severity={severity}>
          <p dir="auto">
            <b>{d.severities[severity]}</b> {message}
          </p>
          <Quote text={quote} />
          {against?.quote && (
            <p className="hint">
              {against.at ? d.chapter(against.at) : d.beforeBook} · <q>{against.quote}</q>
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Overrulings({ draft }: { draft: BookDraft }) {
  return draft.overruled.map(({ reason, findings, at }) => (
    <Section key={at} title={d.overruled}>
      <p dir="auto">{reason}</p>
      <p className="hint">{timeOf(at)}</p>
      <Findings findings={findings} />
    </Section>
  ));
}

export function Reviews({ review }: { review: BookReview }) {
  const { findings, proofs, dropped } = review;
  const [scores, retelling] = [Object.entries(review.scores), Object.entries(review.retelling)];
  return (
    <>
      <Section title={d.review.findings}>
        <Findings findings={findings} />
        {!findings.length && <p className="hint">{d.review.clean}</p>}
      </Section>
      {proofs.length > 0 && (
        <Section title={d.review.proofs}>
          <ul className="desk-checks">
            {proofs.map(({ claim, quote }, n) => (
              <li key={n} data-met={!!quote}>
                {quote ? <Check /> : <X />}
                <div>
                  <p dir="auto">{claim}</p>
                  {quote ? <Quote text={quote} /> : <p className="hint">{d.review.unproved}</p>}
                </div>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title={d.review.reader}>
        <p className="hint">{retelling.length ? d.review.blind : d.review.notJudged}</p>
        <dl className="desk-terms">
          {retelling.map(([asked, answer]) => (
            <div key={asked}>
              <dt>{named(d.retold, asked)}</dt>
              <dd dir="auto">{answer || d.review.couldNotTell}</dd>
            </div>
          ))}
        </dl>
      </Section>
      <Section title={d.review.scores}>
        {!scores.length && <p className="hint">{d.review.notJudged}</p>}
        <ul className="desk-scores">
          {scores.map(([scale, score]) => (
            <li key={scale}>
              <span>{named(d.scales, scale)}</span>
              <div className="track">
                <div className="fill" style={{ width: `${score}%` }} />
              </div>
              <span>{score}</span>
            </li>
          ))}
        </ul>
      </Section>
      {dropped.length > 0 && (
        <details>
          <summary>{d.review.dropped}</summary>
          {dropped.map((why, n) => (
            <p key={n} className="hint">
              {why}
            </p>
          ))}
        </details>
      )}
    </>
  );
}

export function Beats({ plan }: { plan: Plan }) {
  return (
    <>
      <p className="desk-idea" dir="auto">
        {plan.idea}
      </p>
      <ol className="desk-beats">
        {plan.beats.map(({ actor, action, reaction }, n) => (
          <li key={n} dir="auto">
            <b>{actor}</b> · {action} <span className="hint">{reaction}</span>
          </li>
        ))}
      </ol>
    </>
  );
}

export function Room({ room, onChoose }: { room: BookRoom; onChoose?: (plan: Plan) => void }) {
  return (
    <ShowQuote value={null}>
      <p className="hint">{room.full_panel ? d.room.full : d.room.lean}</p>
      {room.proposals.map(({ plan, opinions, gate }, n) => (
        <Section
          key={n}
          title={d.room.plan(n + 1)}
          tools={
            n === room.chosen ? (
              <span className="desk-tag">{d.room.chosen}</span>
            ) : (
              onChoose && (
                <button className="quiet" onClick={() => onChoose(plan)}>
                  {d.room.choose}
                </button>
              )
            )
          }
        >
          <Beats plan={plan} />
          {opinions.map(({ agent, character, stance, comment, findings }, k) => (
            <div key={k} className="desk-opinion">
              <p>
                <b>{character ? d.room.advocate(character) : named(d.agents, agent)}</b>{" "}
                <span className="desk-tag" data-tone={stance}>
                  {named(d.stances, stance)}
                </span>
              </p>
              {comment && <p dir="auto">{comment}</p>}
              <Findings findings={findings} />
            </div>
          ))}
          <div className="desk-opinion">
            <p>
              <b>{d.room.gate}</b> {!gate.length && <span className="hint">{d.room.passed}</span>}
            </p>
            <Findings findings={gate} />
          </div>
        </Section>
      ))}
    </ShowQuote>
  );
}

const TOLD = {
  changes: (change: Change) =>
    [
      change.ends ? d.noLonger(sentence(change)) : sentence(change),
      change.learned_by.length > 0 && d.learns(change.learned_by.join(d.comma)),
    ]
      .filter(Boolean)
      .join(" · "),
  threads: ({ title, move }: ThreadStep) => `${d.moves[move]} · ${title}`,
};

interface Props {
  draft: BookDraft;
  tools?: (what: "contract" | "plan") => ReactNode;
}

export function ChapterPlan({ draft: { contract, course, faults, room }, tools }: Props) {
  if (!contract) return null;
  return (
    <ShowQuote value={null}>
      <Section title={d.contract} tools={tools?.("contract")}>
        <Findings findings={faults} />
        <Terms fields={contractFields(course).slice(1)} value={contract} told={TOLD} />
      </Section>
      {room && (
        <Section title={d.fields.beats} tools={tools?.("plan")}>
          <Findings findings={room.findings} />
          <Beats plan={room.proposals[room.chosen]!.plan} />
        </Section>
      )}
    </ShowQuote>
  );
}
