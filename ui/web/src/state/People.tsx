import { ChartLine } from "lucide-react";
import { useState } from "react";
import type { PersonView } from "../protocol";
import { t } from "../text";
import { useControls } from "./controls";
import type { Display } from "./displays";
import { Reading, Track } from "./Meter";
import { Buttons, Emblem, intoView } from "./Things";
import { Value } from "./Value";

export function People({ people, display }: { people: PersonView[]; display: Display }) {
  if (!people.length) return <span className="value none">{t.state.nobody}</span>;
  return (
    <ul className="people">
      {people.map((person) => (
        <Person key={person.id} person={person} display={display} />
      ))}
    </ul>
  );
}

function Person({ person, display }: { person: PersonView; display: Display }) {
  const { inspect } = useControls();
  const [open, setOpen] = useState(false);
  const { name, value, min, max, description, details } = person;
  const { panel, variable, color } = display;
  const path = [variable!.id, ...person.path];
  const tiers = panel?.tiers;
  return (
    <li>
      <div className="person">
        <span className="face">
          <Emblem thing={person} otherwise={<span aria-hidden>{[...name][0]}</span>} />
        </span>
        <button aria-expanded={open} dir="auto" onClick={() => setOpen(!open)}>
          {name}
        </button>
        {value !== null && (
          <>
            <Reading value={value} panel={panel} path={path} />
            <Track name={name} value={value} min={min} max={max} tiers={tiers} signed />
          </>
        )}
      </div>
      {open && (
        <div className="thing" role="group" aria-label={name} ref={intoView}>
          {description && <p dir="auto">{description}</p>}
          {Object.keys(details).length > 0 && <Value value={details} />}
          <Buttons ids={panel?.actions} on={person}>
            <button
              className="quiet"
              aria-haspopup="dialog"
              onClick={() =>
                inspect({ name, color, tiers, path: value === null ? path.slice(0, 2) : path })
              }
            >
              <ChartLine />
              {t.state.history}
            </button>
          </Buttons>
        </div>
      )}
    </li>
  );
}
