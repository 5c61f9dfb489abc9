/** What can be written at a spot: by the format's schema, and by the world's own names. */

import type { Completion } from "@codemirror/autocomplete";
import type { At } from "../draft/foresee";
import type { Spot } from "./spot";

export interface Schema {
  type?: string[];
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  items?: Schema;
  anyOf?: Schema[];
  enum?: (string | number)[];
  examples?: string[];
}

type Names = Record<string, string[] | undefined>;

/** The options take the place of `word`, which ends at the cursor. */
export interface Offers {
  word: string;
  options: Completion[];
}

const words = (text: string) => text.split(/,\s+/);
const TRIGGERS = words(`story starts, every turn, every 5 turns, every 30 seconds, turn 1,
  anything changes, player says "", narrator says "", story shows "", action , timer , event `);
const WATCHES = words("changes, drops below , rises above ");
const OPERATORS = words("and, or, not, in, true, false, turn, greeting, choice, event");
const FUNCTIONS = words(`min, max, sum, abs, floor, ceil, clamp, pow, number, round, len, last,
  exists, has, mentions, if, roll, pick, draw, random`);
const MACROS = words(`user, char, persona, turn, time, date, weekday, lastMessage, random::, pick::,
  cycle::, roll::, entry::, getvar::, setvar::, if , else, /if, newline, trim`);

const SWITCHED = ["rules", "entries", "books", "variables"];
const FILES = ["images", "media"];
/** The kinds of name that each key's value may be. */
const NAMED = new Map(
  Object.entries({
    play: ["tracks"],
    stop: ["tracks"],
    track: ["tracks"],
    tracks: ["tracks"],
    chain: ["tracks"],
    sound: ["media"],
    source: ["media"],
    cover: ["media"],
    assets: ["media"],
    image: FILES,
    portrait: FILES,
    book: ["books"],
    enable: SWITCHED,
    disable: SWITCHED,
    start_timer: ["timers"],
    cancel_timer: ["timers"],
    pause_timer: ["timers"],
    resume_timer: ["timers"],
    emit: ["events"],
    action: ["actions"],
    actions: ["actions"],
    travel: ["actions"],
    variable: ["variables"],
    delete: ["paths"],
    fired: ["rules"],
    sounds: ["tracks"],
    playing: ["tracks"],
  }),
);
const EXPRESSIONS = ["if", "when", "then", "else", "formula", "choose", "until"];

const plain = (labels: (string | number)[], type = "keyword"): Completion[] =>
  labels.map((label) => ({ label: String(label), type }));

const forms = (schema: Schema): Schema[] => [schema, ...(schema.anyOf ?? []).flatMap(forms)];

function schemasAt(root: Schema, at: At): Schema[] {
  const into = ({ items, properties, additionalProperties }: Schema, key: string | number) => {
    if (typeof key === "number") return items;
    return properties && Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
  };
  return at.reduce<Schema[]>(
    (schemas, key) => schemas.flatMap((schema) => into(schema, key) || []).flatMap(forms),
    forms(root),
  );
}

/** A playtest has no `schema`, and is offered only names. */
export function offersAt({ at, expects, typed }: Spot, names: Names, schema: Schema = {}): Offers {
  const named = (...kinds: string[]) =>
    plain(
      kinds.flatMap((kind) => names[kind] ?? []),
      "variable",
    );
  const offer = (word: string, ...lists: Completion[][]) => ({
    word,
    options: [...new Map(lists.flat().map((option) => [option.label, option])).values()],
  });

  const macro = /\{\{(entry::|if )?([^{}\s:]*)$/.exec(typed);
  if (macro?.[1]) return offer(macro[2]!, named(macro[1] === "if " ? "paths" : "entries"));
  if (macro) return offer(macro[2]!, named("paths"), plain(MACROS));
  if (expects === "prose") return offer("");

  const schemas = schemasAt(schema, at);
  const key = String(at.findLast((each) => typeof each === "string"));
  const word = /[\p{L}\p{N}_.]*$/u.exec(typed)![0];
  const keys: Completion[] = [];
  if (expects !== "value" && typed === word) {
    for (const [label, { description }] of schemas.flatMap((it) =>
      Object.entries(it.properties ?? {}),
    )) {
      keys.push({ label, apply: `${label}: `, info: description, type: "property" });
    }
    if (at[0] !== "variables" && ["start", "state", "set", "force"].includes(key)) {
      keys.push(...named("variables").map((name) => ({ ...name, apply: `${name.label}: ` })));
    }
  }
  if (expects === "key") return offer(word, keys);

  // An entry or a variable may itself be called `if` or `play`.
  const isId = schemasAt(schema, at.slice(0, -1)).some((it) => it.additionalProperties);
  if (isId ? at[0] === "invariants" : EXPRESSIONS.includes(key)) {
    const before = typed.slice(0, typed.length - word.length).trim();
    if (before.split('"').length % 2 === 0) return offer("");
    const functions = FUNCTIONS.map((label) => ({ label, apply: `${label}(`, type: "function" }));
    if (key === "when") {
      if (!before) return offer(word, plain(TRIGGERS), named("paths"));
      if (["action", "timer", "event"].includes(before)) return offer(word, named(`${before}s`));
      if (names.paths?.includes(before)) return offer(word, plain(WATCHES));
      if (/^(story|every|player|narrator|anything)\b/.test(before)) {
        return offer(typed, plain(TRIGGERS));
      }
    }
    const changes = !before && (key === "then" || key === "else");
    return offer(word, named("paths"), changes ? keys : [...functions, ...plain(OPERATORS)]);
  }

  const isFlag = schemas.some(({ type }) => type?.[0] === "boolean");
  return offer(
    typed.replace(/^["']/, ""),
    keys,
    plain(schemas.flatMap((it) => it.enum ?? it.examples ?? [])),
    plain(isFlag ? ["true", "false"] : []),
    isId ? [] : named(...(NAMED.get(key) ?? [])),
  );
}
