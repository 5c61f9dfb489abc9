import type { SyntheticEvent } from "react";
import { remembered, useStore } from "../store";
import { t } from "../text";
import { Hindrance, useOrders } from "./orders";
import { takeFocus } from "./parts";
import type { ToolProps } from "./tool";

export function Note({ session, story, close }: ToolProps) {
  const { note } = story.status;
  // A stray Escape or a reload loses no words.
  const draft = remembered<string | null>(`note.${session.id}`, null);
  const text = useStore(draft) ?? note;
  const orders = useOrders(session, story);
  const words = t.tools.note;

  function leave() {
    draft.set(null);
    close();
  }

  function save(event: SyntheticEvent) {
    event.preventDefault();
    orders.give({ type: "note", text: text.trim() }, leave);
  }

  return (
    <form className="fields" onSubmit={save}>
      <p className="hint">{words.about}</p>
      <textarea
        ref={takeFocus}
        rows={6}
        dir="auto"
        maxLength={20_000}
        aria-label={words.title}
        placeholder={words.example}
        value={text}
        onChange={(event) => draft.set(event.target.value)}
        onKeyDown={(event) => {
          const chord = event.key === "Enter" && (event.ctrlKey || event.metaKey);
          if (chord && !event.nativeEvent.isComposing) save(event);
        }}
      />
      <Hindrance orders={orders} />
      <div className="buttons">
        <button className="primary" {...orders.button}>
          {t.play.save}
        </button>
        <button type="button" className="quiet" onClick={leave}>
          {t.cancel}
        </button>
        {text.trim() !== note && <span className="hint">{words.unsaved}</span>}
      </div>
    </form>
  );
}
