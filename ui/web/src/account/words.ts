import en from "../text/en/account";
import { inLanguage, language } from "../text/language";

export const a = await inLanguage(en, {
  ja: () => import("../text/ja/account"),
  zh: () => import("../text/zh/account"),
});

export function dayOf(seconds: number) {
  return new Date(seconds * 1000).toLocaleDateString(language, { month: "long", day: "numeric" });
}
