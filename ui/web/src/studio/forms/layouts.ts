/** What the format's shapes do not say: which keys matter most, and how each is best shown. */

import type { JsonValue, Shape } from "../../protocol";
import type { Data } from "../draft/foresee";
import { pathOf } from "./words";

const keys = (names: string) => names.split(" ");
const PANEL = keys("type variable name");
const PANELS: Partial<Record<string, string>> = {
  bar: "icon color max show_value tiers",
  text: "icon format",
  image: "source shape",
  grid: "columns slots items actions",
  relationships: "field people tiers actions",
  map: "places travel known",
  web: "html css js height",
};
const VARIABLES: Partial<Record<string, string>> = {
  number: "min max max_change",
  text: "options",
  list: "options unique",
  object: "fields",
};
const FIRST: Partial<Record<string, string>> = {
  settings: "context reply_length temperature",
  "greetings[]": "text name",
  "entries.ID": "text keywords name if",
  "books.ID": "name if keywords",
  "facts.ID": "text subject kind in held_by known_by shown",
  "secrets.ID": "text known_by if keywords",
  "variables.ID.fields.ID": "name type min max guide",
  "audio.tracks.ID": "type sound guide volume",
  "audio.playlist": "tracks shuffle",
  "audio.music[]": "track if",
  "rules.ID": "when if then else",
  "images.ID": "source guide",
  "backgrounds.ID": "source guide default",
  "captures.ID": "tag pattern hide",
  "rewrites.ID": "find replace of where",
};

export function variableType({ type, start, options, min, max }: Data): string {
  if (typeof type === "string") return type;
  if (typeof start === "object" && start) return Array.isArray(start) ? "list" : "object";
  if (options) return "text";
  if (typeof start === "number" || min !== undefined || max !== undefined) return "number";
  return typeof start === "boolean" ? "flag" : "text";
}

/** The keys that are always in view. The others wait under "More". */
export function firstKeys(shape: Shape, value: Data): string[] {
  const path = pathOf(shape);
  if (path === "panels[]") return [...PANEL, ...keys(PANELS[value.type as string] ?? "icon")];
  if (path === "variables.ID") {
    const own = VARIABLES[variableType(value)];
    return keys(["name type start", own, "guide ai player"].filter(Boolean).join(" "));
  }
  const listed = FIRST[path];
  return listed ? keys(listed) : Object.keys(shape.keys);
}

/** Another type's keys would only be noise, unless they are set. */
export function isForeign(shape: Shape, value: Data, key: string): boolean {
  const byType = { "panels[]": PANELS, "variables.ID": VARIABLES }[shape.path] ?? {};
  const shared = shape.path === "panels[]" && ["icon", "color", "actions"].includes(key);
  return (
    !shared && !(key in value) && Object.values(byType).some((own) => keys(own!).includes(key))
  );
}

const PROSE =
  /(^|\.)(text|description|guide|notify|tell|instruct|narrate|end|illustration|replace)$/;
export const isProse = (shape: Shape) => PROSE.test(shape.path);
const PLAIN =
  /^(name|author)$|\.(type|font|accent|color|start|ai|player|shown|show_value|shape|html|css|js)$|^variables\..*\.(min|max)$/;
/** Its label and control say all. The format's sentence on it is about how to write it in a file. */
export const isPlain = (shape: Shape) =>
  PLAIN.test(shape.path) && shape.path !== "entries.ID.player";
export const isCode = (shape: Shape) => /\.(html|css|js)$/.test(shape.path);

export function mediaKind(shape: Shape): "picture" | "sound" | null {
  if (shape.path.endsWith(".sound")) return "sound";
  return /^cover$|\.(source|portrait|image|faces\.ID)$/.test(shape.path) ? "picture" : null;
}

const NAMES: [RegExp, string][] = [
  [/\.book$/, "books"],
  [/^panels\[]\.(variable|max)$/, "variables"],
  [/^panels\[]\.(travel|actions\[])$/, "actions"],
  [/\.(play|stop|chain|track|playlist\.tracks\[])$/, "tracks"],
  [/_timer$/, "timers"],
  [/\.emit$/, "events"],
  [/\.(enable|disable)$/, "rules entries books variables"],
  [/\.withdraw$/, "rules"],
  [/\.(known_by|believed_by|about)\[]$/, "speakers"],
];

/** The world's own names that may stand here. */
export function namesFor(shape: Shape, names: Record<string, string[]>): string[] {
  const kinds = NAMES.find(([pattern]) => pattern.test(shape.path))?.[1];
  return [...new Set(keys(kinds ?? "").flatMap((kind) => names[kind] ?? []))];
}

const BLANKS: Partial<Record<string, JsonValue>> = {
  "variables.ID": { start: 0 },
  "rules.ID": { when: ["every turn"], then: [{ tell: "" }] },
  "panels[]": { type: "text" },
  "audio.tracks.ID": { type: "sfx", sound: "builtin:bell" },
  "invariants.ID": "true",
};

/** What a new member holds, spelt out as forms see it. */
export function blank(shape: Shape): JsonValue {
  if (shape.path in BLANKS) return BLANKS[shape.path]!;
  if (shape.kind === "part") {
    const needed = Object.entries(shape.keys).filter(([, inner]) => inner.required);
    return Object.fromEntries(needed.map(([key, inner]) => [key, blank(inner)]));
  }
  if (shape.kind === "list") return [];
  return shape.kind === "number" ? 0 : (shape.options[0] ?? "");
}
