import { type ComponentType, useRef } from "react";
import { failureOf } from "../api";
import { Dialog } from "../parts/Dialog";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { t } from "../text";
import { Checkpoints } from "./Checkpoints";
import { Export } from "./Export";
import { BranchMap } from "./map/BranchMap";
import { Note } from "./Note";
import { Persona } from "./Persona";
import { Search } from "./Search";
import type { Tool } from "./StoryMenu";
import type { ToolProps } from "./tool";
import { Totals } from "./Totals";
import "./tools.css";

const TOOLS: Record<Tool, ComponentType<ToolProps>> = {
  map: BranchMap,
  search: Search,
  checkpoints: Checkpoints,
  note: Note,
  persona: Persona,
  totals: Totals,
  export: Export,
};

interface Props {
  tool: Tool;
  session: Session;
  story: Story;
  onRead?: () => void;
  onClose: () => void;
}

export default function ToolDialog({ tool, session, story, onRead, onClose }: Props) {
  const body = useRef<HTMLDivElement>(null);
  const Body = TOOLS[tool];
  const { title } = t.tools[tool];
  // Closed this way, the dialog gives the focus back.
  const close = () => body.current?.closest("dialog")?.close();

  function read(step: string, depth: number) {
    close();
    onRead?.();
    session.reveal(step, depth).catch((error) => session.refusal.set(failureOf(error).message));
  }

  return (
    <Dialog label={title} onClose={onClose}>
      <div ref={body} className={`story-tool ${tool}-tool`}>
        <h2>{title}</h2>
        <Body session={session} story={story} close={close} read={read} />
      </div>
    </Dialog>
  );
}
