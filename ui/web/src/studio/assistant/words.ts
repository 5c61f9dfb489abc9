import en from "../../text/en/assistant";
import { inLanguage } from "../../text/language";

export const a = await inLanguage(en, {
  ja: () => import("../../text/ja/assistant"),
  zh: () => import("../../text/zh/assistant"),
});
