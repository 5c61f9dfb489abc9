import type { Row } from "./layout";

// In sixteenths of a rem, as the row's height in map.css is.
const HEIGHT = 60;
const MIDDLE = HEIGHT / 2;
const LANE = 26;
const laneX = (lane: number) => 24 + lane * LANE;

interface Props {
  row: Row;
  first: boolean;
  /** Below 0 above the row where the story stands, and above 0 below it. */
  fromHere: number;
  /** The lane in which the way to the chosen row leaves this one. */
  way: number;
  chosen: boolean;
}

/** A row's slice of the railway. */
export function Rails({ row, first, fromHere, way, chosen }: Props) {
  const { lane, entry, onward, stops } = row;
  const { node } = stops[0];
  const x = laneX(lane);
  const width = x + 20;
  const tone = (current: boolean, lit: boolean) => (current ? "current" : lit ? "lit" : "other");
  const own = tone(node.on_line, chosen || way === lane);
  const folded = stops.length > 1;
  const reach = folded ? 15 : 0;
  const inner = x - LANE;

  return (
    <svg
      className="rails"
      viewBox={`0 0 ${width} ${HEIGHT}`}
      style={{ width: `${width / 16}rem` }}
      aria-hidden
    >
      {entry === "branch" && <path className={own} d={`M${inner} 0C${inner} 18 ${x} 10 ${x} 30`} />}
      {entry === "straight" && <path className={own} d={`M${x} 0V${MIDDLE - reach}`} />}
      {onward && (
        <path
          className={tone(!lane && fromHere < 0, way === lane)}
          d={`M${x} ${MIDDLE + reach}V${HEIGHT}`}
        />
      )}
      {Array.from({ length: lane }, (_, n) => (
        <path
          key={n}
          className={tone(!n && fromHere < 0, way === n)}
          d={`M${laneX(n)} 0V${HEIGHT}`}
        />
      ))}
      {first && lane > 0 && <circle className="current solid" cx={laneX(0)} cy={0} r={2.5} />}
      <g className={own} transform={`translate(${x} ${MIDDLE})`}>
        {folded ? (
          [-8, 0, 8].map((y) => <circle key={y} className="solid" cy={y} r={2.25} stroke="none" />)
        ) : (
          <>
            {fromHere === 0 && <circle className="halo" r={13} />}
            <Station row={row} here={fromHere === 0} />
          </>
        )}
      </g>
    </svg>
  );
}

function Station({ row, here }: { row: Row; here: boolean }) {
  const { node } = row.stops[0];
  const className = here || node.ended ? "solid" : "hollow";
  if (node.ended) return <rect className={className} x={-8} y={-2} width={16} height={4} rx={1} />;
  if (node.checkpoints.length) return <path className={className} d="M0-7.5 7.5 0 0 7.5-7.5 0Z" />;
  if (node.kind === "greeting")
    return <rect className={className} x={-6} y={-6} width={12} height={12} rx={3} />;
  return node.kind === "action" ? (
    <circle className="solid" r={3} />
  ) : (
    <circle className={className} r={5.5} />
  );
}
