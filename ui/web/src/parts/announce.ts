const LINGER_MS = 10_000;

type Notifying = Document & { ariaNotify?: (text: string) => void };

// A live region is heard only if it was there before its words were.
const region = document.body.appendChild(document.createElement("div"));
region.className = "unseen";
region.ariaLive = "polite";

/** Has a screen reader say this once. */
export function announce(text: string) {
  const page: Notifying = document;
  // Unlike a live region, this is heard while a dialog is open, and leaves no copy to read past.
  if (page.ariaNotify) return page.ariaNotify(text);
  const words = region.appendChild(document.createElement("p"));
  words.textContent = text;
  setTimeout(() => words.remove(), LINGER_MS);
}
