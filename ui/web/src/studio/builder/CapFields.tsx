import type { Cap } from "../../protocol";
import { b } from "./words";

/** A cap as it is typed. */
export type Typed = Record<"tokens" | "cost" | "prompt" | "reply", string>;

export const typedOf = (cap?: Cap): Typed => ({
  tokens: String(cap?.tokens ?? ""),
  cost: String(cap?.cost ?? ""),
  prompt: String(cap?.prices?.prompt ?? ""),
  reply: String(cap?.prices?.reply ?? ""),
});

export function capOf({ tokens, cost, prompt, reply }: Typed): Cap {
  const priced = [prompt, reply].every((price) => price && Number(price) >= 0);
  return {
    tokens: tokens ? Number(tokens) : null,
    cost: cost ? Number(cost) : null,
    prices: priced ? { prompt: Number(prompt), reply: Number(reply) } : null,
  };
}

interface Props {
  typed: Typed;
  /** What has been used already, which a cap must pass. */
  spent?: { tokens: number; cost: number | null };
  onChange: (change: Partial<Typed>) => void;
}

export function CapFields({ typed, spent, onChange }: Props) {
  const needsPrices = Boolean(typed.cost || typed.prompt || typed.reply);
  const field = (key: keyof Typed, min: number, isPrice = false) => (
    <label>
      {b.cap[key]}
      <input
        type="number"
        min={min}
        step={key === "tokens" ? 1 : "any"}
        required={isPrice && needsPrices}
        placeholder={isPrice ? "" : b.cap.none}
        value={typed[key]}
        onChange={({ target }) => onChange({ [key]: target.value })}
      />
    </label>
  );
  return (
    <div className="build-cap">
      {field("tokens", (spent?.tokens ?? 0) + 1)}
      {field("cost", Math.floor((spent?.cost ?? 0) * 1e4 + 1) / 1e4)}
      {field("prompt", 0, true)}
      {field("reply", 0, true)}
      <p className="hint">{b.cap.help}</p>
    </div>
  );
}
