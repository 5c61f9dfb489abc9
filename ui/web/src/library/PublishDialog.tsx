import { useRef, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { Trouble } from "../parts/Trouble";
import type { WorldCard } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { news } from "./actions";
import { shelf } from "./shelves";

const words = t.publishing;

export default function PublishDialog(props: {
  world: WorldCard;
  now: number;
  onClose: () => void;
}) {
  const { world, now, onClose } = props;
  const { publication } = world;
  const { busy, failure, run } = useTask();
  const [doing, setDoing] = useState<unknown>();
  const body = useRef<HTMLDivElement>(null);
  // The dialog itself is closed, so that the browser gives the focus back.
  const close = () => body.current?.closest("dialog")?.close();
  const heading = publication ? words.isPublished(world.name) : words.publishOne(world.name);

  function change(how: (id: string) => Promise<unknown>, told: (name: string) => string) {
    run(async () => {
      setDoing(() => how);
      await how(world.id);
      close();
      news.set({ text: told(world.name) });
    });
  }

  return (
    <Dialog label={heading} onClose={onClose}>
      <div className="fields" ref={body}>
        <h2>{heading}</h2>
        {publication ? (
          <>
            <p>
              {words.since(publication.publisher, t.ago(now - publication.published_at))}
              {publication.is_behind && words.behind}
            </p>
            <p className="hint">{words.aboutStories}</p>
          </>
        ) : (
          <>
            <p>{words.about}</p>
            <p className="hint">{words.aboutSecrets}</p>
          </>
        )}
        {failure && <Trouble failure={failure} />}
        <div className="buttons">
          {world.can_publish && (
            <button
              className={publication?.is_behind === false ? undefined : "primary"}
              aria-busy={busy && doing === shelf.publish}
              onClick={() => change(shelf.publish, words.published)}
            >
              {publication ? words.publishAgain : words.publish}
            </button>
          )}
          {publication && (
            <button
              aria-busy={busy && doing === shelf.withdraw}
              onClick={() => change(shelf.withdraw, words.withdrawn)}
            >
              {words.withdraw}
            </button>
          )}
          <button className="quiet" onClick={close}>
            {t.cancel}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
