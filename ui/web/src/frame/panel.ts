import type { PanelView } from "../protocol";
import { guarded } from "./loops";

/** Shows a `web` panel as a browser would a page: its style, its markup, then its script. */
export function showPanel({ html, css, js }: PanelView) {
  document.body.className = "panel";
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  // Unlike `innerHTML`, this lets the markup's own scripts run.
  document.body.append(document.createRange().createContextualFragment(html));
  const script = Object.assign(document.createElement("script"), { text: guarded(js, "js") });
  let fault: Error | undefined;
  const note = (event: ErrorEvent) => (fault = event.error as Error);
  addEventListener("error", note);
  document.body.append(script);
  removeEventListener("error", note);
  if (fault) throw fault;
  // The real ones passed before the panel's code was there to hear them.
  document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
  dispatchEvent(new Event("load"));
}
