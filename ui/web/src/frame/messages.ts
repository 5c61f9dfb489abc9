import { isObject } from "../state/values";
import type { Story } from "../play/story";
import type { ChangeView, JsonValue, StepView, VariableView } from "../protocol";

export type Variables = Record<string, JsonValue>;
type Pieces = StepView["pieces"];

const ONLY_VARIANT = { index: 0, count: 1 };

export interface Message {
  id: string;
  role: "user" | "assistant";
  content: string;
  status: "complete" | "streaming";
  /** Only the one that is shown has its text. */
  swipes: { content: string }[];
  activeSwipeIndex: number;
  stateSnapshot: Variables;
  stateChanges: { variableId: string; oldValue: JsonValue; newValue: JsonValue }[];
  createdAt: null;
  /** Its step, or "" for words that have no reply yet. */
  step: string;
  pieces: Pieces;
}

/** Values by id. They can be read by name too, but a name is not listed among the keys. */
export function named(values: Variables, variables: VariableView[]): Variables {
  const all = { ...values };
  for (const { id, name } of variables) {
    if (!Object.hasOwn(all, name)) Object.defineProperty(all, name, { get: () => all[id] });
  }
  return all;
}

/** A copy with one value changed, which shares all the rest. Null removes a key. */
export function withValue(
  whole: JsonValue | undefined,
  path: string[],
  value: JsonValue,
): JsonValue {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  if (Array.isArray(whole)) {
    const copy = [...whole];
    copy[Number(key)] = withValue(whole[Number(key)], rest, value);
    return copy;
  }
  const outer = whole !== undefined && isObject(whole) ? whole : {};
  const copy = { ...outer, [key]: withValue(outer[key], rest, value) };
  if (copy[key] === null) delete copy[key];
  return copy;
}

export function valuesOf(variables: VariableView[]): Variables {
  return Object.fromEntries(variables.map(({ id, value }) => [id, value]));
}

function undo(state: Variables, { variable, path, old }: ChangeView) {
  return withValue(state, [variable, ...path], old) as Variables;
}

export function message(
  id: string,
  role: Message["role"],
  content: string,
  state: Variables,
): Message {
  const variants = { swipes: [{ content }], activeSwipeIndex: 0 };
  const rest = { stateSnapshot: state, stateChanges: [], createdAt: null, step: "", pieces: null };
  return { id, role, content, status: "complete", ...variants, ...rest };
}

/** The greeting, the player's words and the replies, as they read after every revision. */
export function messagesOf({ steps, status }: Story): Message[] {
  let state = valuesOf(status.variables);
  const snapshot = () => named(state, status.variables);
  const newestFirst = status.waiting
    .map(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text))
    .map((text, n) => message(`pending-${n}`, "user", text, snapshot()))
    .reverse();

  for (const step of steps.toReversed()) {
    const spoken = step.kind === "turn" || step.kind === "greeting";
    const { text, pieces, original } = step;
    // An interface may be drawn around an empty greeting, so one is left out only if it was deleted.
    if (spoken && (text || !original?.text)) {
      const { index, count } = status.variants.step === step.id ? status.variants : ONLY_VARIANT;
      newestFirst.push({
        ...message(step.id, "assistant", text, snapshot()),
        swipes: Array.from({ length: count }, (_, n) => ({ content: n === index ? text : "" })),
        activeSwipeIndex: index,
        stateChanges: step.changes.map((change) => ({
          variableId: [change.variable, ...change.path].join("."),
          oldValue: change.old,
          newValue: change.new,
        })),
        step: step.id,
        pieces,
      });
    }
    state = step.changes.reduceRight(undo, state);
    if (spoken && step.said) {
      const words = message(`${step.id}:said`, "user", step.said, snapshot());
      newestFirst.push({ ...words, step: step.id, pieces: step.said_pieces });
    }
  }
  return newestFirst.reverse();
}
