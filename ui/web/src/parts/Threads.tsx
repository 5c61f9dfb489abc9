import { memo } from "react";
import "./threads.css";

const [WIDTH, HEIGHT] = [300, 400];
const RIDGES = 6;
const THREADS = 4;

/** The same numbers for the same seed, each from 0 to 1. */
export function dice(seed: string) {
  let state = [...seed].reduce((sum, letter) => Math.imul(sum, 31) + letter.codePointAt(0)!, 7);
  return () => {
    state = Math.imul(state, 1664525) + 1013904223;
    return (state >>> 0) / 2 ** 32;
  };
}

function ridge(level: number, roll: () => number): string {
  const waves = [1, 2.1, 4.3].map((pace) => ({ pace: pace + roll(), phase: roll() * 7 }));
  const points = Array.from({ length: 61 }, (_, n) => {
    const rise = waves.reduce((sum, w) => sum + Math.sin((n / 22) * w.pace + w.phase) / w.pace, 0);
    return `${(n * WIDTH) / 60} ${(level + rise * 19).toFixed(1)}`;
  });
  return `M${points.join("L")}`;
}

/** A woven landscape in the accent colour, different for every seed. */
export const Threads = memo(function Threads({ seed }: { seed: string }) {
  const roll = dice(seed);
  const ridges = Array.from({ length: RIDGES }, (_, n) => ridge(218 + n * 31, roll));
  const moon = { cx: 70 + roll() * 160, cy: 162 + roll() * 14, r: 22 + roll() * 10 };
  return (
    <svg
      className="threads"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      preserveAspectRatio="xMidYMid slice"
      aria-hidden
    >
      {Array.from({ length: 12 }, (_, n) => (
        <circle
          key={n}
          className="halo"
          {...moon}
          r={moon.r + (n + 1) ** 1.45 * 6}
          opacity={0.3 - n * 0.02}
        />
      ))}
      <circle className="moon" {...moon} />
      {ridges.map((line, depth) => (
        <g key={depth}>
          <path className="land" d={`${line}V${HEIGHT}H0Z`} />
          <path className="shade" d={`${line}V${HEIGHT}H0Z`} opacity={(depth + 0.5) / RIDGES} />
          {Array.from({ length: THREADS }, (_, n) => (
            <path
              key={n}
              className="thread"
              d={line}
              transform={`translate(0 ${n * (4 + n)})`}
              opacity={0.55 / (n + 1)}
            />
          ))}
        </g>
      ))}
    </svg>
  );
});
