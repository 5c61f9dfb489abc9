/** Copies text, or rejects. It must follow a click or a key. */
export async function copyText(text: string) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // A page reached over plain HTTP from another device has only the old way, by a selection.
  const focused = document.activeElement as HTMLElement | null;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.style.cssText = "position: fixed; top: 0; opacity: 0; font-size: 1rem";
  // Outside the topmost dialog, nothing can be selected.
  (focused?.closest("dialog") ?? document.body).append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  if (!copied) throw new Error("The browser refused to copy.");
}
