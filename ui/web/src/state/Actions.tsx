import { useState } from "react";
import { Menu, MenuItem } from "../parts/Menu";
import type { ActionView } from "../protocol";
import { t } from "../text";
import { useMediaQuery } from "../useMediaQuery";
import { type Act, once } from "./controls";

const FIRST_CHOICES = 8;
// With more choices than this in all, a phone would show little else, so it folds them into menus.
const PHONE_CHOICES = 5;

export function Actions({ actions, onAct }: { actions: ActionView[]; onAct: Act }) {
  const narrow = useMediaQuery("(width < 36rem)");
  const plain = actions.filter(({ choices }) => !choices);
  const offering = actions.filter(({ choices }) => choices?.length);
  const folded = narrow && offering.flatMap(optionsOf).length > PHONE_CHOICES;
  if (!plain.length && !offering.length) return null;
  return (
    <div className="actions" role="group" aria-label={t.play.actions}>
      {(plain.length > 0 || folded) && (
        <div className="options">
          {plain.map(({ id, label }) => (
            <button key={id} onClick={once(() => onAct(id))}>
              {label}
            </button>
          ))}
          {folded &&
            offering.map((action) => (
              <Menu key={action.id} label={action.label} icon={null}>
                {optionsOf(action).map(([key, { choice, name }]) => (
                  <MenuItem key={key} onClick={once(() => onAct(action.id, choice))}>
                    {name}
                  </MenuItem>
                ))}
              </Menu>
            ))}
        </div>
      )}
      {!folded &&
        offering.map((action) => <Choices key={action.id} action={action} onAct={onAct} />)}
    </div>
  );
}

function optionsOf({ choices, choice_names: names }: ActionView) {
  return [
    ...new Map(choices?.map((choice, n) => [JSON.stringify(choice), { choice, name: names[n] }])),
  ];
}

function Choices({ action, onAct }: { action: ActionView; onAct: Act }) {
  const { id, label } = action;
  const [all, setAll] = useState(false);
  const options = optionsOf(action);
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
