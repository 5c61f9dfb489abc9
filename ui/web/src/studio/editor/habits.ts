import { useEffect } from "react";
import { useBench } from "./bench";

/** The editor's keys, and what it does as the creator leaves the tab and comes back. */
export function useHabits() {
  const { draft, saving } = useBench();

  useEffect(() => {
    function press(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
      const key = event.key.toLowerCase();
      const target = event.target as HTMLElement;
      if (key === "s") {
        event.preventDefault();
        if (event.repeat || document.querySelector("dialog:modal")) return;
        // A field that applies its text when it is left must do so first.
        if (target.matches("input, textarea")) {
          target.blur();
          target.focus();
        }
        void saving.save();
      } else if (key === "z" || key === "y") {
        // Text has its own undo.
        const text = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
        if (target.closest(`${text}, .cm-editor, dialog, [data-inset]`)) return;
        event.preventDefault();
        void (key === "y" || event.shiftKey ? draft.redo() : draft.undo());
      }
    }

    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", press, { signal });
    addEventListener("focus", () => void draft.refresh(), { signal });
    // What the server has is safe, saved or not.
    addEventListener(
      "beforeunload",
      (event) => draft.state.get().waiting && event.preventDefault(),
      { signal },
    );
    return () => listening.abort();
  }, [draft, saving]);
}
