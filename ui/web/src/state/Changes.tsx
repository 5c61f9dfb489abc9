import type { CauseView, ChangeView } from "../protocol";
import { t } from "../text";
import { type Difference, differences, named } from "./values";
import "./changes.css";

export function causeOf({ kind, name }: CauseView): string {
  if (!name) return t.state.causes[kind];
  return kind === "rule" ? t.state.rule(name) : name;
}

export function Differences({ found }: { found: Difference[] }) {
  return found.map(({ label, from, to }, n) => (
    <span key={n} className="difference">
      {label} {from} <b>{to}</b>{" "}
    </span>
  ));
}

/** What a step changed, gathered by cause. */
export function Changes({ changes }: { changes: ChangeView[] }) {
  const byCause = new Map<string, Difference[]>();
  for (const change of changes.filter(({ listed }) => listed)) {
    const cause = change.causes.map(causeOf).join(" + ");
    const { label, names } = change;
    const told = { label, old: named(change.old, names), new: named(change.new, names) };
    const found = [...(byCause.get(cause) ?? []), ...differences(told)];
    if (found.length) byCause.set(cause, found);
  }
  if (!byCause.size) return null;
  return (
    <ul className="changes" aria-label={t.state.changes}>
      {[...byCause].map(([cause, found]) => (
        <li key={cause}>
          <Differences found={found} />
          <span className="cause">{cause}</span>
        </li>
      ))}
    </ul>
  );
}
