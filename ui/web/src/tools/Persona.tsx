import { type SyntheticEvent, useState } from "react";
import { PersonaPicker } from "../library/PersonaPicker";
import { t } from "../text";
import { Hindrance, useOrders } from "./orders";
import type { ToolProps } from "./tool";

export function Persona({ session, story, close }: ToolProps) {
  const [persona, setPersona] = useState(story.status.persona);
  const orders = useOrders(session, story);

  function save(event: SyntheticEvent) {
    event.preventDefault();
    const { name, description } = persona;
    orders.give({ type: "persona", name: name.trim(), description: description.trim() }, close);
  }

  return (
    <form className="fields" onSubmit={save}>
      <p className="hint">{t.tools.persona.about}</p>
      <PersonaPicker
        value={persona}
        onChange={setPersona}
        placeholder={story.status.persona.name ? undefined : story.world.player}
      />
      <Hindrance orders={orders} />
      <div className="buttons">
        <button className="primary" {...orders.button}>
          {t.tools.persona.use}
        </button>
        <button type="button" className="quiet" onClick={close}>
          {t.cancel}
        </button>
      </div>
    </form>
  );
}
