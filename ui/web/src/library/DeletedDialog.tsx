import { BookOpen, Globe, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";
import { Trouble } from "../parts/Trouble";
import type { Deleted } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { Excerpt } from "./Excerpt";
import { type Shelves, shelf } from "./shelves";
import "./rows.css";

const DAY = 86_400;
const words = t.library.deleted;

export default function DeletedDialog(props: { shelves: Shelves; onClose: () => void }) {
  const { deleted, now } = props.shelves;
  const [doomed, setDoomed] = useState<Deleted[] | null>(null);
  const { busy, failure, run } = useTask();
  const heading = useRef<HTMLHeadingElement>(null);

  function settle() {
    setDoomed(null);
    heading.current?.focus();
  }

  return (
    <Dialog label={words.title} onClose={props.onClose}>
      <div className="shelf-list">
        <h2 ref={heading} tabIndex={-1}>
          {words.title}
        </h2>
        <p className="hint">{words.about}</p>
        {failure && <Trouble failure={failure} />}
        {doomed ? (
          <div className="last-word" role="alert">
            <p>
              {doomed.length > 1 ? words.sureOfAll(doomed.length) : words.sure(doomed[0]!.name)}
            </p>
            <div className="buttons">
              <button
                className="primary"
                aria-busy={busy}
                onClick={() => run(() => shelf.purge(doomed.map(({ id }) => id)).finally(settle))}
              >
                {words.erase}
              </button>
              <button autoFocus onClick={settle}>
                {t.cancel}
              </button>
            </div>
          </div>
        ) : !deleted.length ? (
          <p className="nothing">{words.none}</p>
        ) : (
          <>
            <ul className="rows">
              {deleted.map((one) => (
                <li key={one.id}>
                  <span className="badge">{one.kind === "world" ? <Globe /> : <BookOpen />}</span>
                  <div>
                    <h3>{one.name}</h3>
                    <Excerpt text={one.excerpt} />
                    <p className="hint">
                      {words.kinds[one.kind]} ·{" "}
                      {words.left(Math.max(1, Math.round((one.expires_at - now) / DAY)))}
                    </p>
                  </div>
                  <button
                    aria-label={words.restoreOne(one.name)}
                    onClick={() => run(() => shelf.restore(one.id).then(settle))}
                  >
                    {words.restore}
                  </button>
                  <IconButton
                    icon={Trash2}
                    label={words.eraseOne(one.name)}
                    onClick={() => setDoomed([one])}
                  />
                </li>
              ))}
            </ul>
            <button onClick={() => setDoomed(deleted)}>{words.eraseAll}</button>
          </>
        )}
      </div>
    </Dialog>
  );
}
