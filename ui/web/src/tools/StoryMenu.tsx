import {
  Download,
  Flag,
  Gauge,
  GitBranch,
  Menu as Bars,
  NotebookPen,
  RefreshCw,
  ScanSearch,
  Search,
  UserRound,
  UserRoundPlus,
} from "lucide-react";
import { Suspense, lazy, useEffect, useState } from "react";
import { Menu, MenuItem } from "../parts/Menu";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { usePlace } from "../room/seat";
import { useStore } from "../store";
import { t } from "../text";

const fetchTools = () => import("./ToolDialog");
const ToolDialog = lazy(fetchTools);
const RoomDialog = lazy(() => import("../room/RoomDialog"));

const ICONS = {
  map: GitBranch,
  search: Search,
  checkpoints: Flag,
  note: NotebookPen,
  persona: UserRound,
  totals: Gauge,
  export: Download,
};
export type Tool = keyof typeof ICONS;

// On Apple's systems Ctrl+K belongs to text fields.
const APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

interface Props {
  session: Session;
  story: Story;
  /** Brings up the transcript, where something else is showing. */
  onRead?: () => void;
}

export function StoryMenu({ session, story, onRead }: Props) {
  const [tool, setTool] = useState<Tool | null>(null);
  const [inviting, setInviting] = useState(false);
  const files = useStore(session.files);
  const hosting = usePlace(session) === "host";
  const icons = hosting ? ICONS : { search: ICONS.search };

  // Left until it is wanted, it might not come: the server can be out of reach by then.
  useEffect(() => void fetchTools(), []);

  useEffect(() => {
    function search(event: KeyboardEvent) {
      const held = (APPLE ? event.metaKey : event.ctrlKey) && !event.shiftKey && !event.altKey;
      if (!held || event.key.toLowerCase() !== "k" || event.isComposing) return;
      event.preventDefault();
      if (!document.querySelector("dialog:modal")) setTool("search");
    }
    addEventListener("keydown", search);
    return () => removeEventListener("keydown", search);
  }, []);

  return (
    <>
      <Menu label={t.tools.menu} icon={Bars}>
        {Object.entries(icons).map(([name, icon]) => (
          <MenuItem
            key={name}
            icon={icon}
            aria-keyshortcuts={name === "search" ? `${APPLE ? "Meta" : "Control"}+K` : undefined}
            onClick={() => setTool(name as Tool)}
          >
            {t.tools[name as Tool].title}
            {name === "search" && <kbd aria-hidden>{APPLE ? "⌘K" : "Ctrl K"}</kbd>}
            {name === "note" && story.status.note && <small>{t.tools.note.inUse}</small>}
          </MenuItem>
        ))}
        {hosting && (
          <>
            <MenuItem icon={UserRoundPlus} onClick={() => setInviting(true)}>
              {t.room.invite}
            </MenuItem>
            {!story.world.play_only && (
              <MenuItem icon={ScanSearch} onClick={() => session.inspected.set({ step: null })}>
                {t.inspector.title}
              </MenuItem>
            )}
          </>
        )}
        {files?.other && (
          <MenuItem icon={RefreshCw} onClick={() => session.send({ type: "update_world" })}>
            {t.inspector.world.updateItem}
          </MenuItem>
        )}
      </Menu>
      <Suspense>
        {inviting && <RoomDialog session={session} onClose={() => setInviting(false)} />}
      </Suspense>
      {tool && (
        <Suspense>
          <ToolDialog
            tool={tool}
            session={session}
            story={story}
            onRead={onRead}
            onClose={() => setTool(null)}
          />
        </Suspense>
      )}
    </>
  );
}
