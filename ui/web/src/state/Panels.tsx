import { Image } from "lucide-react";
import { Picture } from "../looks/Picture";
import { tint } from "../parts/tint";
import type { JsonValue, PanelView, WorldView } from "../protocol";
import { t } from "../text";
import { type Item, itemsOf, pictureOf } from "./displays";
import { spell } from "./values";

const VALUE = /\{\{\s*value\s*\}\}/g;
// Anything longer is a word, and no icon.
const LONGEST_EMOJI = 11;

interface Props {
  panel: PanelView;
  value: JsonValue | undefined;
  world: WorldView;
}

export function TextPanel({ panel: { format, size, color }, value = null }: Props) {
  const text = format
    ? format.replace(VALUE, () => (value === "" ? "" : spell(value)))
    : spell(value);
  return (
    <span
      className={`value wording ${size} ${color ? "tinted" : ""}`}
      style={tint(color)}
      dir="auto"
    >
      {text}
    </span>
  );
}

export function ImagePanel({ panel, value, world }: Props) {
  const { name, source, shape, size } = panel;
  const usual = (
    <Picture source={pictureOf(source, world) || source} alt={name} otherwise={<Image />} />
  );
  return (
    <div className={`scene ${shape} ${size}`}>
      <Picture source={pictureOf(value, world)} alt={name} otherwise={usual} />
    </div>
  );
}

export function GridPanel({ panel: { columns, slots }, value, world }: Props) {
  const items = itemsOf(value);
  return (
    <ul className="slots" style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
      {items.map((item) => (
        <Slot key={item.name} item={item} world={world} />
      ))}
      {Array.from({ length: slots - items.length }, (_, n) => (
        <li key={n} className="vacant" aria-hidden />
      ))}
    </ul>
  );
}

function Slot({ item: { name, icon, count }, world }: { item: Item; world: WorldView }) {
  const source = pictureOf(icon, world);
  const isEmoji = !source && icon.length <= LONGEST_EMOJI && /[^ -~]/.test(icon);
  return (
    <li title={name}>
      <Picture source={source} />
      {isEmoji && <i aria-hidden>{icon}</i>}
      <span dir="auto">{name}</span>
      {count !== 1 && <b>×{t.number(count)}</b>}
    </li>
  );
}
