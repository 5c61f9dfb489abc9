import { Gauge } from "lucide-react";
import { useCallback } from "react";
import type { Total } from "../protocol";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { storyApi } from "./api";
import { Awaited, Empty } from "./parts";
import { type ToolProps, edition } from "./tool";

export function Totals({ session, story }: ToolProps) {
  const load = useCallback(() => storyApi.usage(session.id), [session]);
  const { value: totals, ...rest } = useLoaded(load, edition(story));
  const words = t.tools.totals;
  if (!totals) return <Awaited {...rest} />;
  if (!totals.length) return <Empty icon={Gauge} text={words.empty} />;
  const { turn } = story.status;
  const { calls } = totals.reduce(add);
  return (
    <>
      <p className="hint">{words.about}</p>
      {turn > 0 && <p>{t.journal.callsPerTurn(t.number(Math.round((calls / turn) * 10) / 10))}</p>}
      {totals.length > 1 && <Figures total={{ ...totals.reduce(add), model: words.all }} />}
      {totals.map((total) => (
        <Figures key={total.model} total={total} />
      ))}
      {totals.some(({ estimated }) => estimated) && <p className="hint">{words.estimated}</p>}
    </>
  );
}

function add(a: Total, b: Total): Total {
  return {
    model: "",
    calls: a.calls + b.calls,
    prompt_tokens: a.prompt_tokens + b.prompt_tokens,
    cached_tokens: a.cached_tokens + b.cached_tokens,
    reply_tokens: a.reply_tokens + b.reply_tokens,
    seconds: a.seconds + b.seconds,
    estimated: a.estimated || b.estimated,
  };
}

function duration(seconds: number) {
  const words = t.tools.totals;
  const whole = Math.round(seconds);
  if (whole < 60) return words.seconds(t.number(Math.round(seconds * 10) / 10));
  const minutes = Math.floor(whole / 60);
  if (minutes < 60) return words.minutes(minutes, whole % 60);
  return words.hours(Math.floor(minutes / 60), minutes % 60);
}

function Figures({ total }: { total: Total }) {
  const words = t.tools.totals;
  const tokens = (count: number) => (total.estimated ? "≈ " : "") + t.number(count);
  const figures = [
    [words.sent, tokens(total.prompt_tokens)],
    [words.written, tokens(total.reply_tokens)],
    [words.cached, t.percent(total.cached_tokens / (total.prompt_tokens || 1))],
    [words.calls, t.number(total.calls)],
    [words.time, duration(total.seconds)],
    [words.each, duration(total.seconds / (total.calls || 1))],
  ];
  return (
    <section className="total" aria-label={total.model}>
      <h3>{total.model}</h3>
      <dl>
        {figures.map(([name, figure]) => (
          <div key={name}>
            <dt className="hint">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
