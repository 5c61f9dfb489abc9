import en from "../../text/en/graph";
import { inLanguage } from "../../text/language";

export const g = await inLanguage(en, {
  ja: () => import("../../text/ja/graph"),
  zh: () => import("../../text/zh/graph"),
});

/** A work may have names of its own, which are shown as they are written. */
export const named = (known: Record<string, string>, name: string) =>
  Object.hasOwn(known, name) ? known[name]! : name.replaceAll("_", " ");

export const kindName = (kind: string) => named(g.kinds, kind);
export const relationName = (relation: string) => named(g.relations, relation);
