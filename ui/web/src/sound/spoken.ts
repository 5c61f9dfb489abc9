/** The words of a reply as the page shows them, with nothing that is only for the eye. */

import { toHtml } from "../parts/markdown";
import type { StepView } from "../protocol";

const UNSPOKEN = `style, script, title, svg, pre, del, rt, rp, button, select, textarea, video, audio,
  [hidden], [aria-hidden=true]`;
const BLOCKS = `p, div, br, hr, li, tr, dt, dd, h1, h2, h3, h4, h5, h6, blockquote, summary, section,
  article, header, footer, figcaption`;

/** A line for each paragraph. */
export function spokenText({ text, pieces }: Pick<StepView, "text" | "pieces">): string {
  return (pieces ?? [{ kind: "prose", text }])
    .flatMap((piece) => {
      if (piece.kind === "prose") return textOf(toHtml(piece.text));
      return piece.kind === "markup" ? textOf(piece.html) : [];
    })
    .join("\n");
}

function textOf(html: string): string {
  // A parsed document runs nothing and loads nothing.
  const { body } = new DOMParser().parseFromString(html.replace(/\s+/g, " "), "text/html");
  for (const element of body.querySelectorAll(UNSPOKEN)) element.remove();
  for (const element of body.querySelectorAll<HTMLElement>("[style]")) {
    if (element.style?.display === "none") element.remove();
  }
  for (const folded of body.querySelectorAll("details:not([open])")) folded.remove();
  for (const cell of body.querySelectorAll("td, th")) cell.append(" ");
  for (const block of body.querySelectorAll(BLOCKS)) {
    block.before("\n");
    block.after("\n");
  }
  return body.textContent;
}
