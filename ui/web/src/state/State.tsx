import { PanelRight } from "lucide-react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { WebPanel } from "../host/WebPanel";
import { Dialog } from "../parts/Dialog";
import { tint } from "../parts/tint";
import type { JsonValue } from "../protocol";
import type { Mixer } from "../sound/mixer";
import { t } from "../text";
import { type Bar, type Display, barOf, displays } from "./displays";
import { GridPanel, ImagePanel, TextPanel } from "./Panels";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { isObject, spell, tally } from "./values";
import "./state.css";

const GLANCED = 3;
const PANELS = { bar: TextPanel, text: TextPanel, image: ImagePanel, grid: GridPanel, relationships: GridPanel, map: TextPanel };
const wide = matchMedia("(width >= 60rem)");

function watchWidth(changed: () => void) {
  wide.addEventListener("change", changed);
  return () => wide.removeEventListener("change", changed);
}

function Name({ icon, name }: { icon: string; name: string }) {
  if (!icon && !name) return null;
  return (
    <span className="name">
      {icon && <span aria-hidden>{icon} </span>}
      {name}
    </span>
  );
}

function Meter({ bar }: { bar: Bar }) {
  const { value, name, icon } = bar;
  const [min, max] = [bar.min ?? Math.min(0, value), bar.max ?? Math.max(100, value)];
  const width = `${max > min ? ((value - min) / (max - min)) * 100 : 100}%`;
  return (
    <div className="meter tinted" style={tint(bar.color)}>
      {!bar.nameless && <Name icon={icon} name={name} />}
      {!bar.bare && (
        <span className="amount">
          {t.number(value)}
          {bar.max !== null && <small> / {t.number(bar.max)}</small>}
        </span>
      )}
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

interface Props {
  session: Session;
  story: Story;
  mixer: Mixer;
}

function Shown({ display, session, story, mixer }: Props & { display: Display }) {
  const { panel, variable } = display;
  const bar = barOf(display, story.status.variables);
  if (bar) return <Meter bar={bar} />;
  if (!panel) {
    const { icon, name, value } = variable;
    return <Entry name={<Name icon={icon} name={name} />} value={value} />;
  }
  const Panel = panel.type === "web" ? null : PANELS[panel.type];
  const name = panel.show_name ? panel.name || (variable?.name ?? "") : "";
  return (
    <div className="variable">
      <Name icon={panel.icon || (variable?.icon ?? "")} name={name} />
      {Panel ? (
        <Panel panel={panel} value={variable?.value} world={story.world} />
      ) : (
        <WebPanel panel={panel} session={session} mixer={mixer} />
      )}
    </div>
  );
}

/** At the side where there is room. Elsewhere its first bars are a button that opens a drawer. */
export function State(props: Props) {
  const { world, status } = props.story;
  const [open, setOpen] = useState(false);
  // Not left to the style sheet, since a hidden web panel would still run.
  const hasRoom = useSyncExternalStore(watchWidth, () => wide.matches);
  const all = displays(world.panels, status.variables);
  if (!all.length) return null;

  const shown = (
    <div className="variables">
      {all.map((display, n) => (
        <Shown key={display.panel ? n : `.${display.variable.id}`} display={display} {...props} />
      ))}
    </div>
  );
  if (hasRoom) {
    return (
      <aside className="state" aria-label={t.state.title} tabIndex={0}>
        {shown}
      </aside>
    );
  }
  const bars = all.flatMap((display) => barOf(display, status.variables) ?? []).slice(0, GLANCED);
  return (
    <>
      <button className="glance" onClick={() => setOpen(true)}>
        <span className="unseen">{t.state.show}</span>
        {bars.length ? (
          bars.map((bar, n) => <Meter key={n} bar={bar} />)
        ) : (
          <span aria-hidden>{t.state.title}</span>
        )}
        <PanelRight />
      </button>
      {open && (
        <Dialog kind="drawer" label={t.state.title} onClose={() => setOpen(false)}>
          <h2>{t.state.title}</h2>
          {shown}
        </Dialog>
      )}
    </>
  );
}
