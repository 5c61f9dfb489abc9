import { useEffect, useEffectEvent } from "react";
import { composing } from "./TextBox";

/** `Mod` is Ctrl or ⌘. None of these means anything else in an empty text box. */
export const SHORTCUTS = {
  stop: ["Escape"],
  regenerate: ["Mod+Enter"],
  hint: ["Mod+Shift+Enter"],
  continue: ["Alt+Enter"],
  previous: ["ArrowLeft"],
  next: ["ArrowRight"],
  edit: ["ArrowUp"],
  undo: ["Alt+ArrowUp"],
  compose: ["/"],
  help: ["?", "Mod+/"],
};

export type Shortcut = keyof typeof SHORTCUTS;

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent) {
  // Whether a sign needs Shift depends on the keyboard.
  const held = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && key[1] && "Shift"];
  return [...held.filter(Boolean), key].join("+");
}

/** Whether the key is free to be a shortcut where it was pressed. */
function isFree(chord: string, target: Element) {
  if (target.closest("dialog, .editor, [role=menu]")) return false;
  // A story in a pane has only the keys that are pressed in it.
  if (document.querySelector("[data-inset]") && !target.closest("[data-inset]")) return false;
  if (chord === "Escape" && document.querySelector(":popover-open")) return false;
  if (target instanceof HTMLTextAreaElement && target.closest(".composer")) {
    return chord === "Escape" || chord === "Mod+/" || (!target.value && chord.length > 1);
  }
  if (target.closest("input, textarea, select")) return false;
  // Outside the composer, that one scrolls. Other controls may have a use for the other arrows.
  if (chord === "ArrowUp") return false;
  return !chord.startsWith("Arrow") || target.matches("body, main, main button");
}

/** A shortcut with no handler is left to the browser. */
export function useShortcuts(handlers: Partial<Record<Shortcut, (() => void) | false>>) {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.repeat || composing(event)) return;
    const chord = chordOf(event);
    const name = (Object.keys(SHORTCUTS) as Shortcut[]).find((it) => SHORTCUTS[it].includes(chord));
    const handler = name && handlers[name];
    if (!handler || !isFree(chord, event.target as Element)) return;
    event.preventDefault();
    handler();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
