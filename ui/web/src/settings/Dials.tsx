import { RotateCcw } from "lucide-react";
import { useId, useRef, useState } from "react";
import { IconButton } from "../parts/IconButton";
import { t } from "../text";

interface Range {
  min: number;
  max?: number;
  step: number;
  /** With this it has a slider, which rests at `usual` while nothing is set. */
  slider?: { max: number; usual: number };
}

export const SAMPLING = {
  temperature: { min: 0, step: 0.05, slider: { max: 2, usual: 1 } },
  top_p: { min: 0.01, max: 1, step: 0.01, slider: { max: 1, usual: 1 } },
  top_k: { min: 0, step: 1, slider: { max: 200, usual: 0 } },
  min_p: { min: 0, max: 1, step: 0.01, slider: { max: 1, usual: 0 } },
  frequency_penalty: { min: -2, max: 2, step: 0.05, slider: { max: 2, usual: 0 } },
  presence_penalty: { min: -2, max: 2, step: 0.05, slider: { max: 2, usual: 0 } },
} satisfies Record<string, Range>;

export type SamplingKey = keyof typeof SAMPLING;
type Sampling = Partial<Record<SamplingKey, number | null>>;

export function SamplingDials(props: {
  values: Sampling;
  unset: string;
  onChange: (changes: Sampling) => void;
}) {
  return (Object.keys(SAMPLING) as SamplingKey[]).map((key) => (
    <Dial
      key={key}
      {...t.settings.dials[key]}
      range={SAMPLING[key]}
      value={props.values[key] ?? null}
      unset={props.unset}
      onChange={(value) => props.onChange({ [key]: value })}
    />
  ));
}

interface Props {
  name: string;
  hint: string;
  range: Range;
  value: number | null;
  unset: string;
  onChange: (value: number | null) => void;
}

/** A number that can be left unset. What is out of range is pointed out, and not passed on. */
export function Dial({ name, hint, range, value, unset, onChange }: Props) {
  const { min, max, step, slider } = range;
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(String(value ?? ""));
  const [fault, setFault] = useState("");

  function take(typed: string, complaint = "") {
    setText(typed);
    setFault(complaint);
    if (!complaint) onChange(typed ? Number(typed) : null);
  }

  return (
    <div className={value === null ? "dial unset" : "dial"}>
      <div>
        <label htmlFor={id}>{name}</label>
        <p id={`${id}hint`} className={fault ? "hint lacking" : "hint"}>
          {fault || hint}
        </p>
      </div>
      {slider && (
        // For the pointer. The keyboard's arrows work in the number beside it.
        <input
          type="range"
          tabIndex={-1}
          aria-hidden
          min={min}
          max={slider.max}
          step={step}
          value={value ?? slider.usual}
          onChange={({ target }) => take(target.value)}
        />
      )}
      <input
        ref={field}
        id={id}
        type="number"
        min={min}
        max={max}
        step={step === 1 ? 1 : "any"}
        placeholder={unset}
        value={text}
        aria-describedby={`${id}hint`}
        aria-invalid={Boolean(fault)}
        onChange={({ target }) => take(target.value, target.validationMessage)}
        onKeyDown={(event) => {
          // With any fraction allowed, the browser itself would step by whole numbers.
          const by = { ArrowUp: step, ArrowDown: -step }[event.key];
          if (!by || !slider || event.nativeEvent.isComposing) return;
          event.preventDefault();
          const next = Math.max(min, Math.min((value ?? slider.usual) + by, max ?? Infinity));
          take(String(Number(next.toFixed(4))));
        }}
      />
      <IconButton
        icon={RotateCcw}
        label={t.settings.reset(name)}
        disabled={!text && value === null}
        onClick={() => {
          take("");
          field.current?.focus();
        }}
      />
    </div>
  );
}
