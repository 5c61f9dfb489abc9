import type { Failure, FindSource } from "../../protocol";
import en from "../../text/en/notes";
import { inLanguage } from "../../text/language";

export const n = await inLanguage(en, {
  ja: () => import("../../text/ja/notes"),
  zh: () => import("../../text/zh/notes"),
});

/** A work's own kinds and aspects have no translation, and may be called `constructor`. */
const own = (words: Record<string, string>, key: string) =>
  Object.hasOwn(words, key) ? words[key] : undefined;

export const kindName = (kind: string) => own(n.kindNames, kind) ?? kind;
export const relationName = (name: string) => own(n.relations, name) ?? name.replaceAll("_", " ");
export const fileTrouble = ({ code, message }: Failure) => own(n.fileTroubles, code) ?? message;

export function placeOf({ source, chunk }: Pick<FindSource, "source" | "chunk">) {
  const at = chunk.page ? n.page(chunk.page) : n.line(chunk.line ?? 1);
  return [source, ...chunk.headings.slice(-1), at].join(" · ");
}
