import { PencilRuler, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { Dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";
import { tint } from "../parts/tint";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { composing } from "../play/TextBox";
import { href } from "../route";
import { remembered, useStore } from "../store";
import { t } from "../text";
import { Steps } from "./Steps";
import "./inspector.css";

const wide = matchMedia("(width >= 72rem)");

function watchWidth(changed: () => void) {
  wide.addEventListener("change", changed);
  return () => wide.removeEventListener("change", changed);
}

interface Props {
  session: Session;
  story: Story;
  /** With no step chosen, it follows the latest. */
  chosen: string | null;
}

export default function Inspector(props: Props) {
  const { session, story } = props;
  const warned = remembered("inspector.warned", false);
  const agreed = useStore(warned);
  const hasRoom = useSyncExternalStore(watchWidth, () => wide.matches);
  const close = () => session.inspected.set(null);

  if (!agreed) {
    return (
      <Dialog key="warning" label={t.inspector.warning.title} onClose={close}>
        <h2>{t.inspector.warning.title}</h2>
        <p className="inspector-warning">{t.inspector.warning.text}</p>
        <div className="buttons">
          <button className="primary" onClick={() => warned.set(true)}>
            {t.inspector.warning.open}
          </button>
          <button onClick={({ currentTarget }) => currentTarget.closest("dialog")!.close()}>
            {t.cancel}
          </button>
        </div>
      </Dialog>
    );
  }
  const content = (
    <div className="inspector tinted" style={tint(story.world.accent)}>
      <h2>{t.inspector.title}</h2>
      <a className="button quiet to-studio" href={href.studio(story.world.id)}>
        <PencilRuler />
        {t.library.edit}
      </a>
      <Steps {...props} />
    </div>
  );
  if (hasRoom) return <Side onClose={close}>{content}</Side>;
  return (
    <Dialog kind="drawer" label={t.inspector.title} onClose={close}>
      {content}
    </Dialog>
  );
}

function Side({ onClose, children }: { onClose: () => void; children: ReactNode }) {
  const panel = useRef<HTMLElement>(null);
  const opener = useRef<Element>(null);
  useEffect(() => {
    opener.current ??= document.activeElement;
    panel.current!.focus();
  }, []);

  function close() {
    (opener.current as HTMLElement | null)?.focus({ preventScroll: true });
    onClose();
  }

  return (
    <aside
      ref={panel}
      className="inspector-side"
      aria-label={t.inspector.title}
      tabIndex={-1}
      onKeyDown={(event) => {
        if (event.key !== "Escape" || composing(event.nativeEvent)) return;
        // Or it would also stop the reply.
        event.preventDefault();
        close();
      }}
    >
      <IconButton icon={X} label={t.close} onClick={close} />
      {children}
    </aside>
  );
}
