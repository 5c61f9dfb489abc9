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
  const offer = (id: string) => offered.find((action) => action.id === id);

  /** Whether the engine took it. If not, Taleloom has told the player why. */
  async function act(id: string, choice?: string): Promise<boolean> {
    const { applied } = await executeActionAndWait(id, choice);
    return applied;
  }

  /** A clue is taken up before it is shown or compared, as in plain chat. */
  async function actWith(clue: string, id: string, choice: string) {
    if (offer("put_down")) await act("put_down");
    if (await act("take", clue)) await act(id, choice);
  }

  const turnToStory = useContext(TurnToStory);
  return { ...(variables as Seen), offered, offer, act, actWith, turnToStory, busy: isStreaming };
}
