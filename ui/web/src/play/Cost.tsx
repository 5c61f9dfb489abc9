import type { Usage } from "../protocol";
import { t } from "../text";

const tenths = (seconds: number) => t.number(Math.ceil(seconds * 10) / 10);

/** What a reply cost, in tokens and time. */
export function Cost({ usage }: { usage: Usage }) {
  const { model, prompt_tokens, cached_tokens, reply_tokens, estimated } = usage;
  const words = t.play.cost;
  const count = (tokens: number) => `${estimated ? "≈" : ""}${t.number(tokens)}`;
  const parts = [
    words.read(count(prompt_tokens)),
    !!cached_tokens && words.cached(t.percent(Math.min(cached_tokens / prompt_tokens, 1))),
    words.written(count(reply_tokens)),
    words.seconds(tenths(usage.seconds)),
  ];
  const detail = [model, words.first(tenths(usage.first_seconds)), estimated && words.estimated];
  return (
    <p className="cost" title={detail.filter(Boolean).join("\n")}>
      {parts.filter(Boolean).join(" · ")}
    </p>
  );
}
