import type { Order } from "../play/session";
import { isObject } from "../state/values";
import type { FlagView, JsonValue } from "../protocol";

/** An argument from a frame, which may be anything. */
export type Given = JsonValue | undefined;

function wrong(what: string, wanted: string): never {
  throw new Error(`The interface gave ${what} that is not ${wanted}.`);
}

export function text(value: Given, what: string): string {
  return typeof value === "string" ? value : wrong(what, "text");
}

export function object(value: Given, what: string): Record<string, JsonValue> {
  return value !== undefined && isObject(value) ? value : wrong(what, "an object");
}

/** A number held between 0 and `most`, or `usual` if none is given. */
export function amount(value: Given, usual: number, most: number): number {
  return typeof value === "number" ? Math.min(Math.max(value, 0), most) : usual;
}

function index(value: Given): number {
  return Number.isSafeInteger(value) ? (value as number) : wrong("an index", "a whole number");
}

/** Of the story's record, a frame may only dismiss a flag. */
function flag(change: Record<string, JsonValue>, flags: FlagView[]): string {
  const dismissed = change.do === "strike" && flags.find(({ id }) => id === change.id);
  return dismissed ? dismissed.id : wrong("a change", "the dismissal of a flag");
}

/** A command, built anew from the parts that its type has. A player could give any of them. */
export function order(value: Given, flags: FlagView[]): Order {
  const given = object(value, "a command");
  const { type } = given;
  switch (type) {
    case "say":
    case "tell":
    case "edit":
      return { type, text: text(given.text, "a message") };
    case "act":
      return { type, action: text(given.action, "an action id"), choice: given.choice ?? null };
    case "set":
      return { type, values: object(given.values, "a set of values") };
    case "revise": {
      const part = given.part === "said" ? "said" : "text";
      const step = text(given.step, "a message id");
      return { type, step, part, text: text(given.text, "a message") };
    }
    case "greet":
      return { type, index: index(given.index), fresh: given.fresh === true };
    case "swipe":
      return { type, index: index(given.index) };
    case "annotate":
      return { type, change: { do: "strike", id: flag(object(given.change, "a change"), flags) } };
    case "repair":
    case "rewind":
      return { type, step: text(given.step, "a message id") };
    case "checkpoint":
      return { type, name: [...text(given.name, "a name")].slice(0, 200).join("") };
    case "restore":
    case "forget":
      return { type, checkpoint: text(given.checkpoint, "a checkpoint id") };
    case "regenerate":
      return { type, hint: text(given.hint ?? "", "a hint") };
    case "play_on":
    case "continue":
    case "stop":
    case "retry":
    case "discard":
      return { type };
    default:
      return wrong("a command", "known");
  }
}
