import { memo } from "react";
import { toHtml } from "../parts/markdown";

// More than a card has room for. A character's description may run to many pages.
const ROOM = 800;

/** The beginning of some Markdown, as plain words. */
export const Excerpt = memo(function Excerpt({ text }: { text: string }) {
  const page = new DOMParser().parseFromString(toHtml(text.slice(0, ROOM)), "text/html");
  // The cut may have parted a mark of emphasis from its partner.
  const words = page.body.textContent.replace(/(?<!\S)[*_]+(?=\S)/g, "").trim();
  return (
    words && (
      <p className="shelf-excerpt" dir="auto">
        {words}
      </p>
    )
  );
});
