import { Check, Image, Minus } from "lucide-react";
import { WebPanel } from "../host/WebPanel";
import { Picture } from "../looks/Picture";
import { tint } from "../parts/tint";
import type { Session } from "../play/session";
import type { JsonValue, PanelView, WorldView } from "../protocol";
import type { Mixer } from "../sound/mixer";
import { t } from "../text";
import { useControls } from "./controls";
import { type Display, pictureOf, wording } from "./displays";
import { Grid } from "./Grid";
import { Reading, Shift, Track } from "./Meter";
import { People } from "./People";
import { Places } from "./Places";
import { Buttons } from "./Things";
import { Value } from "./Value";

interface Props {
  display: Display;
  session: Session;
  world: WorldView;
  mixer: Mixer;
}

export function Name({ icon, name }: { icon: string; name: string }) {
  return (
    <>
      {icon && <i aria-hidden>{icon} </i>}
      {name}
    </>
  );
}

export function Shown(props: Props) {
  const { inspect } = useControls();
  const { kind, name, icon, color, panel, variable, listing } = props.display;
  const named = panel?.show_name ?? true;
  const label = (named || icon) && <Name icon={icon} name={named ? name : ""} />;
  const large = listing !== undefined || kind === "image" || kind === "web";
  return (
    <div
      className={`variable ${large ? "large" : "line"} ${color ? "tinted" : ""}`}
      style={tint(color)}
    >
      {variable && (label || !large) ? (
        <button
          className="name"
          aria-label={named ? undefined : name}
          aria-haspopup="dialog"
          title={t.state.history}
          onClick={() => inspect({ name, color, path: [variable.id], tiers: panel?.tiers })}
        >
          {label}
        </button>
      ) : (
        (icon || (named && name)) && <span className="name">{label}</span>
      )}
      <Body {...props} />
      <Buttons ids={panel?.actions} />
    </div>
  );
}

function Body({ display, session, world, mixer }: Props) {
  const { kind, name, panel, variable, listing, scale } = display;
  const value = variable?.value ?? null;
  const path = [variable?.id ?? ""];
  if (scale) {
    const of = scale.capped ? scale.max : undefined;
    return (
      <>
        <Reading value={scale.value} of={of} panel={panel} path={path} />
        <Track name={name} tiers={panel?.tiers} {...scale} />
      </>
    );
  }
  if (listing && kind === "grid") return <Grid items={listing.items} panel={panel} />;
  if (listing && kind === "map") return <Places places={listing.places} display={display} />;
  if (listing) return <People people={listing.people} display={display} />;
  if (panel && kind === "image") return <Scene panel={panel} value={value} world={world} />;
  if (panel && kind === "web") return <WebPanel panel={panel} session={session} mixer={mixer} />;
  if (panel || typeof value === "number") {
    return (
      <span className={`value wording ${panel?.size ?? ""}`} dir="auto">
        <Shift path={path} />
        {wording(display)}
      </span>
    );
  }
  if (typeof value === "boolean") {
    return (
      <span className={value ? "flag raised" : "flag"}>
        {value ? <Check /> : <Minus />}
        {wording(display)}
      </span>
    );
  }
  return <Value value={value} />;
}

function Scene({ panel, value, world }: { panel: PanelView; value: JsonValue; world: WorldView }) {
  const { name, source, shape, size } = panel;
  const usual = (
    <Picture source={pictureOf(source, world) || source} alt={name} otherwise={<Image />} />
  );
  return (
    <div className={`scene ${shape} ${size}`}>
      <Picture source={pictureOf(value, world)} alt={name} otherwise={usual} />
    </div>
  );
}
