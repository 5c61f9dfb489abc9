/** Pictures for worlds that bring none. Each is 300 by 400, and leaves its top dark for a name. */

import { memo } from "react";
import { Threads, dice } from "../parts/Threads";

type Roll = () => number;

function times<T>(count: number, make: (n: number) => T): T[] {
  return Array.from({ length: count }, (_, n) => make(n));
}

function stars(roll: Roll, count: number, depth: number) {
  const dots = times(count, () => `M${roll() * 300} ${roll() * depth}h0`);
  return <path className="stars" d={dots.join("")} />;
}

function moon(cx: number, cy: number, r: number) {
  return (
    <>
      {times(4, (n) => (
        <circle
          key={n}
          className="moon"
          cx={cx}
          cy={cy}
          r={r * (1 + n * 0.45)}
          opacity={n ? 0.07 : 1}
        />
      ))}
    </>
  );
}

/** The nearer a layer is, from 0 to 1, the darker. */
function layer(d: string, nearness: number) {
  return (
    <>
      <path className="land" d={d} />
      <path className="shade" d={d} opacity={nearness} />
    </>
  );
}

function sea(roll: Roll) {
  const size = 22 + roll() * 10;
  const arc = (x: number, y: number, r: number) => `M${x - r} ${y}a${r} ${r} 0 0 1 ${2 * r} 0`;
  const rows = Math.ceil(170 / (size * 0.55));
  return (
    <>
      {stars(roll, 24, 200)}
      {moon(80 + roll() * 140, 212, 40 + roll() * 12)}
      {times(rows, (row) => {
        const y = 256 + row * size * 0.55;
        const waves = (r: number) =>
          times(8, (n) => arc((2 * n + (row % 2)) * size, y, r)).join("");
        return (
          <g key={row}>
            {layer(`${waves(size)}M0 ${y - 1}H300V400H0Z`, (row + 1) / rows)}
            <path
              className="thread"
              d={times(4, (n) => waves(size * (1 - n * 0.22))).join("")}
              opacity={0.6 - row * 0.035}
            />
          </g>
        );
      })}
    </>
  );
}

function forest(roll: Roll) {
  function pine(x: number, ground: number, height: number) {
    const tiers = times(5, (n) => {
      const [top, half] = [ground - height * (1 - n * 0.16), height * (0.09 + n * 0.035)];
      return `M${x} ${top}l${half} ${height * 0.36}h${-2 * half}Z`;
    });
    return tiers.join("");
  }
  return (
    <>
      {stars(roll, 30, 220)}
      {moon(70 + roll() * 160, 190, 26 + roll() * 10)}
      {times(4, (depth) => {
        const [ground, count] = [262 + depth * 46, 17 - depth * 4];
        const trees = times(count, (n) =>
          pine(((n + roll()) * 300) / count, ground + 2, (38 + depth * 27) * (0.7 + roll() * 0.6)),
        );
        return (
          <g key={depth}>{layer(`${trees.join("")}M0 ${ground}H300V400H0Z`, 0.1 + depth * 0.3)}</g>
        );
      })}
    </>
  );
}

function city(roll: Roll) {
  return (
    <>
      {stars(roll, 24, 200)}
      {moon(70 + roll() * 160, 188, 30 + roll() * 12)}
      {times(3, (depth) => {
        let [walls, windows] = ["", ""];
        for (let x = -roll() * 20, width; x < 300; x += width - 0.5) {
          width = 20 + depth * 9 + roll() * 18;
          const top = 212 + depth * 52 + roll() * 48;
          const roof = [0, 0.45, 0.45, 1.3][Math.floor(roll() * 4)]! * width;
          walls += `M${x} 400V${top}l${width / 2} ${-roof}l${width / 2} ${roof}V400Z`;
          const lit = times(
            6,
            (n) =>
              `M${x + width * (0.33 + (n % 2) * 0.34)} ${top + 9 + (n >> 1) * 15}v${4 + depth}`,
          );
          windows += lit.filter(() => roll() < 0.3).join("");
        }
        return (
          <g key={depth}>
            {layer(walls, 0.2 + depth * 0.4)}
            <path
              className="windows"
              d={windows}
              strokeWidth={2 + depth}
              opacity={0.5 + depth * 0.2}
            />
          </g>
        );
      })}
    </>
  );
}

function doorway(roll: Roll) {
  const point = roll() < 0.5 ? 1 : 1.5;
  const arch = (half: number, top: number) => {
    const curve = `A${half * point} ${half * point} 0 0 1`;
    const spring = top + half * Math.sqrt(2 * point - 1);
    return `M${150 - half} 310V${spring}${curve} 150 ${top}${curve} ${150 + half} ${spring}V310`;
  };
  const lean = (roll() - 0.5) * 160;
  return (
    <>
      <rect className="shade" width="300" height="400" opacity="0.55" />
      {times(6, (n) => (
        <g key={n}>
          <path className="moon" d={arch(30 + n * 15, 205 - n * 13)} opacity={n ? 0.06 : 1} />
          <path className="thread" d={arch(30 + n * 15, 205 - n * 13)} opacity={0.6 - n * 0.08} />
        </g>
      ))}
      <path className="shade" d="M144 310l2-25a5 5 0 1 1 8 0l3 25ZM0 310H300V400H0Z" />
      <path className="moon" d={`M120 310h60L${260 + lean} 400h-220Z`} opacity="0.22" />
      <path
        className="thread"
        d={times(5, (n) => `M0 ${310 + n * (n + 1) * 4}h300`).join("")}
        opacity="0.35"
      />
    </>
  );
}

function orrery(roll: Roll) {
  const tilt = (roll() - 0.5) * 60;
  return (
    <>
      <rect className="shade" width="300" height="400" opacity="0.5" />
      {stars(roll, 90, 400)}
      <g transform={`translate(150 245) rotate(${tilt})`}>
        {moon(0, 0, 24)}
        {times(6, (n) => {
          const [rx, angle] = [58 + n * 27, roll() * 7];
          const ry = rx * 0.5;
          return (
            <g key={n}>
              <ellipse className="thread" rx={rx} ry={ry} opacity={0.75 - n * 0.1} />
              <circle
                className="moon"
                cx={rx * Math.cos(angle)}
                cy={ry * Math.sin(angle)}
                r={2.5 + roll() * 5}
              />
            </g>
          );
        })}
      </g>
    </>
  );
}

const SCENES = [sea, forest, city, doorway, orrery, null];

/** The same picture for the same seed, in the accent colour. */
export const CoverArt = memo(function CoverArt({ seed }: { seed: string }) {
  const roll = dice(seed);
  const scene = SCENES[Math.floor(roll() * SCENES.length)];
  if (!scene) return <Threads seed={seed} />;
  return (
    <svg className="threads" viewBox="0 0 300 400" preserveAspectRatio="xMidYMid slice">
      {scene(roll)}
    </svg>
  );
});
