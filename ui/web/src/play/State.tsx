import { PanelRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { tint } from "../parts/tint";
import type { JsonValue, VariableView } from "../protocol";
import { t } from "../text";
import { isObject, spell, tally } from "./values";
import "./state.css";

const GLANCED = 3;

type Bar = VariableView & { value: number };

function isBar(variable: VariableView): variable is Bar {
  return variable.show === "bar" && typeof variable.value === "number";
}

function Name({ variable: { icon, name } }: { variable: VariableView }) {
  return (
    <span className="name">
      {icon && <span aria-hidden>{icon} </span>}
      {name}
    </span>
  );
}

function Meter({ bar }: { bar: Bar }) {
  const { value, name } = bar;
  const [min, max] = [bar.min ?? Math.min(0, value), bar.max ?? Math.max(100, value)];
  const width = `${max > min ? ((value - min) / (max - min)) * 100 : 100}%`;
  return (
    <div className="meter tinted" style={tint(bar.color)}>
      <Name variable={bar} />
      <span className="amount">
        {t.number(value)}
        {bar.max !== null && <small> / {t.number(bar.max)}</small>}
      </span>
      <div
        className="track"
        role="meter"
        aria-label={name}
        aria-valuenow={value}
        aria-valuemin={min}
        aria-valuemax={max}
      >
        <div className="fill trail" style={{ width }} />
        <div className="fill" style={{ width }} />
      </div>
    </div>
  );
}

function Entry({ name, value }: { name: ReactNode; value: JsonValue }) {
  return (
    <div className="variable">
      {name}
      <Value value={value} />
    </div>
  );
}

function Value({ value }: { value: JsonValue }) {
  if (Array.isArray(value) && value.length) {
    return (
      <ul className="items">
        {tally(value).map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    );
  }
  if (isObject(value) && Object.keys(value).length) {
    return (
      <div className="parts">
        {Object.entries(value).map(([key, part]) => (
          <Entry key={key} name={<span className="name">{key}</span>} value={part} />
        ))}
      </div>
    );
  }
  const text = spell(value);
  return <span className={text === t.state.nothing ? "value none" : "value"}>{text}</span>;
}

function Variables({ variables }: { variables: VariableView[] }) {
  return (
    <div className="variables">
      {variables.map((variable) =>
        isBar(variable) ? (
          <Meter key={variable.id} bar={variable} />
        ) : (
          <Entry key={variable.id} name={<Name variable={variable} />} value={variable.value} />
        ),
      )}
    </div>
  );
}

/** At the side where there is room. Elsewhere its first bars are a button that opens a drawer. */
export function State({ variables }: { variables: VariableView[] }) {
  const [open, setOpen] = useState(false);
  const bars = variables.filter(isBar).slice(0, GLANCED);
  return (
    <>
      <aside className="state" aria-label={t.state.title} tabIndex={0}>
        <Variables variables={variables} />
      </aside>
      <button className="glance" onClick={() => setOpen(true)}>
        <span className="unseen">{t.state.show}</span>
        {bars.length ? (
          bars.map((bar) => <Meter key={bar.id} bar={bar} />)
        ) : (
          <span aria-hidden>{t.state.title}</span>
        )}
        <PanelRight />
      </button>
      {open && (
        <Dialog kind="drawer" label={t.state.title} onClose={() => setOpen(false)}>
          <h2>{t.state.title}</h2>
          <Variables variables={variables} />
        </Dialog>
      )}
    </>
  );
}
