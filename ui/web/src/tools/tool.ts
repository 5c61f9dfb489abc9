import type { Session } from "../play/session";
import type { Story } from "../play/story";

export interface ToolProps {
  session: Session;
  story: Story;
  close: () => void;
  /** Closes the tool, and shows a step of the current line in the transcript. */
  read: (step: string, depth: number) => void;
}

/** Changes when a step or checkpoint comes or goes, and not while a reply streams. */
export function edition({ steps, status }: Story): string {
  return [steps.at(-1)?.id, ...status.checkpoints.map(({ id }) => id)].join(" ");
}
