import type { BookThread } from "../../protocol";
import { Section } from "./Evidence";
import { d } from "./words";

export function ThreadList({ threads }: { threads: BookThread[] }) {
  return (
    <ul className="desk-list">
      {threads.map(({ title, status, payoff, timing, planted_in, advanced_in, paid_off_in }, n) => (
        <li key={n}>
          <p className="desk-idea" dir="auto">
            {title}{" "}
            <span className="desk-tag" data-tone={status}>
              {d.threads.status[status]}
            </span>
          </p>
          {payoff && <p dir="auto">{payoff}</p>}
          <p className="hint">
            {[
              planted_in ? d.threads.planted(planted_in) : d.beforeBook,
              paid_off_in === null && advanced_in > planted_in && d.threads.moved(advanced_in),
              paid_off_in === null ? d.timings[timing] : d.threads.paid(paid_off_in),
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </li>
      ))}
    </ul>
  );
}

export function Threads({ threads }: { threads: BookThread[] }) {
  const groupOf = ({ status, kind }: BookThread) =>
    status === "overdue" || status === "paid_off" ? status : kind;
  return (
    <div className="desk-sheet">
      {!threads.length && <p className="desk-empty">{d.threads.empty}</p>}
      {(["overdue", "thread", "question", "paid_off"] as const).map((group) => {
        const own = threads.filter((each) => groupOf(each) === group);
        return (
          own.length > 0 && (
            <Section key={group} title={d.threads[group]}>
              <ThreadList threads={own} />
            </Section>
          )
        );
      })}
    </div>
  );
}
