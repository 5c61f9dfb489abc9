/** Between what is typed in a box and the value that it stands for. */

import type { JsonValue } from "../../protocol";

/** It cannot be read yet, as "-" on the way to a number. */
export const UNFINISHED = Symbol();
export type Read = JsonValue | undefined | typeof UNFINISHED;

export function readNumber(typed: string): Read {
  const text = typed.normalize("NFKC").replace("−", "-").trim();
  if (!text) return undefined;
  return /^[-+]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : UNFINISHED;
}

/** A percentage, which the file may hold as `30%`, `30` or `0.3`. */
export function readChance(typed: string): Read {
  const number = readNumber(typed.replace(/[%％]/, ""));
  return typeof number === "number" ? `${number}%` : number;
}

export function chanceText(value: JsonValue | undefined): string {
  if (typeof value !== "number") return typeof value === "string" ? value.replace("%", "") : "";
  return String(value > 1 ? value : Number((value * 100).toPrecision(12)));
}

/** JSON where it begins as JSON does, and otherwise words. */
export function readValue(typed: string): Read {
  if (!typed) return undefined;
  try {
    return JSON.parse(typed) as JsonValue;
  } catch {
    return /^\s*[[{]/.test(typed) ? UNFINISHED : typed;
  }
}

export function valueText(value: JsonValue | undefined): string {
  if (value === undefined) return "";
  return typeof value === "string" && readValue(value) === value ? value : JSON.stringify(value);
}
