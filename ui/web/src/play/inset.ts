import { createContext } from "react";

/** Set where a story is played in a pane of another screen, which has the title and the way out. */
export const InsetContext = createContext<{ again: () => Promise<void> } | null>(null);
