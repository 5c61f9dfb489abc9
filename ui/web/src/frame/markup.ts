import DOMPurify from "dompurify";
import { toHtml } from "../parts/markdown";
import type { StepView } from "../protocol";

/** The address of a world's file is its name, since the frame is served from among them. */
export function assetUrl(source: string): string {
  if (/^(https|data|blob):/i.test(source)) return source;
  const path = source
    .replace(/^\.?\//, "")
    .split("/")
    .map(encodeURIComponent)
    .join("/");
  return source && new URL(`./${path}`, location.href).href;
}

/** One paragraph comes back bare, so that it can go inside another element's line. */
export function markdownHtml(text: string): string {
  const template = Object.assign(document.createElement("template"), { innerHTML: toHtml(text) });
  const blocks = [...template.content.children];
  if (blocks.length === 1 && blocks[0]!.tagName === "P") return blocks[0]!.innerHTML;
  for (const block of blocks) block.className = "markdown";
  return blocks.map((block) => block.outerHTML).join("");
}

export function piecesHtml(pieces: NonNullable<StepView["pieces"]>): string {
  const inner = pieces.map((piece) => {
    if (piece.kind === "prose") return markdownHtml(piece.text);
    if (piece.kind === "markup") return DOMPurify.sanitize(piece.html, { FORCE_BODY: true });
    const src = assetUrl(piece.source);
    const figure = document.createElement("figure");
    figure.dataset.size = piece.size;
    figure.dataset.placement = piece.placement;
    figure.append(
      piece.kind === "image"
        ? Object.assign(document.createElement("img"), { src, alt: piece.alt })
        : Object.assign(document.createElement("video"), { src, controls: true }),
      Object.assign(document.createElement("figcaption"), { textContent: piece.caption }),
    );
    return figure.outerHTML;
  });
  return inner.map((html) => `<div class="markdown">${html}</div>`).join("");
}
