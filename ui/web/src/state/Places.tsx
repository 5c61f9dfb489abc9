import { Maximize2 } from "lucide-react";
import { type CSSProperties, useEffect, useId, useRef, useState } from "react";
import { Dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";
import type { PlaceView } from "../protocol";
import { t } from "../text";
import { useMediaQuery } from "../useMediaQuery";
import { once, useControls } from "./controls";
import { type Display, choiceOf, wording } from "./displays";
import { Buttons, Card, Emblem } from "./Things";

// In places, across and down: about as much as the side has room for.
const ROOM = { columns: 4, rows: 5 };

interface Props {
  places: PlaceView[];
  display: Display;
}

function extent(places: PlaceView[]) {
  const most = (axis: "x" | "y") => Math.max(...places.map((place) => place[axis])) + 1;
  return { columns: most("x"), rows: most("y") };
}

function centre(frame: HTMLElement) {
  const spot = frame.querySelector<HTMLElement>("[aria-current]")?.getBoundingClientRect();
  const box = frame.getBoundingClientRect();
  if (!spot) return;
  frame.scrollBy(
    spot.x + spot.width / 2 - box.x - box.width / 2,
    spot.y + spot.height / 2 - box.y - box.height / 2,
  );
}

export function Places({ places, display }: Props) {
  const here = places.find((place) => place.here)?.id;
  // The large map makes way once the player has travelled.
  const [enlarged, setEnlarged] = useState<{ at?: string } | null>(null);
  if (enlarged && enlarged.at !== here) setEnlarged(null);
  const { columns, rows } = extent(places);
  return (
    <>
      <span className="value" dir="auto">
        {wording(display)}
      </span>
      {places.length ? (
        <Atlas places={places} display={display} />
      ) : (
        <p className="hint">{t.state.nowhere}</p>
      )}
      {(columns > ROOM.columns || rows > ROOM.rows) && (
        <IconButton
          icon={Maximize2}
          label={t.state.enlarge}
          className="enlarge"
          onClick={() => setEnlarged({ at: here })}
        />
      )}
      {enlarged && (
        <Dialog label={display.name} onClose={() => setEnlarged(null)}>
          <h2>{display.name}</h2>
          <Atlas places={places} display={display} />
        </Dialog>
      )}
    </>
  );
}

function Atlas({ places, display: { name, panel } }: Props) {
  const { actions, act, waiting } = useControls();
  const [chosen, setChosen] = useState<{ id: string; from?: string } | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const prefix = useId();
  const here = places.find((place) => place.here);
  const named = new Map(places.map((place) => [place.id, place]));
  const shown = chosen && chosen.from === here?.id ? named.get(chosen.id) : undefined;
  const { columns, rows } = extent(places);
  const travel = actions.find(({ id }) => id === panel?.travel);
  const others = actions.filter(
    (action) => action !== travel && panel?.actions.includes(action.id),
  );
  const leads = (place: PlaceView) =>
    !place.here && travel && choiceOf(travel, place.id) !== undefined;
  const offers = (place: PlaceView) =>
    others.some((other) => choiceOf(other, place.id) !== undefined);

  useEffect(() => {
    // A dialog has no size until it has opened, which is after this effect.
    const request = requestAnimationFrame(() => centre(scroller.current!));
    return () => cancelAnimationFrame(request);
  }, [here?.id, columns, rows]);

  // One click travels, unless there is more than that to do with the place. A finger cannot hover
  // to read about it first, so there a tap shows its card.
  const hovers = useMediaQuery("(hover: hover)");
  const direct = (place: PlaceView) => hovers && leads(place) && !offers(place) && !waiting;
  function choose(place: PlaceView) {
    if (!direct(place)) return setChosen(place === shown ? null : { id: place.id, from: here?.id });
    act(travel!.id, choiceOf(travel!, place.id));
  }
  const facts = (place: PlaceView) =>
    place.links.length ? t.state.leadsTo(place.links.map((id) => named.get(id)!.name)) : "";

  return (
    <>
      <div className="atlas" ref={scroller} role="group" aria-label={name}>
        <div className="land" style={{ "--columns": columns, "--rows": rows } as CSSProperties}>
          <svg viewBox={`-0.5 -0.5 ${columns} ${rows}`} preserveAspectRatio="none" aria-hidden>
            {places.flatMap((a) =>
              a.links
                .filter((id) => id > a.id)
                .map((id) => named.get(id)!)
                .map((b) => (
                  <line
                    key={JSON.stringify([a.id, b.id])}
                    className={a.here || b.here ? "near" : undefined}
                    x1={a.x}
                    y1={a.y}
                    x2={b.x}
                    y2={b.y}
                  />
                )),
            )}
          </svg>
          {places.map((place, n) => (
            <button
              key={place.id}
              className={leads(place) ? "place open" : "place"}
              style={{ "--x": place.x, "--y": place.y } as CSSProperties}
              aria-label={direct(place) ? `${travel!.label}: ${place.name}` : undefined}
              aria-describedby={`${prefix}${n}`}
              aria-current={place.here ? "location" : undefined}
              aria-expanded={direct(place) ? undefined : place === shown}
              title={[place.name, place.description].filter(Boolean).join("\n")}
              onClick={once(() => choose(place))}
            >
              <span className="spot">
                <Emblem thing={place} />
              </span>
              <span className="label" dir="auto">
                {place.name}
              </span>
              <span id={`${prefix}${n}`} hidden>
                {place.description} {facts(place)}
              </span>
            </button>
          ))}
        </div>
      </div>
      {shown && (
        <Card key={shown.id} thing={shown}>
          <p className="hint">{shown.here ? t.state.here : facts(shown)}</p>
          <Buttons
            ids={[...(travel && leads(shown) ? [travel] : []), ...others].map(({ id }) => id)}
            on={shown}
          />
        </Card>
      )}
    </>
  );
}
