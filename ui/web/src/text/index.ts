/** Every word of the interface, in the reader's language. */

import en from "./en";
import { inLanguage, language } from "./language";

const SPANS = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60 };

const words = await inLanguage(en, { ja: () => import("./ja"), zh: () => import("./zh") });
const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });

export const t = {
  ...words,
  number: (value: number) =>
    value.toLocaleString(language, { maximumSignificantDigits: 15 }).replace("-", "−"),
  percent: (share: number) => share.toLocaleString(language, { style: "percent" }),
  ago(seconds: number) {
    const span = Object.entries(SPANS).find(([, length]) => seconds >= length);
    if (!span) return words.justNow;
    return relative.format(-Math.floor(seconds / span[1]), span[0] as keyof typeof SPANS);
  },
};
