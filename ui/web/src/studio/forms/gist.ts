import type { Shape } from "../../protocol";
import { variableType } from "./layouts";
import { type Held, asText, items, mapping } from "./spot";
import { f } from "./words";

const LONGEST = 160;

/** What a closed member shows of itself. */
export function gist(shape: Shape, key: string | number, value: Held) {
  const part = mapping(value);
  const options: Partial<Record<string, string>> = f.options;
  const named = (option: Held) => options[asText(option)] ?? asText(option);
  const listed = (words: Held) => items(words).map(asText).join(", ");
  const verbs: Partial<Record<string, string>> = f.verbs;
  const step = (then: Held) =>
    Object.keys(mapping(then))
      .map((key) => verbs[key])
      .find(Boolean) ?? asText(then);
  const own: Partial<Record<string, () => string[]>> = {
    "variables.ID": () => [named(variableType(part)), asText(part.start)],
    "rules.ID": () => [`${listed(part.when)} → ${items(part.then).map(step).join(", ")}`],
    "entries.ID": () => [listed(part.keywords) || asText(part.text)],
    "panels[]": () => [named(part.type)],
    "audio.tracks.ID": () => [named(part.type), asText(part.sound)],
  };
  const about = own[shape.path]?.() ?? [
    asText(part.text ?? part.label ?? part.source ?? part.description ?? part.name ?? part.if),
  ];
  const title = typeof key === "string" ? key : asText(part.name ?? part.variable ?? part.track);
  // An imported id can say nothing, where the name says much.
  const name = asText(part.name);
  if (name.toLowerCase() !== title.toLowerCase()) about.unshift(name);
  return {
    title: title || String(Number(key) + 1),
    about: [...new Set(about)].filter(Boolean).join(" · ").slice(0, LONGEST),
  };
}
