import {
  BookOpenText,
  Clapperboard,
  Gauge,
  Images,
  KeyRound,
  LayoutPanelLeft,
  type LucideIcon,
  MousePointerClick,
  Music,
  NotebookPen,
  Palette,
  Workflow,
} from "lucide-react";
import type { JsonValue } from "../../protocol";
import { type At, type Data, valueAt } from "../draft/foresee";

interface Section {
  icon: LucideIcon;
  /** The keys of the world that it edits. `about` also has those that no other names. */
  keys: string[];
  /** The lists and mappings whose members are counted beside its name. */
  counts?: At[];
}

const sections = {
  about: { icon: NotebookPen, keys: ["name"] },
  greetings: { icon: Clapperboard, keys: ["greetings"], counts: [["greetings"]] },
  entries: { icon: BookOpenText, keys: ["entries", "books"], counts: [["entries"]] },
  facts: { icon: KeyRound, keys: ["facts", "secrets"], counts: [["facts"], ["secrets"]] },
  variables: { icon: Gauge, keys: ["variables"], counts: [["variables"]] },
  actions: { icon: MousePointerClick, keys: ["actions"], counts: [["actions"]] },
  rules: { icon: Workflow, keys: ["rules", "invariants"], counts: [["rules"]] },
  audio: { icon: Music, keys: ["audio"], counts: [["audio", "tracks"]] },
  media: {
    icon: Images,
    keys: ["images", "backgrounds", "speakers", "assets"],
    counts: [["images"], ["backgrounds"], ["speakers"]],
  },
  layout: { icon: LayoutPanelLeft, keys: ["panels", "ui"], counts: [["panels"]] },
  theme: { icon: Palette, keys: ["theme", "cover"] },
} satisfies Record<string, Section>;

export type SectionId = keyof typeof sections;
export const SECTIONS: Record<SectionId, Section> = sections;
export const SECTION_IDS = Object.keys(sections) as SectionId[];

export function sectionOf([key]: At): SectionId {
  return SECTION_IDS.find((id) => SECTIONS[id].keys.includes(String(key))) ?? "about";
}

export function countOf(id: SectionId, data: Data | null): number {
  const size = (value?: JsonValue) =>
    typeof value === "object" && value ? Object.keys(value).length : 0;
  return (SECTIONS[id].counts ?? []).reduce((sum, at) => sum + size(valueAt(data, at)), 0);
}
