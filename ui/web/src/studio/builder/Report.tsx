import type { BuildReport } from "../../protocol";
import { t } from "../../text";
import { Share, checkName } from "./Review";
import { b, score } from "./words";

const FEW_NOTES = 8;

export function Report({ report }: { report: BuildReport }) {
  const r = b.report;
  const { tasks, accepted, skipped, kept, rounds, notes } = report;
  const { context_tokens: sent, everything_tokens: everything } = report;
  if (!rounds.length && !notes.length) return <p className="build-empty hint">{r.empty}</p>;
  const counts = [
    [r.planned, tasks],
    [r.accepted, accepted],
    [r.skipped, skipped],
    [r.kept, kept],
  ] as const;
  const listed = (notes: string[]) => (
    <ul className="build-notes" lang="en">
      {notes.map((note) => (
        <li key={note}>{note}</li>
      ))}
    </ul>
  );

  return (
    <div className="build-report">
      <dl className="build-counts">
        {counts.map(([label, count]) => (
          <div key={label}>
            <dt className="hint">{label}</dt>
            <dd>{count === null ? "—" : t.number(count)}</dd>
          </div>
        ))}
      </dl>
      <section>
        <h2>{r.rounds}</h2>
        <p className="hint">{r.roundsHelp}</p>
        <table>
          <thead>
            <tr>
              {r.columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rounds.map(({ round, tried, passed, mean_score }) => (
              <tr key={round}>
                <th scope="row">{round}</th>
                <td>{t.number(tried)}</td>
                <td>
                  <Share of={passed / tried} /> {t.percent(passed / tried)}
                </td>
                <td>{mean_score === null ? "—" : score(mean_score)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <section>
        <h2>{r.context}</h2>
        <p className="hint">{r.contextHelp}</p>
        <table>
          <tbody>
            {(
              [
                [r.sent, sent],
                [r.everything, everything],
              ] as const
            ).map(([label, tokens]) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>
                  <Share of={tokens / Math.max(sent, everything, 1)} /> {t.number(tokens)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <Caught title={r.conflicts} counts={report.conflicts} report={report} />
      <Caught title={r.rejections} counts={report.rejections} report={report} />
      {notes.length > 0 && (
        <section className="whole">
          <h2>{r.notes}</h2>
          {listed(notes.slice(0, FEW_NOTES))}
          {notes.length > FEW_NOTES && (
            <details>
              <summary>{r.more(notes.length - FEW_NOTES)}</summary>
              {listed(notes.slice(FEW_NOTES))}
            </details>
          )}
        </section>
      )}
    </div>
  );
}

function Caught(props: { title: string; counts: Record<string, number>; report: BuildReport }) {
  const rows = Object.entries(props.counts).sort(([, a], [, b]) => b - a);
  return (
    <section>
      <h2>{props.title}</h2>
      {!rows.length && <p className="hint">{b.report.none}</p>}
      {rows.map(([check, count], n) => (
        <details key={check} open={!n}>
          <summary>
            {checkName(check)} <span className="hint">× {t.number(count)}</span>
          </summary>
          <ul className="build-notes">
            {props.report.examples[check]?.map(({ concept, message }, n) => (
              <li key={n}>
                {!message.includes(concept) && <strong>{concept}: </strong>}
                {message}
              </li>
            ))}
          </ul>
        </details>
      ))}
    </section>
  );
}
