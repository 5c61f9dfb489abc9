import { createContext, useContext } from "react";

export interface Clue {
  name: string;
  description: string;
  from: string;
  glyph: string;
}

export interface Suspect {
  name: string;
  role: string;
  about: string;
  portrait: string;
  broken: boolean;
  quote?: string;
  lie?: string;
}

export interface Action {
  id: string;
  label: string;
  choices: string[] | null;
}

/** The variables of world.yaml that are not hidden from the player. */
interface Seen {
  clock: string;
  left: number;
  witness: string;
  suspects: Record<string, Suspect>;
  alibis: Record<string, string>;
  places: Record<string, { about: string; searched: boolean }>;
  evidence: Clue[];
  charge: string[];
}

export const TurnToStory = createContext(() => {});

/** `useStory()`, in this world's terms. */
export function useCase() {
  const { variables, actions, isStreaming, ending, executeActionAndWait } = useStory();
  const offered: Action[] = ending === null ? actions : [];
  return {
    ...(variables as Seen),
    offered,
    offer: (id: string) => offered.find((action) => action.id === id),
    busy: isStreaming as boolean,
    /** Whether the engine took it. If not, Taleloom has told the player why. */
    act: async (id: string, choice?: string): Promise<boolean> =>
      (await executeActionAndWait(id, choice)).applied,
    turnToStory: useContext(TurnToStory),
  };
}
