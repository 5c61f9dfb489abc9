import { fold } from "../fold";
import { isRemote } from "../parts/remote";
import type {
  ActionView,
  JsonValue,
  Listing,
  PanelView,
  VariableView,
  WorldView,
} from "../protocol";
import { isObject, nameOf, spell } from "./values";

const GLANCED = 4;
const VALUE = /\{\{\s*value\s*\}\}/g;

/** One thing at the side of the story: a panel, or a variable that has none. */
export interface Display {
  key: string;
  kind: PanelView["type"] | VariableView["show"];
  name: string;
  icon: string;
  color: string | null;
  panel?: PanelView;
  variable?: VariableView;
  listing?: Listing;
  scale?: Scale;
}

export interface Scale {
  value: number;
  min: number;
  max: number;
  /** The world set the maximum, so it is worth showing. */
  capped: boolean;
}

export function displays(panels: PanelView[], variables: VariableView[]): Display[] {
  const named = new Map(variables.map((variable) => [variable.id, variable]));
  const taken = new Set(panels.flatMap(({ variable, max }) => [variable, max]));

  function display(variable?: VariableView, panel?: PanelView): Display {
    const kind = panel?.type ?? variable!.show;
    const value = numberIn(variable?.value);
    const max = numberIn(named.get(panel?.max ?? "")?.value) ?? variable?.max ?? null;
    return {
      key: panel ? String(panel.number) : `.${variable!.id}`,
      kind,
      name: panel?.name || (variable?.name ?? ""),
      icon: panel?.icon || (variable?.icon ?? ""),
      color: panel?.color ?? variable?.color ?? null,
      panel,
      variable,
      listing: variable?.listings.find((listing) => listing.panel === (panel?.number ?? null)),
      scale:
        kind === "bar" && value !== null
          ? {
              value,
              min: variable?.min ?? Math.min(0, value),
              max: max ?? Math.max(100, value),
              capped: max !== null,
            }
          : undefined,
    };
  }

  const own = variables.filter(({ id, show }) => show !== "none" && !taken.has(id));
  return [
    ...panels.map((panel) => display(named.get(panel.variable), panel)),
    ...own.map((variable) => display(variable)),
  ].filter(({ variable, kind }) => variable?.active ?? ["text", "image", "web"].includes(kind));
}

/** What a phone shows while the drawer is shut. */
export function glanced(all: Display[]): Display[] {
  const brief = all.filter(({ variable, kind }) => variable && kind !== "image" && kind !== "web");
  const pinned = brief.filter(({ variable }) => variable?.pinned);
  if (pinned.length) return pinned.slice(0, GLANCED);
  const bars = brief.filter(({ scale }) => scale).slice(0, GLANCED - 1);
  const place = brief.filter(({ kind }) => kind === "map").slice(0, 1);
  const counters = brief.filter(
    ({ scale, variable }) => !scale && typeof variable?.value === "number",
  );
  return [...bars, ...place, ...counters].slice(0, GLANCED);
}

/** A display's value, in words. */
export function wording({ panel, variable, listing, kind }: Display): string {
  const value = variable?.value ?? null;
  if (kind === "grid" && listing) return spell(listing.items.map(({ name }) => name));
  if (panel?.format) return panel.format.replace(VALUE, () => (value === "" ? "" : spell(value)));
  return listing?.places.find(({ here }) => here)?.name ?? spell(value);
}

/** What the panels call a variable's places, items and people, by id. */
export function namesIn(variable?: VariableView): Record<string, string> {
  const things = variable?.listings.flatMap(({ items, people, places }) => [
    ...items,
    ...people,
    ...places,
  ]);
  return Object.fromEntries(things?.map(({ id, name }) => [id, name]) ?? []);
}

/** A value below every tier is in the lowest. */
export function tierOf(value: number, tiers: Record<string, number> = {}): string {
  const rising = Object.entries(tiers).sort((a, b) => a[1] - b[1]);
  return (rising.findLast(([, start]) => start <= value) ?? rising[0])?.[0] ?? "";
}

/** The option of an action that means this item, person or place. */
export function choiceOf({ choices }: ActionView, id: string): JsonValue | undefined {
  return choices?.find((choice) => fold(nameOf(choice)) === fold(id));
}

function numberIn(value: JsonValue | undefined): number | null {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : null;
}

/** The source that a value names: an image's id, a file or an address. */
export function pictureOf(value: JsonValue | undefined, { images }: WorldView): string {
  const name = value !== undefined && isObject(value) ? value.icon : value;
  if (typeof name !== "string") return "";
  if (Object.hasOwn(images, name)) return images[name]!;
  return isRemote(name) || /^[^:]+\.(png|jpe?g|gif|webp|avif|svg)$/i.test(name) ? name : "";
}

/** Every picture that the displays may show. */
export function picturesIn(world: WorldView, variables: VariableView[]): string[] {
  return displays(world.panels, variables).flatMap(({ kind, panel, variable, listing }) => {
    if (kind === "image") return [panel?.source ?? "", pictureOf(variable?.value, world)];
    const things = listing ? [...listing.items, ...listing.people, ...listing.places] : [];
    return things.map(({ picture }) => picture);
  });
}
