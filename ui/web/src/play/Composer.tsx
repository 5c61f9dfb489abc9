import { ArrowUp, Square } from "lucide-react";
import { IconButton } from "../parts/IconButton";
import { useMaySpeak, usePlace } from "../room/seat";
import { useTyping } from "../room/useTyping";
import { useStore } from "../store";
import { t } from "../text";
import type { Session } from "./session";
import { TextBox } from "./TextBox";

interface Props {
  session: Session;
  writing: boolean;
  onSend: () => void;
}

export function focusComposer() {
  document.querySelector<HTMLElement>(".composer textarea")?.focus();
}

export function Composer({ session, writing, onSend }: Props) {
  const words = useStore(session.words);
  const open = useStore(session.link) === "open";
  const maySpeak = useMaySpeak(session);
  // Only the host can stop a reply. The others' words wait for it.
  const stops = usePlace(session) === "host" && writing;
  const typing = useTyping(session);

  function send() {
    if (stops || !maySpeak || !words.trim()) return;
    session.say();
    onSend();
  }

  return (
    <div className="composer">
      <TextBox
        aria-label={t.play.composer}
        placeholder={t.play.prompt}
        enterKeyHint="send"
        value={words}
        onChange={(event) => {
          session.words.set(event.target.value);
          typing();
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey) return;
          // In an empty box, these are shortcuts.
          if (!words && (event.ctrlKey || event.metaKey || event.altKey)) return;
          event.preventDefault();
          send();
        }}
      />
      {stops ? (
        <IconButton
          icon={Square}
          label={t.play.stop}
          className="stop"
          disabled={!open}
          // The second half of a double click on Send lands here.
          onClick={({ detail }) => detail < 2 && session.send({ type: "stop" })}
        />
      ) : (
        <IconButton
          icon={ArrowUp}
          label={t.play.send}
          className="primary"
          disabled={!maySpeak || !words.trim()}
          onClick={send}
        />
      )}
    </div>
  );
}
