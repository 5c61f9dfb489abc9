import { TriangleAlert } from "lucide-react";
import { useId } from "react";
import { stepTabs } from "../parts/tabs";
import type { Trace } from "../protocol";
import { t } from "../text";
import { Directives, Entries, Rules } from "./Outcomes";
import { Prompt } from "./Prompt";
import { holds } from "./sections";

const TABS = ["prompt", "entries", "directives", "rules"] as const;
export type Tab = (typeof TABS)[number];

interface Props {
  trace: Trace;
  /** The server has filtered the entries and rules by it. */
  find: string;
  /** Another step's trace is on its way. */
  stale: boolean;
  tab: Tab;
  setTab: (tab: Tab) => void;
}

export function Findings({ trace, find, stale, tab, setTab }: Props) {
  const id = useId();
  const { prompt, entries, rules } = trace;
  const directives = trace.directives.filter(({ source }) => holds(source, find));
  const share = (some: unknown[], all: number) => `${t.number(some.length)}/${t.number(all)}`;
  const sent = entries.filter((entry) => entry.sent);
  const applied = directives.filter((directive) => directive.applied);
  const ran = rules.filter((rule) => rule.ran);
  const counts = {
    prompt: prompt ? t.number(prompt.tokens) : "–",
    entries: prompt ? share(sent, entries.length + trace.more_entries) : "–",
    directives: directives.length ? share(applied, directives.length) : "–",
    rules: share(ran, rules.length + trace.more_rules),
  };

  return (
    <>
      <div role="tablist" aria-label={t.inspector.title} onKeyDown={stepTabs}>
        {TABS.map((name) => (
          <button
            key={name}
            id={`${id}-${name}`}
            className="quiet"
            role="tab"
            aria-selected={name === tab}
            aria-controls={id}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => setTab(name)}
          >
            {t.inspector[name].title} <small>{counts[name]}</small>
          </button>
        ))}
      </div>
      <div
        key={tab}
        id={id}
        role="tabpanel"
        aria-labelledby={`${id}-${tab}`}
        aria-busy={stale}
        tabIndex={0}
      >
        {!trace.exact && (
          <p className="inexact" role="note">
            <TriangleAlert />
            {t.inspector.inexact}
          </p>
        )}
        {tab === "prompt" && <Prompt prompt={prompt} find={find} />}
        {tab === "entries" && <Entries trace={trace} find={find} />}
        {tab === "directives" && <Directives trace={{ ...trace, directives }} find={find} />}
        {tab === "rules" && <Rules trace={trace} find={find} />}
      </div>
    </>
  );
}
