import { Gamepad2, History, type LucideIcon, Sparkles } from "lucide-react";
import { type ComponentType, lazy } from "react";

export type PaneId = "playtest" | "assistant" | "history";

/** What stands beside the form. Once shown, a pane stays mounted, and it scrolls for itself. */
export const PANES: Partial<Record<PaneId, { icon: LucideIcon; Pane: ComponentType }>> = {
  playtest: { icon: Gamepad2, Pane: lazy(() => import("../playtest/Playtest")) },
  assistant: { icon: Sparkles, Pane: lazy(() => import("../assistant/Assistant")) },
  history: { icon: History, Pane: lazy(() => import("../history/History")) },
};
