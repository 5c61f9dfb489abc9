import { Moon, Sun } from "lucide-react";
import { Store, remembered, useStore } from "../store";
import { t } from "../text";
import { IconButton } from "./IconButton";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const chosenDark = remembered<boolean | null>("dark", null);
export const dark = new Store(false);

export function applyTheme() {
  const apply = () => {
    dark.set(chosenDark.get() ?? systemDark.matches);
    document.documentElement.dataset.theme = dark.get() ? "dark" : "paper";
  };
  systemDark.addEventListener("change", apply);
  chosenDark.subscribe(apply);
  apply();
}

export function ThemeToggle() {
  const isDark = useStore(dark);
  // Going back to the system's theme means following the system again.
  const toggle = () => chosenDark.set(isDark === systemDark.matches ? !isDark : null);
  return (
    <IconButton icon={isDark ? Sun : Moon} label={isDark ? t.toLight : t.toDark} onClick={toggle} />
  );
}
