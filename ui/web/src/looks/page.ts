/**
 * A world's HTML as a page of its own. The frame's sandbox stops scripts and forms, and the
 * page's policy stops requests. The cleaning here is a second guard, and keeps things tidy.
 */

import DOMPurify from "dompurify";
import { isRemote } from "../parts/remote";
import type { Media } from "./media";

const FORBID_TAGS = ["form", "textarea", "select", "area", "dialog"];
const FORBID_ATTR = ["srcset", "autoplay", "autofocus", "download"];
// These two are how a panel makes tabs without a script.
const TYPED_INTO = "input:not([type=checkbox], [type=radio])";
const SOURCES = ["src", "poster", "background"];
const CSS_URL = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s"'()]*))\s*\)/gi;
const CSS_IMPORT = /@import\s*(?:url\([^()]*\)|"[^"]*"|'[^']*')[^;{}]*;?/gi;
// The frame is as tall as its content, so content as tall as the frame would grow for ever.
const CSS_VIEW_HEIGHT = /(?<![\w.+/-])(\d*\.?\d+)[dsl]?vh\b/gi;

const BASE = `
  html, body { height: auto !important; min-height: 0 !important; }
  html { overflow: auto hidden; scrollbar-width: thin; }
  body { display: flow-root; margin: 0; overflow-wrap: break-word; font-variant-numeric: oldstyle-nums; }
  body > :first-child { margin-top: 0; }
  body > :last-child { margin-bottom: 0; }
  * { box-sizing: border-box; }
  img, video { max-width: 100%; }
  summary { cursor: pointer; }
  a { color: inherit; }`;

/** Chromium sends a referrer for what a page's own styles name, but not for an adopted sheet. */
function dormant(css: string): HTMLStyleElement {
  return Object.assign(document.createElement("style"), { media: "not all", textContent: css });
}

export function wakeStyles(page: Document) {
  for (const style of page.querySelectorAll("style[media]")) {
    const sheet = new page.defaultView!.CSSStyleSheet();
    sheet.replaceSync(style.textContent);
    page.adoptedStyleSheets.push(sheet);
    style.remove();
  }
}

/** The HTML, cleaned, with each source it names put through `locate`. */
function clean(html: string, locate: (source: string) => string | null): string {
  const options = { FORBID_TAGS, FORBID_ATTR, FORCE_BODY: true };
  const body = DOMPurify.sanitize(html, { ...options, RETURN_DOM: true }) as HTMLElement;
  const place = (source: string) => (/^(data:|#)/i.test(source) ? source : locate(source));
  const restyle = (css: string) =>
    css
      .replace(CSS_IMPORT, "")
      .replace(CSS_VIEW_HEIGHT, (_, share: string) => `${Number(share) * 3}px`)
      .replace(CSS_URL, (_, ...[double, single, bare]: (string | undefined)[]) => {
        const url = place(double ?? single ?? bare ?? "");
        return url ? `url(${JSON.stringify(url)})` : "none";
      });

  for (const [n, element] of body.querySelectorAll("*").entries()) {
    if (element.matches(TYPED_INTO)) element.remove();
    if (element.localName === "style") {
      const media = element.getAttribute("media") ?? "all";
      element.replaceWith(dormant(`@media ${media} { ${restyle(element.textContent)} }`));
    }
    const style = restyle(element.getAttribute("style") ?? "");
    if (/https:/i.test(style)) {
      element.removeAttribute("style");
      element.setAttribute("data-styled", `${n}`);
      body.append(dormant(`[data-styled="${n}"]:not(#_#_#_) { ${style} }`));
    } else if (style) element.setAttribute("style", style);
    const links = element.tagName === "A" ? [] : ["href", "xlink:href"];
    for (const name of [...SOURCES, ...links].filter((name) => element.hasAttribute(name))) {
      const url = element.localName !== "a" && place(element.getAttribute(name)!.trim());
      if (url) element.setAttribute(name, url);
      else element.removeAttribute(name);
    }
  }
  // Changed styles are new text, so they are checked again.
  return DOMPurify.sanitize(body.innerHTML, options);
}

const named = new Map<string, string[]>();

export function remoteSources(html: string): string[] {
  if (!/https:/i.test(html)) return [];
  if (!named.has(html)) {
    const sources: string[] = [];
    clean(html, (source) => (sources.push(source), null));
    named.set(html, sources.filter(isRemote));
  }
  return named.get(html)!;
}

function fontFaces(): string {
  const rules = [...document.styleSheets].flatMap((sheet) => {
    try {
      return [...sheet.cssRules];
    } catch {
      return []; // A browser extension's.
    }
  });
  return rules.flatMap((rule) => (rule instanceof CSSFontFaceRule ? rule.cssText : [])).join("");
}

export function pageOf(html: string, { allowed, url }: Media, dark: boolean): string {
  const media = `'self' data: ${allowed ? "https:" : ""}`;
  const policy = `default-src 'none'; style-src 'unsafe-inline'; font-src 'self' data:; img-src ${media}; media-src ${media}; form-action 'none'`;
  const isFile = (source: string) => !/^([a-z][\w+.-]*:|\/\/)/i.test(source);
  const body = clean(html, (source) => (isRemote(source) || isFile(source) ? url(source) : null));
  // Unless its colour scheme is the app's, a frame is not see-through.
  return `<!doctype html>
    <meta http-equiv="content-security-policy" content="${policy}">
    <meta http-equiv="x-dns-prefetch-control" content="off">
    <meta name="referrer" content="no-referrer">
    <style>${fontFaces()} ${BASE} html { color-scheme: ${dark ? "dark" : "light"}; }</style>
    <body dir="auto">${body}`;
}
