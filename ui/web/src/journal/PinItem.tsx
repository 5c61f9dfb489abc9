import { Pin } from "lucide-react";
import { MenuItem } from "../parts/Menu";
import type { Session } from "../play/session";
import type { Message } from "../play/Step";
import type { StepView } from "../protocol";
import { t } from "../text";

interface Props {
  session: Session;
  step: StepView;
  part: Message["part"];
}

/** Opens the journal with a message as a new note, to be trimmed or saved as it is. */
export function PinItem({ session, step, part }: Props) {
  function pin() {
    // The player's latest words outlast a swipe, and so must their note.
    const outlasts = part === "said" && step.id === session.story.get()?.status.variants.step;
    const key = `pin.${step.id}.${part}`;
    session.journal.set({ pin: { key, text: step[part], step: outlasts ? undefined : step.id } });
  }

  return (
    <MenuItem icon={Pin} onClick={pin}>
      {t.journal.pin}
    </MenuItem>
  );
}
