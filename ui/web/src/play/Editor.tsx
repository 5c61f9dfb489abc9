import { Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useStore } from "../store";
import { t } from "../text";
import type { Session } from "./session";
import type { Message } from "./Step";
import { TextBox } from "./TextBox";

interface Props {
  session: Session;
  text: string;
  writing: boolean;
  /** With none, or if it is the latest reply, that reply is settled again. */
  message?: Message & { isLatest: boolean };
  onClose: () => void;
}

export function Editor(props: Props) {
  const { session, message, onClose } = props;
  const [before] = useState(props.text);
  const [text, setText] = useState(before);
  const wordsOnly = message && !message.isLatest;
  // An edit sent during a reply would wait for it, and then correct that one.
  const free = useStore(session.link) === "open" && !props.writing;
  const ready = free && text.trim() !== "";

  // It stays open until the new words take its place, so a failed save loses nothing.
  useEffect(() => void (props.text !== before && onClose()), [props.text, before, onClose]);

  function revise({ step, part }: Message, text: string) {
    session.send({ type: "revise", step, part, text });
  }

  function save() {
    if (text.trim() === before.trim()) onClose();
    else if (ready && wordsOnly) revise(message, text);
    else if (ready) session.send({ type: "edit", text });
  }

  return (
    <div className="editor">
      <TextBox
        autoFocus
        aria-label={message?.part === "said" ? t.play.editingSaid : t.play.editing}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onEscape={onClose}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && save()}
      />
      {wordsOnly && <p className="hint">{t.play.wordsOnly}</p>}
      <div className="buttons">
        <button className="primary" disabled={!ready} onClick={save}>
          {t.play.save}
        </button>
        <button className="quiet" onClick={onClose}>
          {t.cancel}
        </button>
        {message && (
          <button className="quiet delete" disabled={!free} onClick={() => revise(message, "")}>
            <Trash2 />
            {t.play.delete}
          </button>
        )}
      </div>
    </div>
  );
}
