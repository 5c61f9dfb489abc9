import { useState } from "react";
import { useStore } from "../store";
import { t } from "../text";
import type { Session } from "./session";
import { TextBox } from "./TextBox";

interface Props {
  session: Session;
  text: string;
  writing: boolean;
  onClose: () => void;
}

export function Editor(props: Props) {
  const { session, onClose } = props;
  const [text, setText] = useState(props.text);
  const open = useStore(session.link) === "open";
  // An edit sent during a reply would wait for it, and then correct that one.
  const ready = open && !props.writing && text.trim() !== "";

  // It stays open until the new variant takes its place, so a failed save loses nothing.
  function save() {
    if (text === props.text) onClose();
    else if (ready) session.send({ type: "edit", text });
  }

  return (
    <div className="editor" aria-live="off">
      <TextBox
        autoFocus
        aria-label={t.play.editing}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (key === "Escape") onClose();
          if (key === "Enter" && (ctrlKey || metaKey)) save();
        }}
      />
      <div className="buttons">
        <button className="primary" disabled={!ready} onClick={save}>
          {t.play.save}
        </button>
        <button className="quiet" onClick={onClose}>
          {t.cancel}
        </button>
      </div>
    </div>
  );
}
