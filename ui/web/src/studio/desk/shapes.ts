/** The parts of each plan. One list gives both its form and the way that it reads. */

import type { BookOffer, Contract, Course, Plan } from "../../protocol";
import { language } from "../../text/language";
import { d, named } from "./words";

type Key = keyof typeof d.fields;
export type Values = Record<string, unknown>;

export type Field = { key: Key; required?: boolean } & (
  | { kind: "line" | "text" | "lines" | "flag" }
  | { kind: "number"; min: number; max: number }
  | { kind: "choice"; options: Record<string, string> }
  | { kind: "picks"; options: (row: number) => string[] }
  | { kind: "rows"; fields: Field[]; blank: Values }
);

const of =
  (kind: "line" | "text" | "lines" | "flag") =>
  (key: Key, required = false): Field => ({ key, kind, required });
const [line, text, lines, flag] = [of("line"), of("text"), of("lines"), of("flag")];
const choice = (key: Key, options: Record<string, string>): Field => ({
  key,
  kind: "choice",
  options,
});
const number = (key: Key, min: number, max: number): Field => ({ key, kind: "number", min, max });

function rows(key: Key, ...fields: Field[]): Field {
  const empty = (field: Field) => {
    if (field.kind === "choice") return Object.keys(field.options)[0];
    if (field.kind === "flag") return false;
    return field.kind === "line" || field.kind === "text" ? "" : [];
  };
  const blank = Object.fromEntries(fields.map((field) => [field.key, empty(field)]));
  return { key, kind: "rows", fields, blank };
}

export const ENGINE = [
  ...(["experience", "situation", "opposition", "scarcity", "failure_cost"] as const).map((key) =>
    text(key, true),
  ),
  lines("exhaustion"),
  text("question"),
  rows("cast", line("name", true), line("wants"), line("method"), line("fears"), line("boundary")),
  lines("rules"),
  rows("abilities", line("name", true), line("cost", true)),
];

export const ARC_TERMS = [text("goal", true), text("resistance"), text("cost")];
export const ARC = [
  line("title"),
  ...ARC_TERMS,
  rows("conditions", text("text", true)),
  flag("finale"),
];

export const DIRECTIONS = [rows("directions", text("text", true), choice("status", d.directions))];

const statement = () => [line("subject"), choice("relation", d.relations), line("value", true)];

export const contractFields = ({ arc }: Course): Field[] => [
  line("title", true),
  line("viewpoint", true),
  lines("cast"),
  line("place"),
  ...(["goal", "obstacle", "choice"] as const).map((key) => text(key, true)),
  rows("changes", ...statement(), flag("ends"), lines("learned_by")),
  ...(["payoff", "next_pressure", "loss"] as const).map((key) => text(key, true)),
  choice("conflict", d.conflicts),
  choice("hook", d.hooks),
  lines("introduces"),
  rows(
    "threads",
    line("title", true),
    choice("move", d.moves),
    choice("kind", d.threadKinds),
    line("payoff"),
    choice("timing", d.timings),
  ),
  { key: "meets", kind: "picks", options: () => arc?.conditions.map(({ text }) => text) ?? [] },
  flag("reveal"),
];

export const sentence = (said: { subject: string; relation: string; value: string }) =>
  [said.subject, said.relation !== "fact" && named(d.relations, said.relation), said.value]
    .filter(Boolean)
    .join(" ");

export const planFields = ({ changes }: Contract): Field[] => [
  text("idea", true),
  rows(
    "beats",
    line("actor", true),
    text("action", true),
    text("reaction"),
    lines("uses"),
    rows("relies_on", ...statement()),
    {
      key: "follows",
      kind: "picks",
      options: (row) => Array.from({ length: row }, (_, n) => d.beat(n + 1)),
    },
    { key: "makes", kind: "picks", options: () => changes.map(sentence) },
  ),
];

/** Beats name earlier beats by place, so taking one out moves those after it. */
export function withoutBeat(beats: Plan["beats"], gone: number) {
  const moved = (places: number[]) => places.flatMap((n) => (n === gone ? [] : n - +(n > gone)));
  return beats.flatMap((beat, n) => (n === gone ? [] : { ...beat, follows: moved(beat.follows) }));
}

const LANGUAGES = ["en", "ja", "zh", "ko", "es", "fr", "de", "pt", "ru"];
const languageNames = new Intl.DisplayNames(language, { type: "language" });

export const bookFields = ({ genres }: BookOffer, isNew = false): Field[] => [
  choice("genre", {
    "": d.none,
    ...Object.fromEntries(genres.map((genre) => [genre, named(d.genres, genre)])),
  }),
  choice("language", {
    ...(isNew && { "": d.begin.sameLanguage }),
    ...Object.fromEntries(LANGUAGES.map((tag) => [tag, languageNames.of(tag)!])),
  }),
  number("length", 50, 20_000),
  number("chapters", 0, 10_000),
];

export const premiseFields = (required: boolean) => [text("premise", required), line("title")];

export const steeringFields = (offer: BookOffer): Field[] => [
  text("focus"),
  text("intent"),
  flag("finish"),
  ...bookFields(offer),
  lines("banned"),
  ...premiseFields(false),
  line("author"),
  choice("kinship", d.kinships),
  number("revisions", 0, 5),
  choice("prompt_pack", {
    "": d.none,
    ...Object.fromEntries(offer.prompt_packs.map((pack) => [pack, pack])),
  }),
];
