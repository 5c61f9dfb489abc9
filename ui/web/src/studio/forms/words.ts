import en from "../../text/en/forms";
import { inLanguage } from "../../text/language";
import type { Shape } from "../../protocol";

export const f = await inLanguage(en, {
  ja: () => import("../../text/ja/forms"),
  zh: () => import("../../text/zh/forms"),
});

/** A path without the rule's branch, since `else` holds what `then` does. */
export const pathOf = (shape: Shape) => shape.path.replace(".else[]", ".then[]");

export function hintOf({ path }: Shape): string | undefined {
  const hints: Partial<Record<string, string>> = f.hints;
  const like = path.replace(".fields.ID.", ".").replace(/^backgrounds\./, "images.");
  return hints[like] ?? hints[/\.ID\.(enabled|whole_words)$/.exec(path)?.[1] ?? ""];
}

/** A rare key goes by its name in the file, which is how the docs speak of it. */
export function labelOf(shape: Shape): string {
  const key = shape.path.split(".").at(-1)!;
  const labels: Partial<Record<string, string>> = f.labels;
  const spelt = key.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  return labels[pathOf(shape)] ?? labels[key] ?? spelt;
}
