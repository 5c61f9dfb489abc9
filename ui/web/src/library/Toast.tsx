import { X } from "lucide-react";
import { useEffect, useRef } from "react";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../store";
import { t } from "../text";
import { news, report } from "./actions";
import "./toast.css";

const SHOWN_MS = 10_000;

/** The latest news, with its undo. A dialog makes the page inert, so each shows its own. */
export function Toast() {
  const shown = useStore(news);
  const region = useRef<HTMLDivElement>(null);
  const undoButton = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    // What had the focus has just been deleted.
    undoButton.current?.focus({ preventScroll: true });
    if (!shown || shown.failed) return;
    const attended = () => region.current?.querySelector(":hover, :focus-visible");
    const timer = setInterval(() => attended() ?? news.set(null), SHOWN_MS);
    return () => clearInterval(timer);
  }, [shown]);

  return (
    <div ref={region} className="shelf-toast" aria-live="polite">
      {shown && (
        <p className={shown.failed ? "failed" : undefined}>
          <span>{shown.text}</span>
          {shown.undo && (
            <button ref={undoButton} type="button" onClick={() => report(shown.undo!())}>
              {t.library.undo}
            </button>
          )}
          <IconButton icon={X} label={t.dismiss} className="" onClick={() => news.set(null)} />
        </p>
      )}
    </div>
  );
}
