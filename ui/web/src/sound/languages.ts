/** Which language a text is in. A world may not say, and its narrator may be told to use another. */

import { weigh } from "./sentences";

/** Each script's languages, the likeliest first. The Latin ones are told apart by their words. */
const SCRIPTS = Object.entries({
  Latin: "",
  Han: "zh ja yue",
  Hangul: "ko",
  Cyrillic: "ru uk bg sr be kk mk mn",
  Arabic: "ar fa ur",
  Devanagari: "hi mr ne",
  Greek: "el",
  Hebrew: "he",
  Thai: "th",
}).map(([name, languages]) => ({
  name,
  languages: languages.split(" "),
  others: new RegExp(`[^\\p{sc=${name}}${name === "Han" ? "\\p{sc=Hira}\\p{sc=Kana}" : ""}]`, "gu"),
}));
const KANA = /[\p{sc=Hira}\p{sc=Kana}]/u;

const COMMON_WORDS = Object.entries({
  en: "the and you your of to is it with that she his her",
  es: "el los las y una del con por su es pero tus",
  fr: "le les et une des du vous est dans qui sur pas",
  de: "der die das und ein eine ist nicht mit dich sich den",
  pt: "os uma com não você em da seu sua é ao",
  it: "il che di è non per gli della nel sono ti",
}).map(([language, words]) => ({ language, words: new Set(words.split(" ")) }));

/** `ja` for `ja-JP`, and for Android's `ja_JP`. */
export function baseOf(tag: string): string {
  const base = tag.toLowerCase().split(/[-_]/)[0]!;
  return base === "cmn" ? "zh" : base;
}

/** A sentence is too short to judge alone: it shows the script, and the `whole` the language. */
export function languageOf(sentence: string, whole: string, declared: string): string {
  const base = baseOf(declared);
  const script = scriptOf(sentence) ?? scriptOf(whole);
  if (!script) return base || "en";
  if (script.name === "Latin") return latinLanguage(whole, base);
  if (script.name === "Han" && KANA.test(whole)) return "ja";
  // Japanese prose does not run long without kana.
  if (script.name === "Han" && base === "ja" && whole.replace(script.others, "").length > 20) {
    return "zh";
  }
  return script.languages.includes(base) ? base : script.languages[0]!;
}

function scriptOf(text: string) {
  return best(SCRIPTS, ({ others }) => weigh(text.replace(others, "")));
}

function latinLanguage(text: string, declared: string): string {
  const isLatin =
    /^[a-z]{2,3}$/.test(declared) && !SCRIPTS.some(({ languages }) => languages.includes(declared));
  if (isLatin && !COMMON_WORDS.some(({ language }) => language === declared)) return declared;
  const usual = isLatin ? declared : "en";
  const said = text.toLowerCase().split(/\P{L}+/u);
  // A stray foreign word or two does not change the language.
  const score = ({ language, words }: (typeof COMMON_WORDS)[number]) =>
    said.filter((word) => words.has(word)).length + (language === usual ? 2.5 : 0);
  return best(COMMON_WORDS, score)!.language;
}

/** The first of those with the highest score, if that is above nothing. */
export function best<T>(items: T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  const highest = Math.max(0, ...scores);
  return highest ? items[scores.indexOf(highest)] : undefined;
}
