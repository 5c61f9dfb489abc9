import { useState } from "react";
import type { ActionView } from "../protocol";
import { t } from "../text";
import { type Act, once } from "./controls";

const FIRST_CHOICES = 8;

export function Actions({ actions, onAct }: { actions: ActionView[]; onAct: Act }) {
  const plain = actions.filter(({ choices }) => !choices);
  const offering = actions.filter(({ choices }) => choices?.length);
  if (!plain.length && !offering.length) return null;
  return (
    <div className="actions" role="group" aria-label={t.play.actions}>
      {plain.length > 0 && (
        <div className="options">
          {plain.map(({ id, label }) => (
            <button key={id} onClick={once(() => onAct(id))}>
              {label}
            </button>
          ))}
        </div>
      )}
      {offering.map((action) => (
        <Choices key={action.id} action={action} onAct={onAct} />
      ))}
    </div>
  );
}

function Choices({ action, onAct }: { action: ActionView; onAct: Act }) {
  const { id, label, choices, choice_names: names } = action;
  const [all, setAll] = useState(false);
  const options = [
    ...new Map(choices?.map((choice, n) => [JSON.stringify(choice), { choice, name: names[n] }])),
  ];
  const shown =
    all || options.length <= FIRST_CHOICES + 1 ? options : options.slice(0, FIRST_CHOICES);
  return (
    <div className="choices" role="group" aria-label={label}>
      <span aria-hidden>{label}</span>
      <div className="options">
        {shown.map(([key, { choice, name }]) => (
          <button key={key} onClick={once(() => onAct(id, choice))}>
            {name}
          </button>
        ))}
        {shown.length < options.length && (
          <button className="quiet" onClick={() => setAll(true)}>
            {t.play.more(options.length - shown.length)}
          </button>
        )}
      </div>
    </div>
  );
}
