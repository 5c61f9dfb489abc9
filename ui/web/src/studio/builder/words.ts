import type { BuildView } from "../../protocol";
import { t } from "../../text";
import en from "../../text/en/build";
import { inLanguage, language } from "../../text/language";

export const b = await inLanguage(en, {
  ja: () => import("../../text/ja/build"),
  zh: () => import("../../text/zh/build"),
});

/** In whatever currency the prices were given. */
export const money = (sum: number) =>
  sum.toLocaleString(
    language,
    sum > 0 && sum < 0.1
      ? { maximumSignificantDigits: 2 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 },
  );

export const score = (value: number) => t.number(Math.round(value * 10) / 10);

export function spending({ calls, tokens, cost }: Pick<BuildView, "calls" | "tokens" | "cost">) {
  const parts = [b.calls(t.number(calls)), b.tokens(t.number(tokens))];
  return [...parts, ...(cost === null ? [] : [b.cost(money(cost))])].join(" · ");
}

export function standing({ running, stage, failure }: BuildView): keyof typeof b.standing {
  if (running) return "running";
  if (stage === "done") return "done";
  return failure ? (failure.code === "cap-reached" ? "capped" : "failed") : "stopped";
}
