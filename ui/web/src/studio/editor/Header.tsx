import {
  ArrowLeft,
  ClipboardPaste,
  Download,
  Eraser,
  NotebookPen,
  Play,
  Redo2,
  Settings,
  Undo2,
} from "lucide-react";
import { useState } from "react";
import { failureOf } from "../../api";
import { RenameDialog } from "../../library/RenameDialog";
import { IconButton } from "../../parts/IconButton";
import { Menu, MenuItem } from "../../parts/Menu";
import { href } from "../../route";
import { changeModel } from "../../settings/opening";
import { useStore } from "../../store";
import { t } from "../../text";
import { useMediaQuery } from "../../useMediaQuery";
import { SPEC_ADDRESS } from "../api";
import { WORLD_FILE } from "../draft/foresee";
import { Paste } from "../Paste";
import { s } from "../words";
import { useBench, useDraft } from "./bench";

export function Header() {
  const { draft, saving } = useBench();
  const { world, data, files, unsaved, offline, playable, canUndo, canRedo, undo, redo } =
    useDraft();
  const busy = useStore(saving.busy);
  const narrow = useMediaQuery("(width < 48rem)");
  const [dialog, setDialog] = useState<"paste" | "note" | null>(null);
  const close = () => setDialog(null);
  // It keeps its name while a slip of YAML is being mended.
  const [name, setName] = useState(world);
  if (typeof data?.name === "string" && data.name && data.name !== name) setName(data.name);
  const standing = offline ? "offline" : busy ? "saving" : unsaved.length ? "unsaved" : "saved";

  const play = async () => (await saving.save()) && location.assign(href.world(world));
  const discard = () =>
    draft.act(draft.api.discard).catch((error) => draft.refusal.set(failureOf(error)));

  return (
    <header>
      <title>{`${unsaved.length ? "• " : ""}${name} · ${s.title}`}</title>
      <a
        className="button quiet icon"
        href={href.studio()}
        aria-label={s.toStudio}
        title={s.toStudio}
      >
        <ArrowLeft />
      </a>
      <div className="bench-name">
        <h1 dir="auto">{name}</h1>
        <p className={`hint ${standing}`} role="status">
          {s.standing[standing]}
        </p>
      </div>
      <IconButton icon={Undo2} label={s.undo} disabled={!canUndo} onClick={() => void undo()} />
      {!narrow && (
        <IconButton icon={Redo2} label={s.redo} disabled={!canRedo} onClick={() => void redo()} />
      )}
      <Menu label={s.more}>
        {narrow && (
          <>
            <MenuItem icon={Redo2} disabled={!canRedo} onClick={() => void redo()}>
              {s.redo}
            </MenuItem>
            <MenuItem icon={Play} disabled={!playable} onClick={() => void play()}>
              {s.play}
            </MenuItem>
          </>
        )}
        <MenuItem icon={NotebookPen} onClick={() => setDialog("note")}>
          {s.saveWithNote}
        </MenuItem>
        <MenuItem icon={ClipboardPaste} onClick={() => setDialog("paste")}>
          {s.paste.title}
        </MenuItem>
        <MenuItem icon={Download} onClick={() => location.assign(SPEC_ADDRESS)}>
          {s.paste.spec}
        </MenuItem>
        <MenuItem icon={Settings} onClick={changeModel}>
          {t.settings.title}
        </MenuItem>
        <MenuItem
          icon={Eraser}
          className="danger"
          disabled={!unsaved.length}
          onClick={() => void discard()}
        >
          {s.discard}
        </MenuItem>
      </Menu>
      {!narrow && (
        <button
          title={playable ? s.playHint : undefined}
          disabled={!playable}
          onClick={() => void play()}
        >
          <Play />
          {s.play}
        </button>
      )}
      <button
        className={unsaved.length ? "primary" : undefined}
        aria-busy={busy}
        aria-keyshortcuts="Control+S Meta+S"
        onClick={() => void saving.save()}
      >
        {s.save}
      </button>
      {dialog === "paste" && (
        <Paste
          replaces={files[WORLD_FILE]}
          onTake={(text) => draft.apply([{ op: "write", text }], { who: "you" })}
          onClose={close}
        />
      )}
      {dialog === "note" && (
        <RenameDialog heading={s.noteHeading} name="" save={saving.save} onClose={close} />
      )}
    </header>
  );
}
