import { Check, ChevronRight, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { copyText } from "../parts/clipboard";
import type { PromptTrace, SectionTrace } from "../protocol";
import { t } from "../text";
import { Nothing } from "./Outcomes";
import { type Run, holds, messagesOf, parted, runsOf } from "./sections";

const COPIED_MS = 2000;
const words = t.inspector.prompt;

export function Prompt({ prompt, find }: { prompt: PromptTrace | null; find: string }) {
  if (!prompt) return <Nothing text={words.none} />;
  const { sections, tokens, room, usage } = prompt;
  const runs = runsOf(sections);
  const whole = runs.reduce((sum, run) => sum + run.tokens, 0) || 1;
  const reused = Math.min(prompt.reused_tokens / whole, 1);
  const wanted = ({ text, entries }: SectionTrace) => holds([text, ...entries].join("\n"), find);
  const shown = runs.filter((run) => run.sections.some(wanted));
  return (
    <>
      <div className="totals-line">
        <p>
          <b>{words.size(t.number(tokens), t.number(room))}</b>
          <span className="hint">{prompt.model}</span>
        </p>
        <CopyButton sections={sections} />
      </div>
      <div className="shares" aria-hidden>
        {runs.map(({ key, kind, tokens }) => (
          <span
            key={key}
            data-kind={kind}
            title={`${words.kinds[kind]}: ${t.number(tokens)}`}
            style={{ flexGrow: tokens }}
          />
        ))}
      </div>
      {reused > 0 && <div className="reused-span" style={{ width: `${reused * 100}%` }} />}
      <p className="hint">
        {reused ? (
          <mark>{words.reused(t.number(prompt.reused_tokens), t.percent(reused))}</mark>
        ) : (
          words.noneReused
        )}
      </p>
      <ul className="runs">
        {shown.map((run) => (
          <Section
            key={run.key + find}
            run={run}
            listed={run.sections.filter(wanted)}
            first={!!find}
          />
        ))}
      </ul>
      {!shown.length && <Nothing find={find} />}
      <p className="hint">
        {words.estimated}{" "}
        {usage && !usage.estimated && words.counted(t.number(usage.prompt_tokens))}{" "}
        {usage?.cached_tokens != null && words.cached(t.number(usage.cached_tokens))}
      </p>
    </>
  );
}

/** `first` is whether it is unfolded at first. Folded, a long history costs nothing to draw. */
function Section({ run, listed, first }: { run: Run; listed: SectionTrace[]; first: boolean }) {
  const [open, setOpen] = useState(first);
  const { kind, sections, tokens } = run;
  const reuse = sections.every((section) => !parted(section)[1])
    ? words.whole
    : sections[0]!.reused > 0 && words.partly;
  return (
    <li>
      <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <ChevronRight />
          <i data-kind={kind} />
          <span className="name">
            {words.kinds[kind]}{" "}
            <small>{sections.flatMap(({ entries }) => entries).join(", ")}</small>
          </span>
          {reuse && <mark>{reuse}</mark>} <span className="count">{t.number(tokens)}</span>
        </summary>
        {open &&
          listed.map((section, n) => {
            const [front, rest] = parted(section);
            return (
              <div key={n} className="verbatim">
                <p className="eyebrow">
                  {section.role} · {t.number(section.tokens)}
                </p>
                <pre dir="auto">
                  {front && <mark>{front}</mark>}
                  {rest}
                </pre>
              </div>
            );
          })}
      </details>
    </li>
  );
}

function CopyButton({ sections }: { sections: SectionTrace[] }) {
  const [outcome, setOutcome] = useState<"copied" | "notCopied" | null>(null);
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(null), COPIED_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = () =>
    copyText(JSON.stringify(messagesOf(sections), null, 2)).then(
      () => setOutcome("copied"),
      () => setOutcome("notCopied"),
    );
  return (
    <button aria-live="polite" onClick={() => void copy()}>
      {outcome === "copied" ? <Check /> : <Copy />}
      {words[outcome ?? "copy"]}
    </button>
  );
}
