import { useState } from "react";
import { useStore } from "../store";
import { t } from "../text";
import type { Session } from "./session";
import { TextBox } from "./TextBox";

const LONGEST_HINT = 4000;

interface Props {
  session: Session;
  /** An earlier turn, whose new reply starts a branch. With none, it is the latest reply. */
  step?: string;
  onClose: () => void;
}

/** Asks for a reply to be written again, with a wish for it if the player has one. */
export function HintBox({ session, step, onClose }: Props) {
  const [hint, setHint] = useState("");
  const open = useStore(session.link) === "open";

  function ask() {
    if (!open) return;
    const order = { type: "regenerate", step, hint: hint.trim() } as const;
    if (step) session.leave(order, t.play.branched);
    else session.send(order);
    onClose();
  }

  return (
    <div className="editor">
      <TextBox
        autoFocus
        aria-label={t.play.hint}
        placeholder={t.play.hintExample}
        enterKeyHint="go"
        maxLength={LONGEST_HINT}
        value={hint}
        onChange={(event) => setHint(event.target.value)}
        onEscape={onClose}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey) return;
          event.preventDefault();
          ask();
        }}
      />
      <p className="hint">{step ? t.play.rerollDetail : t.play.hintDetail}</p>
      <div className="buttons">
        <button className="primary" disabled={!open} onClick={ask}>
          {step ? t.play.reroll : t.play.regenerate}
        </button>
        <button className="quiet" onClick={onClose}>
          {t.cancel}
        </button>
      </div>
    </div>
  );
}
