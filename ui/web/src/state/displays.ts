import { isRemote } from "../parts/remote";
import type { JsonValue, PanelView, VariableView, WorldView } from "../protocol";
import { isObject, spell } from "./values";

/** One thing at the side of the story: a panel, or a variable that has none. */
export type Display =
  | { panel: PanelView; variable: VariableView | undefined }
  | { panel?: undefined; variable: VariableView };

export type Bar = Pick<VariableView, "name" | "icon" | "color" | "min" | "max"> & {
  value: number;
  /** The numbers are not shown. */
  bare?: boolean;
  nameless?: boolean;
};

export interface Item {
  name: string;
  icon: string;
  count: number;
}

export function displays(panels: PanelView[], variables: VariableView[]): Display[] {
  const taken = new Set(panels.flatMap(({ variable, max }) => [variable, max]));
  const own = variables.filter(({ id, show }) => show !== "none" && !taken.has(id));
  return [
    ...panels.map((panel) => ({
      panel,
      variable: variables.find(({ id }) => id === panel.variable),
    })),
    ...own.map((variable) => ({ variable })),
  ].filter((display: Display) => display.variable || display.panel?.type !== "bar");
}

function numberIn(value: JsonValue | undefined): number | null {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

export function barOf({ panel, variable }: Display, variables: VariableView[]): Bar | null {
  const value = numberIn(variable?.value);
  if (!variable || value === null || (panel?.type ?? variable.show) !== "bar") return null;
  if (!panel) return { ...variable, value };
  return {
    value,
    name: panel.name || variable.name,
    icon: panel.icon || variable.icon,
    color: panel.color ?? variable.color,
    min: variable.min,
    max: numberIn(variables.find(({ id }) => id === panel.max)?.value) ?? variable.max,
    bare: !panel.show_value,
    nameless: !panel.show_name,
  };
}

/** The source that a value or an item's icon names: an image's id, a file or an address. */
export function pictureOf(value: JsonValue | undefined, { images }: WorldView): string {
  const name = value !== undefined && isObject(value) ? value.icon : value;
  if (typeof name !== "string") return "";
  if (Object.hasOwn(images, name)) return images[name]!;
  return isRemote(name) || /^[^:]+\.(png|jpe?g|gif|webp|avif|svg)$/i.test(name) ? name : "";
}

/** A list of texts or objects, an object of counts, or either as JSON text. Repeats are counted. */
export function itemsOf(value: JsonValue | undefined): Item[] {
  const items = new Map<string, Item>();
  for (const item of listed(value ?? null).map(itemOf)) {
    const count = item.count + (items.get(item.name)?.count ?? 0);
    items.set(item.name, { ...item, count });
  }
  return [...items.values()];
}

function listed(value: JsonValue): JsonValue[] {
  if (Array.isArray(value)) return value.filter((item) => item !== null && item !== "");
  if (isObject(value)) {
    return Object.entries(value).map(([name, part]): JsonValue =>
      isObject(part) ? { name, ...part } : { name, count: part },
    );
  }
  if (typeof value !== "string") return [];
  try {
    return listed(/^\s*[[{]/.test(value) ? (JSON.parse(value) as JsonValue) : [value]);
  } catch {
    return [value];
  }
}

function itemOf(item: JsonValue): Item {
  if (!isObject(item)) return { name: spell(item), icon: "", count: 1 };
  return {
    name: spell(item.name ?? item.label ?? item.id ?? item),
    icon: typeof item.icon === "string" ? item.icon : "",
    count: numberIn(item.count ?? item.quantity) ?? 1,
  };
}
