import { Flag, Trash2 } from "lucide-react";
import { type SyntheticEvent, useRef, useState } from "react";
import { IconButton } from "../parts/IconButton";
import type { Checkpoint } from "../protocol";
import { t } from "../text";
import { Hindrance, useOrders } from "./orders";
import { Empty, takeFocus } from "./parts";
import type { ToolProps } from "./tool";

// A phone's keyboard would cover the list.
const TOUCH = matchMedia("(pointer: coarse)").matches;

export function Checkpoints({ session, story, close }: ToolProps) {
  const { checkpoints, turn } = story.status;
  const orders = useOrders(session, story);
  const [name, setName] = useState("");
  const [news, setNews] = useState("");
  const [now] = useState(() => Date.now() / 1000);
  const list = useRef<HTMLDivElement>(null);
  const words = t.tools.checkpoints;
  const nameOf = (checkpoint: Checkpoint) => checkpoint.name || t.tools.turn(checkpoint.turn);

  function save(event: SyntheticEvent) {
    event.preventDefault();
    orders.give({ type: "checkpoint", name: name.trim() }, () => {
      setNews(words.saved(name.trim() || t.tools.turn(turn)));
      setName("");
    });
  }

  function forget(checkpoint: Checkpoint) {
    orders.give({ type: "forget", checkpoint: checkpoint.id }, () => {
      setNews(words.forgotten(nameOf(checkpoint)));
      list.current?.focus();
    });
  }

  return (
    <>
      <p className="hint">{words.about}</p>
      <form className="fields" onSubmit={save}>
        <input
          ref={TOUCH ? undefined : takeFocus}
          autoComplete="off"
          dir="auto"
          maxLength={200}
          aria-label={words.name}
          placeholder={words.name}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <button className="primary" {...orders.button}>
          {words.save}
        </button>
      </form>
      <Hindrance orders={orders} />
      <div ref={list} className="saved" tabIndex={-1}>
        {!checkpoints.length && <Empty icon={Flag} text={words.empty} />}
        <ul className="checkpoints">
          {checkpoints
            .toSorted((a, b) => b.made_at - a.made_at)
            .map((checkpoint) => (
              <li key={checkpoint.id}>
                <Flag />
                <span>
                  <bdi>{nameOf(checkpoint)}</bdi>
                  <span className="hint">
                    {checkpoint.name && `${t.tools.turn(checkpoint.turn)} · `}
                    {t.ago(now - checkpoint.made_at)}
                  </span>
                </span>
                <button
                  aria-label={words.restoreOne(nameOf(checkpoint))}
                  disabled={orders.button.disabled}
                  onClick={() => orders.give({ type: "restore", checkpoint: checkpoint.id }, close)}
                >
                  {words.restore}
                </button>
                <IconButton
                  icon={Trash2}
                  label={words.forget(nameOf(checkpoint))}
                  disabled={orders.button.disabled}
                  onClick={() => forget(checkpoint)}
                />
              </li>
            ))}
        </ul>
      </div>
      <p className="hint" role="status">
        {news}
      </p>
    </>
  );
}
