/** How the app looks in this browser. */

import { Store, remembered } from "../store";

export const THEMES = ["paper", "daylight", "dark", "midnight"] as const;
export type Theme = (typeof THEMES)[number];
export const TEXT_SCALES = [0.85, 0.92, 1, 1.1, 1.22, 1.36, 1.5];

/** Null follows the system. */
export const chosenTheme = remembered<Theme | null>("theme", null);
export const textScale = remembered("textScale", 1);
export const coloursDialogue = remembered("coloursDialogue", false);
export const dark = new Store(false);

export function applyLook() {
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  // A phone's browser paints its own bars in this colour.
  const bars = Object.assign(document.createElement("meta"), { name: "theme-color" });
  document.head.append(bars);

  function apply() {
    const chosen = THEMES.find((theme) => theme === chosenTheme.get());
    const theme = chosen ?? (systemDark.matches ? "dark" : "paper");
    const scale = TEXT_SCALES.includes(textScale.get()) ? textScale.get() : 1;
    root.dataset.theme = theme;
    root.style.setProperty("--text-scale", String(scale));
    bars.content = getComputedStyle(document.body).backgroundColor;
    dark.set(theme === "dark" || theme === "midnight");
  }

  systemDark.addEventListener("change", apply);
  chosenTheme.subscribe(apply);
  textScale.subscribe(apply);
  apply();
}
