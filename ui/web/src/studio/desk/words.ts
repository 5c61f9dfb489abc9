import type { Spending } from "../../protocol";
import { t } from "../../text";
import en from "../../text/en/desk";
import { inLanguage, language } from "../../text/language";

export const d = await inLanguage(en, {
  ja: () => import("../../text/ja/desk"),
  zh: () => import("../../text/zh/desk"),
});

/** A name that has no translation, such as a user's own agent, is shown as it is. */
export const named = (words: Record<string, string>, key: string) =>
  Object.hasOwn(words, key) ? words[key]! : key.replaceAll(/[_-]/g, " ");

export const tokensOf = (spent: Spending) => spent.prompt_tokens + spent.reply_tokens;
export const spending = (spent: Spending) => d.spent(spent.calls, t.number(tokensOf(spent)));
export const lengthOf = (length: number, tag: string) =>
  d.length(t.number(length), /^(ja|zh)/.test(tag));
export const timeOf = (seconds: number) =>
  new Date(seconds * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
