import { type MouseEvent, createContext, useContext } from "react";
import type { ActionView, ChangeView, JsonValue } from "../protocol";

export type Act = (action: string, choice?: JsonValue) => void;

/** A value whose history is open. */
export interface Subject {
  name: string;
  color: string | null;
  /** A variable's id, and keys into it. */
  path: string[];
  tiers?: Record<string, number>;
}

/** What the displays can do. */
export interface Controls {
  /** Those on offer. */
  actions: ActionView[];
  /** The narrator is writing, so buttons wait. */
  waiting: boolean;
  act: Act;
  inspect: (subject: Subject) => void;
  /** What the latest step changed. */
  recent: ChangeView[];
}

export const ControlsContext = createContext<Controls | null>(null);

export function useControls(): Controls {
  return useContext(ControlsContext)!;
}

// After the first half of a double click, another action may be under the pointer.
export const once = (act: () => void) => (event: MouseEvent) => event.detail < 2 && act();
