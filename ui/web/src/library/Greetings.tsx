import { useCallback, useEffect, useState } from "react";
import { Prose } from "../parts/Prose";
import { Trouble } from "../parts/Trouble";
import type { WorldCard } from "../protocol";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { loadGreetings } from "./shelves";
import "./chips.css";

const TYPING_MS = 400;

interface Props {
  world: WorldCard;
  player: string;
  chosen: number;
  onChoose: (greeting: number) => void;
}

/** The ways that a story can open, with a preview of the one that is chosen. */
export function Greetings({ world, player, chosen, onChoose }: Props) {
  const [name, setName] = useState(player);
  useEffect(() => {
    const timer = setTimeout(() => setName(player), TYPING_MS);
    return () => clearTimeout(timer);
  }, [player]);
  const load = useCallback(() => loadGreetings(world.id, name), [world.id, name]);
  const { value: greetings, failure } = useLoaded(load);
  const text = greetings?.[chosen]?.text;

  return (
    <fieldset className="greetings">
      <legend>{t.library.greeting}</legend>
      <div className="chip-row">
        {Array.from({ length: world.greetings }, (_, n) => (
          <button
            key={n}
            type="button"
            aria-pressed={n === chosen}
            aria-label={greetings?.[n]?.name || t.library.numberedGreeting(n + 1)}
            onClick={() => onChoose(n)}
          >
            <span>{greetings?.[n]?.name || t.number(n + 1)}</span>
          </button>
        ))}
      </div>
      {failure ? (
        <Trouble failure={failure} />
      ) : (
        <div key={chosen} className="preview" tabIndex={0}>
          {text ? (
            <Prose text={text} />
          ) : (
            <p className="hint">{greetings ? t.library.noPreview : t.loading}</p>
          )}
        </div>
      )}
    </fieldset>
  );
}
