import type { PointerEvent } from "react";
import type { Moment } from "../protocol";
import { t } from "../text";
import { causeOf } from "./Changes";

const MOST_DOTS = 40;

interface Props {
  moments: Moment[];
  tiers?: Record<string, number>;
  marked: Moment | null;
  onMark: (moment: Moment | null) => void;
}

/** A number's changes, evenly spaced, since a single turn may hold many. */
export function Chart({ moments, tiers = {}, marked, onMark }: Props) {
  const points = moments.filter(({ path, new: now }) => !path.length && typeof now === "number");
  if (points.length < 2) return null;
  const values = points.map((point) => point.new as number);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const across = (n: number) => (n / (points.length - 1)) * 100;
  const down = (value: number) => (high > low ? ((high - value) / (high - low)) * 100 : 50);
  const line = values.map((value, n) => `${across(n)},${down(value)}`).join(" ");
  const [first, last, least, most] = [values[0]!, values.at(-1)!, low, high].map(t.number);

  function mark({ clientX, currentTarget }: PointerEvent) {
    const { x, width } = currentTarget.getBoundingClientRect();
    onMark(points[Math.round(((clientX - x) / width) * (points.length - 1))] ?? null);
  }

  return (
    <div className="chart" role="img" aria-label={t.state.chart(first!, last!, least!, most!)}>
      <span className="high">{most}</span>
      <span className="low">{least}</span>
      <div
        className="plot"
        onPointerMove={mark}
        onPointerDown={mark}
        onPointerLeave={() => onMark(null)}
      >
        {Object.entries(tiers)
          .filter(([, start]) => start > low && start <= high)
          .map(([name, start]) => (
            <span key={name} className="level" style={{ top: `${down(start)}%` }}>
              {name}
            </span>
          ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
        </svg>
        {points.map(
          (point, n) =>
            (points.length <= MOST_DOTS || point === marked) && (
              <span
                key={n}
                className={point === marked ? "dot marked" : "dot"}
                style={{ left: `${across(n)}%`, top: `${down(values[n]!)}%` }}
              />
            ),
        )}
      </div>
      <p className="axis">
        {marked && typeof marked.new === "number" ? (
          <span className="pointed">
            {t.state.turn(marked.turn)} · <b>{t.number(marked.new)}</b> · {causeOf(marked.cause)}
          </span>
        ) : (
          <>
            <span>{t.state.turn(points[0]!.turn)}</span>
            <span>{t.state.turn(points.at(-1)!.turn)}</span>
          </>
        )}
      </p>
    </div>
  );
}
