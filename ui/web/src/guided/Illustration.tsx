import { ImagePlus, RefreshCw, Trash2, X } from "lucide-react";
import { useState, useSyncExternalStore } from "react";
import { address } from "../api";
import { IconButton } from "../parts/IconButton";
import { Menu, MenuItem } from "../parts/Menu";
import { Hint } from "../parts/Trouble";
import type { Session } from "../play/session";
import type { CanonStatus, IllustrationView, Subject } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";
import "./guided.css";

const words = t.guided;

/** The step whose picture was just asked for here. Its place may be far below the menu. */
let asked: string | null = null;

function reveal(figure: HTMLElement | null) {
  if (!figure || figure.dataset.subject !== asked) return;
  asked = null;
  figure.scrollIntoView({ block: "nearest" });
}

export function redrawFailed(session: Session, { drawing }: CanonStatus) {
  for (const { subject, failure } of drawing) {
    if (failure) session.send({ type: "illustrate", subject });
  }
}

function useSubject(session: Session, subject: Subject) {
  const { story } = session;
  const canon = useSyncExternalStore(story.subscribe, () => story.get()!.status.canon);
  const ours = ({ subject: { of, name } }: { subject: Subject }) =>
    of === subject.of && name === subject.name;
  const drawing = canon.drawing.find(ours);
  return {
    on: canon.illustrates,
    offline: useStore(session.link) !== "open",
    picture: canon.illustrations.findLast(ours),
    busy: !!drawing && !drawing.failure,
    failure: drawing?.failure,
    // The aids' troubles are listed in the journal, and below the latest reply.
    toldNearby:
      (subject.of === "item" || subject.name === story.get()!.status.variants.step) &&
      canon.troubles.some(({ failure }) => failure.message === drawing?.failure?.message),
    draw: () => session.send({ type: "illustrate", subject }),
    stop: () => session.send({ type: "stop_drawing", subject }),
    remove: () => session.send({ type: "remove_picture", subject }),
  };
}

/** For a message's menu. */
export function Illustrate({ session, step }: { session: Session; step: string }) {
  const { on, offline, picture, busy, draw } = useSubject(session, { of: "step", name: step });
  if (!on) return null;
  function ask() {
    asked = picture ? null : step;
    draw();
  }
  return (
    <MenuItem icon={ImagePlus} disabled={offline || busy} onClick={ask}>
      {picture ? words.redraw : words.illustrate}
    </MenuItem>
  );
}

export function ScenePicture({ session, step }: { session: Session; step: string }) {
  return <Illustration session={session} subject={{ of: "step", name: step }} />;
}

/** An item's picture, or a button that asks for one. `name` is the one in the player's journal. */
export function ItemPicture({ session, name }: { session: Session; name: string }) {
  return <Illustration session={session} subject={{ of: "item", name }} />;
}

function Illustration({ session, subject }: { session: Session; subject: Subject }) {
  const { on, offline, picture, busy, failure, toldNearby, draw, stop, remove } = useSubject(
    session,
    subject,
  );
  if (!picture && !busy && !failure) {
    if (!on || subject.of !== "item") return null;
    const label = words.illustrateItem(subject.name);
    return (
      <button className="quiet illustrate" aria-label={label} disabled={offline} onClick={draw}>
        <ImagePlus />
        {words.illustrate}
      </button>
    );
  }
  // Most models draw squares, so the picture will take the room that was kept for it.
  const ratio = picture ? picture.width / picture.height : 1;
  return (
    <figure
      ref={reveal}
      data-subject={subject.name}
      className={`illustration of-${subject.of}`}
      lang={document.documentElement.lang}
    >
      {(picture || busy) && (
        <div className="canvas" style={{ "--ratio": ratio } as object}>
          {picture && <Picture key={picture.id} story={session.id} picture={picture} />}
          <p role="status">{busy && words.drawing}</p>
          {!failure && (
            <fieldset disabled={offline}>
              {busy ? (
                <IconButton icon={X} label={words.stop} onClick={stop} />
              ) : (
                <Menu label={words.menu}>
                  {on && (
                    <MenuItem icon={RefreshCw} onClick={draw}>
                      {words.redraw}
                    </MenuItem>
                  )}
                  <MenuItem icon={Trash2} className="danger" onClick={remove}>
                    {words.remove}
                  </MenuItem>
                </Menu>
              )}
            </fieldset>
          )}
        </div>
      )}
      {failure && (
        <figcaption role="alert">
          <div>
            {words.failed}
            {!toldNearby && (
              <div lang="en">
                <Hint text={failure.message} />
              </div>
            )}
          </div>
          <fieldset disabled={offline}>
            {on && <IconButton icon={RefreshCw} label={words.redraw} onClick={draw} />}
            <IconButton icon={X} label={t.dismiss} onClick={stop} />
          </fieldset>
        </figcaption>
      )}
    </figure>
  );
}

function Picture({ story, picture }: { story: string; picture: IllustrationView }) {
  const [failed, setFailed] = useState(false);
  if (failed) return <p className="hint">{words.missing}</p>;
  return (
    <img
      src={address.picture(story, picture.id)}
      alt={words.alt(picture.alt)}
      loading="lazy"
      onError={() => setFailed(true)}
    />
  );
}
