import type { Variants } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";
import type { Session } from "./session";

/** A greeting may fill the screen, so the choice of one stands above it. */
export function Openings({ session, variants }: { session: Session; variants: Variants }) {
  const open = useStore(session.link) === "open";
  return (
    <fieldset className="openings" aria-label={t.play.openings} disabled={!open}>
      <span className="hint" aria-hidden>
        {t.play.openings}
      </span>
      {Array.from({ length: variants.count }, (_, index) => (
        <button
          key={index}
          className="quiet icon"
          aria-label={t.play.opening(index + 1)}
          aria-pressed={index === variants.index}
          onClick={() => index !== variants.index && session.send({ type: "swipe", index })}
        >
          {index + 1}
        </button>
      ))}
    </fieldset>
  );
}
