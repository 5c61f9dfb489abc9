/** The entries, directives and rules of a step, each with what came of it and why. */

import { CircleCheck, CircleDashed, CircleX, CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import { Hint } from "../parts/Trouble";
import type { Trace } from "../protocol";
import { t } from "../text";

const ICONS = { yes: CircleCheck, no: CircleDashed, refused: CircleX, otherwise: CornerDownRight };

interface Props {
  trace: Trace;
  find: string;
}

interface Row {
  name?: string;
  code: string;
  why: string;
  changes?: string[];
}

export function Nothing({ text, find }: { text?: string; find?: string }) {
  return <p className="nothing">{find ? t.inspector.noMatch(find) : text}</p>;
}

export function Entries({ trace, find }: Props) {
  const words = t.inspector.entries;
  if (!trace.prompt) return <Nothing text={t.inspector.prompt.none} />;
  if (!trace.entries.length) return <Nothing text={words.none} find={find} />;
  const rows = (sent: boolean) =>
    trace.entries.filter((entry) => entry.sent === sent).map((it) => ({ ...it, code: it.id }));
  return (
    <>
      <Group title={words.sent} mark="yes" rows={rows(true)} />
      <Group title={words.left} mark="no" rows={rows(false)} />
      <More count={trace.more_entries} />
    </>
  );
}

export function Directives({ trace, find }: Props) {
  const words = t.inspector.directives;
  const rows = (applied: boolean) =>
    trace.directives
      .filter((it) => it.applied === applied)
      .map((it) => ({ ...it, code: it.source }));
  return (
    <>
      <Group title={words.refused} mark="refused" rows={rows(false)} />
      <Group title={words.applied} mark="yes" rows={rows(true)} />
      {!trace.directives.length && <Nothing text={words.none} find={find} />}
      {trace.raw && (
        <Part title={words.raw}>
          <div className="verbatim">
            <pre dir="auto">{trace.raw}</pre>
          </div>
        </Part>
      )}
    </>
  );
}

export function Rules({ trace, find }: Props) {
  const words = t.inspector.rules;
  const all = trace.rules.map((rule) => ({ ...rule, code: rule.id }));
  const rows = (ran: string | null, woken = true) =>
    all.filter((rule) => rule.ran === ran && (rule.verdict !== "not-woken") === woken);
  const failed = trace.refused.map(({ source, reason }) => ({ code: source, why: reason }));
  return (
    <>
      <Group title={words.failed} mark="refused" rows={failed} />
      <Group title={words.fired} mark="yes" rows={rows("then")} />
      <Group title={words.otherwise} mark="otherwise" rows={rows("else")} />
      <Group title={words.held} mark="no" rows={rows(null)} />
      <Group title={words.asleep} mark="no" rows={rows(null, false)} />
      {!all.length && <Nothing text={words.none} find={find} />}
      <More count={trace.more_rules} />
    </>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="part" role="group" aria-label={title}>
      <h3 className="eyebrow">{title}</h3>
      {children}
    </div>
  );
}

function Group({ title, mark, rows }: { title: string; mark: keyof typeof ICONS; rows: Row[] }) {
  const Icon = ICONS[mark];
  if (!rows.length) return null;
  return (
    <Part title={title}>
      <ul className={`outcomes ${mark}`}>
        {rows.map(({ name, code, why, changes }, n) => (
          <li key={n}>
            <Icon />
            <div>
              <p>
                {name && name !== code && <bdi>{name}</bdi>} <code>{code}</code>
              </p>
              <div lang="en">
                <Hint text={why} />
              </div>
              {changes?.map((change, n) => (
                <samp key={n}>{change}</samp>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </Part>
  );
}

function More({ count }: { count: number }) {
  return count > 0 && <p className="nothing">{t.inspector.more(t.number(count))}</p>;
}
