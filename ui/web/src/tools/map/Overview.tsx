import { type PointerEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { type Outline, type Point, outline } from "./outline";
import { type Stop, type Tree, isMarked, wayTo } from "./tree";

const MARGIN = 14;
const WIDEST_STEP = 72;
const WIDEST_LEVEL = 17;
/** Stations nearer together than this would blur into their rail. */
const LEAST_GAP = 9;

interface Props {
  tree: Tree;
  swipes: boolean;
  chosen: Stop;
  onChoose: (stop: Stop) => void;
}

/** The whole story at a glance. It offers nothing that the rows do not, so it takes no focus. */
export function Overview({ tree, swipes, chosen, onChoose }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const [size, setSize] = useState<Point | null>(null);
  const shape = useMemo(() => outline(tree, swipes), [tree, swipes]);
  const at = useMemo(() => size && fit(shape, size), [shape, size]);

  useLayoutEffect(() => {
    const resizes = new ResizeObserver(([entry]) =>
      setSize({ x: entry!.contentRect.width, y: entry!.contentRect.height }),
    );
    resizes.observe(svg.current!);
    return () => resizes.disconnect();
  }, []);

  const network = useMemo(() => {
    if (!at) return null;
    const stops = [...shape.places.keys()];
    const roomy = (stop: Stop) => !stop.parent || at(stop).x - at(stop.parent).x >= LEAST_GAP;
    const dots = (among: Stop[]) => among.map((stop) => `M${xy(at(stop))}h0`).join("");
    const stations = (current: boolean) =>
      dots(stops.filter((stop) => stop.node.on_line === current && roomy(stop) && !isMarked(stop)));
    return {
      under: (
        <>
          <path className="other" d={shape.tracks.map((stops) => rail(stops, at)).join("")} />
          <path className="other dots" d={stations(false)} />
        </>
      ),
      over: (
        <>
          <path className="current" d={rail(wayTo(tree.here).reverse(), at)} />
          <path className="current dots" d={stations(true)} />
          {stops.filter(isMarked).map((stop) => (
            <path
              key={stop.node.id}
              className={`${stop.node.on_line ? "current" : "other"} hollow`}
              d={`M${xy(at(stop))}${stop.node.ended ? "m0-6v12" : "m0-5 5 5-5 5-5-5Z"}`}
            />
          ))}
          <circle className="current solid" cx={at(tree.here).x} cy={at(tree.here).y} r={4.5} />
        </>
      ),
    };
  }, [at, shape, tree]);

  function point(event: PointerEvent) {
    if (!at || !event.buttons) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const distance = (stop: Stop) =>
      Math.hypot(at(stop).x + left - event.clientX, at(stop).y + top - event.clientY);
    onChoose([...shape.places.keys()].reduce((a, b) => (distance(b) < distance(a) ? b : a)));
  }

  return (
    <svg ref={svg} className="map-overview" aria-hidden onPointerDown={point} onPointerMove={point}>
      {at && network && (
        <>
          {network.under}
          <path className="lit" d={rail(wayTo(chosen).reverse(), at)} />
          {network.over}
          <circle className="ring" cx={at(chosen).x} cy={at(chosen).y} r={9} />
        </>
      )}
    </svg>
  );
}

/** Where a stop lies in a box. No stop is the point from which the greetings set out. */
type Placing = (stop: Stop | null) => Point;

function fit({ places, width, top, bottom }: Outline, box: Point): Placing {
  const step = Math.min((box.x - 2 * MARGIN) / width, WIDEST_STEP);
  const level = Math.min((box.y - 2 * MARGIN) / (bottom - top), WIDEST_LEVEL);
  return (stop) => {
    const { x, y } = stop ? places.get(stop)! : { x: 0, y: 0 };
    return {
      x: box.x / 2 + (x - width / 2) * step,
      y: box.y / 2 + (y - (top + bottom) / 2) * level,
    };
  };
}

const xy = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** A path along stops that follow one another, from the parent of the first. */
function rail(stops: Stop[], at: Placing): string {
  let path = `M${xy(at(stops[0]!.parent))}`;
  for (const stop of stops) {
    const [from, to] = [at(stop.parent), at(stop)];
    if (from.y === to.y) continue;
    const x = (from.x + to.x) / 2;
    path += `L${xy(from)}C${xy({ x, y: from.y })} ${xy({ x, y: to.y })} ${xy(to)}`;
  }
  return `${path}L${xy(at(stops.at(-1)!))}`;
}
