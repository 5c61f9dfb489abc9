/** A rule's `when`, and a change such as `gold -= 3`, as the blanks of a sentence. */

export type Blank =
  | "count"
  | "number"
  | "paths"
  | "actions"
  | "timers"
  | "events"
  | "words"
  | "statement"
  | "condition";

/** Each is tried in this order. `_` stands for a blank. */
export const TRIGGERS = {
  starts: ["story starts"],
  everyTurn: ["every turn"],
  everyTurns: ["every _ turns", "count"],
  turn: ["turn _", "count"],
  seconds: ["every _ seconds", "count"],
  playerSays: ["player says _", "words"],
  narratorSays: ["narrator says _", "words"],
  shows: ["story shows _", "statement"],
  action: ["action _", "actions"],
  timer: ["timer _", "timers"],
  event: ["event _", "events"],
  anything: ["anything changes"],
  changes: ["_ changes", "paths"],
  drops: ["_ drops below _", "paths", "number"],
  rises: ["_ rises above _", "paths", "number"],
  condition: ["_", "condition"],
} satisfies Record<string, [string, ...Blank[]]>;
export type TriggerForm = keyof typeof TRIGGERS;

const QUOTED = /"(?:\\.|[^"\\])*"|'[^']*'|[“„][^“”]*[”“]|‘[^‘’]*’|「[^「」]*」/g;
const NAME = String.raw`([^\s"']*|".*"|'.*')`;
const PATTERNS: Partial<Record<Blank, string>> = {
  count: String.raw`(\d*)`,
  actions: NAME,
  timers: NAME,
  events: NAME,
};

export const blanksOf = (form: TriggerForm) => TRIGGERS[form].slice(1) as Blank[];

/** What fills the blanks, if the text has this form. */
export function filling(form: TriggerForm, text: string): string[] | undefined {
  const blanks = blanksOf(form);
  const pattern = TRIGGERS[form][0].replace(/_/g, () => PATTERNS[blanks.shift()!] ?? "(.*)");
  return new RegExp(`^${pattern}$`, "is").exec(text)?.slice(1);
}

export function formOf(text: string): TriggerForm {
  return (Object.keys(TRIGGERS) as TriggerForm[]).find((form) => filling(form, text))!;
}

export function sentence(form: TriggerForm, filled: string[]): string {
  const left = [...filled];
  return TRIGGERS[form][0].replace(/_/g, () => left.shift() ?? "");
}

export const quoted = (words: string) => `"${words.replace(/["\\]/g, "\\$&")}"`;

export function unquoted(text: string): string[] {
  const inner = (each: string) => each.slice(1, -1);
  const found = text.match(QUOTED) ?? [];
  return found.map((each) =>
    each[0] === '"' ? inner(each).replace(/\\(["\\])/g, "$1") : inner(each),
  );
}

export const OPERATORS = ["=", "+=", "-=", "*="];

/** The variable, the operator and the value. A variable's name may have an `=` inside quotes. */
export function changeParts(text: string): [string, string, string] {
  const found = /^((?:"[^"]*"|'[^']*'|[^="'])*?) ?([-+*]?=) ?(.*)$/s.exec(text);
  return found ? [found[1]!, found[2]!, found[3]!] : [text, "=", ""];
}
