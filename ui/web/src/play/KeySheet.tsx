import { Dialog } from "../parts/Dialog";
import { t } from "../text";
import { SHORTCUTS } from "./shortcuts";
import "./keys.css";

const apple = /Mac|iPhone|iPad/.test(navigator.userAgent);
const CAPS: Partial<Record<string, string>> = {
  Mod: apple ? "⌘" : "Ctrl",
  Alt: apple ? "⌥" : "Alt",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
};
// With the keys that the composer and the story's menu answer to.
const ALL = { send: ["Enter"], newLine: ["Shift+Enter"], ...SHORTCUTS, search: ["Mod+K"] };

export default function KeySheet({ onClose }: { onClose: () => void }) {
  const { title, detail, does } = t.play.keys;
  return (
    <Dialog label={title} onClose={onClose}>
      <h2>{title}</h2>
      <dl className="key-sheet">
        {Object.entries(ALL).map(([name, chords]) => (
          <div key={name}>
            <dt>{does[name as keyof typeof ALL]}</dt>
            {chords.map((chord) => (
              <dd key={chord}>
                {chord.split("+").map((key) => (
                  <kbd key={key}>{CAPS[key] ?? key}</kbd>
                ))}
              </dd>
            ))}
          </div>
        ))}
      </dl>
      <p className="hint">{detail}</p>
    </Dialog>
  );
}
