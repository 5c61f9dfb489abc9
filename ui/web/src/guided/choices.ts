import type { Status } from "../protocol";

/** The canon follows the line a moment later, so it may still speak of another reply. */
export function choicesOf({ canon, variants, draft, pending, unanswered, ending }: Status) {
  const waiting = !draft && !pending.length && !unanswered && ending === null;
  return waiting && canon.suggested?.step === variants.step ? canon.suggested.choices : [];
}

/** One choice takes the place of another that was left as it came. What was typed always stays. */
export function withChoice(words: string, choice: string, placed: string) {
  const typed = placed && words.endsWith(placed) ? words.slice(0, -placed.length) : words;
  return typed + (/(^|[\s。！？、，」])$/.test(typed) ? "" : " ") + choice;
}
