import { useRef } from "react";
import { focusComposer } from "../play/Composer";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { useStore } from "../store";
import { t } from "../text";
import { choicesOf, withChoice } from "./choices";

/** Their room is kept while there are none, so that their coming moves nothing. */
export function Suggestions({ session, story }: { session: Session; story: Story }) {
  const { status, world } = story;
  const sending = useStore(session.outbox).length > 0;
  const placed = useRef({ step: "", choice: "" });
  if (!status.canon.suggests || (status.ending !== null && !status.draft)) return null;
  const choices = sending ? [] : choicesOf(status);
  const { step } = status.variants;

  function place(choice: string, byKey: boolean) {
    const last = placed.current.step === step ? placed.current.choice : "";
    session.words.set(withChoice(session.words.get(), choice, last));
    placed.current = { step, choice };
    // On a phone it would raise the keyboard, over words that may only need sending.
    if (byKey || matchMedia("(hover: hover)").matches) focusComposer();
  }

  return (
    <div key={step} className="suggestions" role="group" aria-label={t.guided.suggestions}>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          title={choice}
          onClick={({ detail }) => place(choice, !detail)}
        >
          <span dir="auto" lang={world.language || undefined}>
            {choice}
          </span>
        </button>
      ))}
      {!choices.length &&
        !status.draft &&
        status.canon.working === "suggester" &&
        [0, 1, 2, 3].map((n) => <span key={n} className="awaited" />)}
    </div>
  );
}
