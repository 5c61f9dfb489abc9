import type { JsonValue, Shape } from "../../protocol";
import type { At } from "../draft/foresee";
import { useDraft } from "../editor/bench";
import { Box, type Named, Pick, Words } from "./controls";
import { isCode, isProse, mediaKind, namesFor, variableType } from "./layouts";
import { MediaBox } from "./Media";
import { type Held, asText, items, mapping, useSpot } from "./spot";
import { UNFINISHED, chanceText, readChance, readNumber, readValue, valueText } from "./values";
import { f } from "./words";

const EMPTY: Partial<Record<string, JsonValue>> = {
  number: 0,
  text: "",
  flag: false,
  list: [],
  object: {},
};

interface Props extends Named {
  shape: Shape;
  at: At;
  /** It is the value of a mapping's key, which stays when it is emptied. */
  kept?: boolean;
}

/** The control for a value that has no fields of its own. */
export function Control({ shape, at, kept = shape.required, ...named }: Props) {
  const { names, apply } = useDraft();
  const { value, set } = useSpot(at);
  const holder = mapping(useSpot(at.slice(0, -1)).value);
  const box = { ...named, value, onChange: set };
  const words = (typed: string) => typed || (kept ? "" : undefined);
  const needed = (read: typeof readNumber) => (typed: string) =>
    read(typed) ?? (kept ? UNFINISHED : undefined);
  const media = mediaKind(shape);

  if (shape.path === "variables.ID.start") return <Start variable={holder} {...box} />;
  if (shape.path === "variables.ID.type") {
    const variable = at.slice(0, -1);
    // Limits and displays of the old type would only be problems in the new.
    const retype = (type: string) =>
      void apply([
        ...["min", "max", "max_change", "options", "unique", "fields", "show", "once_true"]
          .filter((key) => key in holder)
          .map((key) => ({ op: "remove" as const, at: [...variable, key] })),
        { op: "put", at: [...variable, "start"], value: EMPTY[type]! },
        { op: "put", at, value: type },
      ]);
    return (
      <Pick {...named} value={variableType(holder)} options={optionsOf(shape)} onChange={retype} />
    );
  }
  switch (shape.kind) {
    case "flag":
      return <Flag {...box} usual={shape.default} />;
    case "number":
      return <Box {...box} read={needed(readNumber)} placeholder={asText(shape.default)} />;
    case "chance":
      return (
        <Box
          {...box}
          read={readChance}
          write={chanceText}
          placeholder={chanceText(shape.default)}
        />
      );
    case "choice": {
      const unset: [string, string][] = kept || shape.default ? [] : [["", f.automatic]];
      const pick = (option: string) => set(option && option !== shape.default ? option : undefined);
      const options = [...unset, ...optionsOf(shape)];
      return (
        <Pick {...named} value={asText(value ?? shape.default)} options={options} onChange={pick} />
      );
    }
    case "color":
      return <Color {...box} />;
    case "value":
      return <Box {...box} className="code" read={needed(readValue)} write={valueText} />;
    case "expression":
      if (Array.isArray(value)) return <WordList {...box} />;
      return <Box {...box} className="code" read={words} offers={names.paths} />;
    case "list": {
      const item = shape.item!;
      const offers = item.options.length ? item.options : namesFor(item, names);
      return <WordList {...box} offers={offers} numbers={item.kind === "number"} />;
    }
    default:
      if (media) return <MediaBox {...box} kind={media} read={words} />;
      return (
        <Box
          {...box}
          read={words}
          lines={isProse(shape) || isCode(shape) || asText(value).includes("\n")}
          className={isCode(shape) ? "code" : undefined}
          offers={namesFor(shape, names)}
          placeholder={asText(shape.default)}
        />
      );
  }
}

function optionsOf(shape: Shape): [string, string][] {
  const options: Partial<Record<string, string>> = f.options;
  return shape.options.map((option) => [option, options[option] ?? option]);
}

interface Bound extends Named {
  value: Held;
  onChange: (value: Held) => void;
}

function Flag({ value, onChange, usual, ...named }: Bound & { usual: JsonValue }) {
  if (usual !== null) {
    const tick = (checked: boolean) => onChange(checked === usual ? undefined : checked);
    const checked = Boolean(value ?? usual);
    return (
      <input
        {...named}
        type="checkbox"
        checked={checked}
        onChange={({ target }) => tick(target.checked)}
      />
    );
  }
  const options: [string, string][] = [
    ["", f.automatic],
    ["true", f.yes],
    ["false", f.no],
  ];
  const pick = (option: string) => onChange(option ? option === "true" : undefined);
  return <Pick {...named} value={asText(value)} options={options} onChange={pick} />;
}

function WordList({
  value,
  onChange,
  numbers,
  ...rest
}: Bound & { offers?: string[]; numbers?: boolean }) {
  // Those that stay keep their type, which their words alone would not tell.
  const known = new Map(items(value).map((item) => [asText(item), item]));
  const item = (word: string) => known.get(word) ?? (numbers && isFinite(+word) ? +word : word);
  const change = (words: string[]) => onChange(words.length ? words.map(item) : undefined);
  return <Words {...rest} words={items(value).map(asText)} onChange={change} />;
}

function Color({ value, onChange, ...named }: Bound) {
  const digits = asText(value).replace("#", "");
  const full = digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
  return (
    <div className="form-row">
      <input
        type="color"
        aria-label={f.pickColor}
        value={/^[\da-f]{6}$/i.test(full) ? `#${full}` : "#9a4527"}
        onChange={({ target }) => onChange(target.value)}
      />
      <Box
        {...named}
        className="code"
        value={value}
        onChange={onChange}
        read={(text) => text || undefined}
      />
    </div>
  );
}

function Start({ variable, ...box }: Bound & { variable: Record<string, JsonValue> }) {
  const { value, onChange, ...named } = box;
  switch (variableType(variable)) {
    case "number":
      return <Box {...box} read={(typed) => readNumber(typed) ?? UNFINISHED} />;
    case "flag": {
      const options: [string, string][] = [
        ["false", f.no],
        ["true", f.yes],
      ];
      const pick = (option: string) => onChange(option === "true");
      return <Pick {...named} value={asText(value ?? false)} options={options} onChange={pick} />;
    }
    case "text":
      return <Box {...box} offers={items(variable.options).map(asText)} />;
    case "list":
      if (items(value).every((item) => typeof item !== "object")) {
        return <WordList {...box} onChange={(words) => onChange(words ?? [])} />;
      }
  }
  const read = (typed: string) => readValue(typed) ?? UNFINISHED;
  return <Box {...box} lines className="code" read={read} write={valueText} />;
}
