import { BookOpen, Download, GitBranch, MessagesSquare } from "lucide-react";
import { t } from "../text";
import { type Format, exportAddress } from "./api";
import type { ToolProps } from "./tool";

const ICONS = { markdown: BookOpen, json: GitBranch, jsonl: MessagesSquare };

export function Export({ session, story }: ToolProps) {
  // The others hold the world, or what its macros have stored.
  const icons = story.world.play_only ? { markdown: ICONS.markdown } : ICONS;
  return (
    <ul className="formats">
      {Object.entries(icons).map(([format, Icon]) => (
        <li key={format}>
          <a className="button" href={exportAddress(session.id, format as Format)} download>
            <Icon />
            <span>
              {t.tools.export[format as Format].name}
              <span className="hint">{t.tools.export[format as Format].use}</span>
            </span>
            <Download />
          </a>
        </li>
      ))}
    </ul>
  );
}
