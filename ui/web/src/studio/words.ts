import en from "../text/en/studio";
import { inLanguage } from "../text/language";

/** The words of the studio's home and editor, which the first screen does not wait for. */
export const s = await inLanguage(en, {
  ja: () => import("../text/ja/studio"),
  zh: () => import("../text/zh/studio"),
});
