import {
  BookOpenCheck,
  Feather,
  type LucideIcon,
  Palette,
  ScrollText,
  Volume2,
} from "lucide-react";
import { type ComponentType, useId } from "react";
import { useIsOwner } from "../account/who";
import { Dialog } from "../parts/Dialog";
import { stepTabs } from "../parts/tabs";
import { SoundSettings } from "../sound/SoundSettings";
import { t } from "../text";
import { AidSettings } from "./AidSettings";
import { LookSettings } from "./LookSettings";
import { ModelSettings } from "./ModelSettings";
import { NarrationSettings } from "./NarrationSettings";
import type { Section } from "./opening";
import "./settings.css";

const SECTIONS: { id: Section; icon: LucideIcon; Panel: ComponentType }[] = [
  { id: "models", icon: Feather, Panel: ModelSettings },
  { id: "narration", icon: ScrollText, Panel: NarrationSettings },
  { id: "aids", icon: BookOpenCheck, Panel: AidSettings },
  { id: "look", icon: Palette, Panel: LookSettings },
  { id: "sound", icon: Volume2, Panel: SoundSettings },
];

const OWNERS: Section[] = ["models", "narration", "aids"];

interface Props {
  section: Section;
  onSection: (section: Section) => void;
  onClose: () => void;
}

export default function SettingsDialog({ section: wanted, onSection, onClose }: Props) {
  const tabs = useId();
  const isOwner = useIsOwner();
  const sections = SECTIONS.filter(({ id }) => isOwner || !OWNERS.includes(id));
  const { id: section, Panel } = sections.find(({ id }) => id === wanted) ?? sections[0]!;

  return (
    <Dialog label={t.settings.title} onClose={onClose}>
      <div className="settings">
        <h2>{t.settings.title}</h2>
        <div role="tablist" aria-label={t.settings.title} onKeyDown={stepTabs}>
          {sections.map(({ id, icon: Icon }) => (
            <button
              key={id}
              id={tabs + id}
              role="tab"
              className="quiet"
              aria-selected={id === section}
              tabIndex={id === section ? 0 : -1}
              onClick={() => onSection(id)}
            >
              <Icon />
              {t.settings.sections[id]}
            </button>
          ))}
        </div>
        <div key={section} role="tabpanel" aria-labelledby={tabs + section}>
          <Panel />
        </div>
      </div>
    </Dialog>
  );
}
