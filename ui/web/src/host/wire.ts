/** All that passes between the page and a world's sandboxed frame. */

import type { Input, Link } from "../play/session";
import type { Story } from "../play/story";
import type { PanelView, RoomView, StepView } from "../protocol";

/** What a world may keep in the browser, in characters of JSON. */
export const STORAGE_LIMIT = 500_000;

/** The first message, which carries the port that all the others use. */
export interface Start {
  id: string;
  /** The panel to show, or null for the world's interface. */
  panel: PanelView | null;
  /** What the frame's `localStorage` holds. */
  local: [string, string][];
  view: View;
}

/** The player's view of one story. After the first, it holds only what has changed. */
export interface View {
  story?: Partial<Story>;
  /** The story keeps this many steps, and gains these. */
  steps?: { keep: number; added: StepView[] };
  link?: Link;
  outbox?: Input[];
  words?: string;
  room?: (RoomView & { at: number }) | null;
  /** Only the owner can change the model. */
  isOwner?: boolean;
  dark?: boolean;
  levels?: { bgm: number; sfx: number };
}

export type ToFrame =
  | { type: "view"; view: View }
  | { type: "answer"; number: number; value?: unknown; error?: string }
  | { type: "ended"; track: string }
  | { type: "ping" };

/** The frame sends this as JSON text. Nothing in it can be trusted. */
export interface Request {
  number: number;
  name: string;
  args: unknown[];
}
