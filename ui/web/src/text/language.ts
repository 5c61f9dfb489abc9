import { remembered } from "../store";

/** Each in its own words. */
export const LANGUAGES = { en: "English", ja: "日本語", zh: "简体中文" };
export type Language = keyof typeof LANGUAGES;

/** Null follows the browser. A change takes effect when the page is loaded again. */
export const chosenLanguage = remembered<Language | null>("language", null);

// A world's frame has no storage, and is told in its address.
const wishes = [
  new URLSearchParams(globalThis.location?.search).get("language"),
  chosenLanguage.get(),
  ...(globalThis.navigator?.languages ?? []),
];

export const language =
  wishes
    .map((tag) => String(tag).split("-")[0]!)
    .find((code): code is Language => Object.hasOwn(LANGUAGES, code)) ?? "en";

type Translations<T> = Record<Exclude<Language, "en">, () => Promise<{ default: NoInfer<T> }>>;

/** A set of words in the reader's language. A screen that loads lazily can bring its own. */
export async function inLanguage<T>(en: T, others: Translations<T>): Promise<T> {
  return language === "en" ? en : (await others[language]()).default;
}
