/** What items, people and places have in common. */

import type { ReactNode } from "react";
import { Picture } from "../looks/Picture";
import type { ItemView } from "../protocol";
import { once, useControls } from "./controls";
import { choiceOf } from "./displays";
import "./things.css";

type Thing = Omit<ItemView, "count">;

export function Emblem({ thing, otherwise }: { thing: Thing; otherwise?: ReactNode }) {
  const { picture, emoji } = thing;
  return <Picture source={picture} otherwise={emoji ? <i aria-hidden>{emoji}</i> : otherwise} />;
}

interface ButtonsProps {
  ids?: string[];
  /** The thing that they are on. Without one, those that need no choice. */
  on?: Thing;
  children?: ReactNode;
}

export function Buttons({ ids = [], on, children }: ButtonsProps) {
  const { actions, act, waiting } = useControls();
  const offered = [...new Set(ids)]
    .flatMap((id) => actions.find((action) => action.id === id) ?? [])
    .filter((action) => (on ? choiceOf(action, on.id) !== undefined : !action.choices));
  if (!offered.length && !children) return null;
  return (
    <div className="deeds">
      {offered.map((action) => (
        <button
          key={action.id}
          aria-label={on && `${action.label}: ${on.name}`}
          aria-disabled={waiting}
          onClick={once(() => waiting || act(action.id, on && choiceOf(action, on.id)))}
        >
          {action.label}
        </button>
      ))}
      {children}
    </div>
  );
}

export function intoView(card: HTMLElement | null) {
  card?.scrollIntoView({ block: "nearest" });
}

/** The thing that is chosen, said in full. */
export function Card({ thing, children }: { thing: Thing; children: ReactNode }) {
  return (
    <div className="thing" role="group" aria-label={thing.name} ref={intoView}>
      <b dir="auto">{thing.name}</b>
      {thing.description && <p dir="auto">{thing.description}</p>}
      {children}
    </div>
  );
}
