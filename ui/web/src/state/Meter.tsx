import type { PanelView } from "../protocol";
import { t } from "../text";
import { useControls } from "./controls";
import { tierOf } from "./displays";

interface TrackProps {
  name: string;
  value: number;
  min: number;
  max: number;
  tiers?: Record<string, number>;
  /** It fills from nought, either way, and not from its minimum. */
  signed?: boolean;
}

export function Track({ name, value, min, max, tiers = {}, signed }: TrackProps) {
  const share = (at: number) =>
    max > min ? Math.min(Math.max((at - min) / (max - min), 0), 1) * 100 : 100;
  const [from, to] = [signed ? share(0) : 0, share(value)];
  const span = { left: `${Math.min(from, to)}%`, width: `${Math.abs(to - from)}%` };
  const marks = new Set([...Object.values(tiers).map(share), from]);
  return (
    <span
      className={to < from ? "track against" : "track"}
      role="meter"
      aria-label={name}
      aria-valuenow={value}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuetext={tierOf(value, tiers) || undefined}
    >
      <span className="fill trail" style={span} />
      <span className="fill" style={span} />
      {[...marks]
        .filter((at) => at > 0 && at < 100)
        .map((at) => (
          <span
            key={at}
            className={at === from ? "notch nought" : "notch"}
            style={{ left: `${at}%` }}
          />
        ))}
    </span>
  );
}

interface ReadingProps {
  value: number;
  of?: number;
  panel?: PanelView;
  /** Where to look for a change in the latest step. */
  path?: string[];
}

/** A number with its tier, as far as its panel shows them. */
export function Reading({ value, of, panel, path }: ReadingProps) {
  const tier = tierOf(value, panel?.tiers);
  const numbered = panel?.show_value ?? true;
  return (
    <span className="amount">
      {numbered && path && <Shift path={path} />}
      {tier && <span className="tier">{tier} </span>}
      {numbered && <span className="figure">{t.number(value)}</span>}
      {numbered && of !== undefined && <small> / {t.number(of)}</small>}
    </span>
  );
}

/** How far the latest step moved a number. The story says the same, so it is not read out. */
export function Shift({ path }: { path: string[] }) {
  const change = useControls().recent.find(
    (change) => JSON.stringify([change.variable, ...change.path]) === JSON.stringify(path),
  );
  if (typeof change?.old !== "number" || typeof change.new !== "number") return null;
  const by = Number((change.new - change.old).toPrecision(10));
  const text = `${by > 0 ? "+" : ""}${t.number(by)}`;
  return <span key={change.new} className="shift" data-by={text} aria-hidden />;
}
