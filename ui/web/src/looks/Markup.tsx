import { memo, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { refuseDrops } from "../parts/drops";
import { dark } from "../settings/look";
import { useStore } from "../store";
import { t } from "../text";
import { useMedia } from "./media";
import { pageOf, wakeStyles } from "./page";

const INHERITED = "color font-family font-size font-style line-height".split(" ");
const [DARK_INK, LIGHT_INK] = ["rgb(42, 36, 29)", "rgb(228, 220, 207)"];
const TALLEST = 20_000;

/** A world's own HTML, in a frame where no script can run. */
export const Markup = memo(function Markup({ html }: { html: string }) {
  const holder = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState(false);
  const media = useMedia();
  const isDark = useStore(dark);
  const page = useMemo(() => near && pageOf(html, media, isDark), [near, html, media, isDark]);

  const attach = useCallback(
    (frame: HTMLIFrameElement) => whenParsed(frame, () => settle(frame)),
    [],
  );

  // A long story may have a panel in every message, and frames are costly.
  useEffect(() => {
    const watcher = new IntersectionObserver((seen) => setNear(seen.at(-1)!.isIntersecting), {
      root: holder.current!.closest("main"),
      rootMargin: "200%",
    });
    watcher.observe(holder.current!);
    return () => watcher.disconnect();
  }, []);

  return (
    <div ref={holder} className="markup">
      {page && (
        <iframe
          // Loading another page into the same frame would add to the tab's history.
          key={page}
          title={t.media.panel}
          // The same origin lets us measure it. That is safe only while scripts are not allowed.
          sandbox="allow-same-origin allow-popups allow-popups-to-escape-sandbox"
          srcDoc={page}
          ref={attach}
        />
      )}
    </div>
  );
});

/** `load` alone would keep the whole panel waiting for its slowest picture. */
function whenParsed(frame: HTMLIFrameElement, then: () => () => void): () => void {
  let end = () => {};
  function look() {
    const page = frame.contentDocument;
    if (page?.URL === "about:srcdoc" && page.readyState !== "loading") {
      end = then();
    } else {
      const later = requestAnimationFrame(look);
      end = () => cancelAnimationFrame(later);
    }
  }
  look();
  return () => end();
}

function settle(frame: HTMLIFrameElement): () => void {
  const page = frame.contentDocument!;
  const root = page.documentElement;
  function fit() {
    const around = getComputedStyle(frame);
    for (const name of INHERITED) root.style.setProperty(name, around.getPropertyValue(name));
    const scrollbar = frame.clientHeight - root.clientHeight;
    const height = Math.ceil(root.getBoundingClientRect().height) + scrollbar;
    // The holder keeps it when the frame is gone, so the page does not jump.
    frame.parentElement!.style.height = `${Math.min(height, TALLEST)}px`;
  }
  wakeStyles(page);
  partFromText(page);
  fit();
  keepLegible(page);
  frame.classList.add("ready");
  const resized = new ResizeObserver(() => requestAnimationFrame(() => frame.isConnected && fit()));
  resized.observe(root);
  const welcomeDrops = refuseDrops(page);
  return () => {
    resized.disconnect();
    welcomeDrops();
  };
}

/** A line of the story may share the frame with a panel, and should not touch it. */
function partFromText(page: Document) {
  for (const block of page.querySelectorAll<HTMLElement>("body > :is(div, details, table)")) {
    const isText = (node: Node | null) => node?.nodeName === "#text" && node.textContent?.trim();
    if (isText(block.previousSibling)) block.style.marginTop = "0.85rem";
    if (isText(block.nextSibling)) block.style.marginBottom = "0.85rem";
  }
}

/** A panel made for a dark app often paints its ground and leaves the ink to us. */
function keepLegible(page: Document) {
  const ink = getComputedStyle(page.documentElement).color;
  const ours = new Set([ink, DARK_INK, LIGHT_INK]);
  for (const element of page.querySelectorAll<HTMLElement>("body, body *")) {
    const { color, backgroundImage, backgroundColor } = getComputedStyle(element);
    const ground = /rgba?\(([^)]+)\)/.exec(`${backgroundImage} ${backgroundColor}`)?.[1];
    const [red = 0, green = 0, blue = 0, alpha = 1] = ground?.split(",").map(Number) ?? [];
    if (!ground || alpha < 0.5 || !ours.has(color)) continue;
    const isLight = 0.3 * red + 0.59 * green + 0.11 * blue > 140;
    element.style.color = isLight ? DARK_INK : LIGHT_INK;
  }
}
