import {
  BookMarked,
  Download,
  Flag,
  Gauge,
  GitBranch,
  NotebookPen,
  RefreshCw,
  ScanSearch,
  Search,
  UserRound,
} from "lucide-react";
import { type KeyboardEvent, Suspense, lazy, useEffect, useId, useRef, useState } from "react";
import { IconButton } from "../parts/IconButton";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { useStore } from "../store";
import { t } from "../text";
import "./menu.css";

const fetchTools = () => import("./ToolDialog");
const ToolDialog = lazy(fetchTools);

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
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const [expanded, setExpanded] = useState(false);
  const [tool, setTool] = useState<Tool | null>(null);
  const files = useStore(session.files);

  // Left until it is wanted, it might not come: the server can be out of reach by then.
  useEffect(() => void fetchTools(), []);

  useEffect(() => {
    function search(event: globalThis.KeyboardEvent) {
      const held = (APPLE ? event.metaKey : event.ctrlKey) && !event.shiftKey && !event.altKey;
      if (!held || event.key.toLowerCase() !== "k" || event.isComposing) return;
      event.preventDefault();
      if (!document.querySelector("dialog:modal")) setTool("search");
    }
    addEventListener("keydown", search);
    return () => removeEventListener("keydown", search);
  }, []);

  function hang() {
    const { bottom, right } = button.current!.getBoundingClientRect();
    menu.current!.style.inset = `${bottom + 4}px ${Math.max(innerWidth - right, 8)}px auto auto`;
  }

  // A dialog gives the focus back to whatever had it.
  function leave() {
    menu.current!.hidePopover();
    button.current!.focus();
  }

  function move(event: KeyboardEvent) {
    if (event.key === "Tab") return leave();
    const items = [...menu.current!.querySelectorAll("button")];
    const at = items.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    items.at(to)!.focus();
  }

  return (
    <>
      <IconButton
        ref={button}
        icon={BookMarked}
        label={t.tools.menu}
        aria-haspopup="menu"
        aria-expanded={expanded}
        popoverTarget={id}
      />
      <div
        ref={menu}
        id={id}
        className="story-menu"
        popover="auto"
        role="menu"
        aria-label={t.tools.menu}
        onBeforeToggle={hang}
        onToggle={({ newState, currentTarget }) => {
          setExpanded(newState === "open");
          if (newState === "open") currentTarget.querySelector("button")!.focus();
        }}
        onKeyDown={move}
      >
        {Object.entries(ICONS).map(([name, Icon]) => (
          <button
            key={name}
            className="quiet"
            role="menuitem"
            tabIndex={-1}
            aria-keyshortcuts={name === "search" ? `${APPLE ? "Meta" : "Control"}+K` : undefined}
            onClick={() => {
              leave();
              setTool(name as Tool);
            }}
          >
            <Icon />
            {t.tools[name as Tool].title}
            {name === "search" && <kbd aria-hidden>{APPLE ? "⌘K" : "Ctrl K"}</kbd>}
            {name === "note" && story.status.note && <small>{t.tools.note.inUse}</small>}
          </button>
        ))}
        <button
          className="quiet"
          role="menuitem"
          tabIndex={-1}
          onClick={() => {
            leave();
            session.inspected.set({ step: null });
          }}
        >
          <ScanSearch />
          {t.inspector.title}
        </button>
        {files?.other && (
          <button
            className="quiet"
            role="menuitem"
            tabIndex={-1}
            onClick={() => {
              leave();
              session.send({ type: "update_world" });
            }}
          >
            <RefreshCw />
            {t.inspector.world.updateItem}
          </button>
        )}
      </div>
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
