/** Where the nodes lie. Those already placed move little when others join. */

import {
  type SimulationNodeDatum,
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
} from "d3-force";
import type { Web } from "./web";

export interface Point {
  x: number;
  y: number;
}

export interface Dot extends Point, SimulationNodeDatum {
  x: number;
  y: number;
  name: string;
  degree: number;
}

const TICKS = 160;
const GOLDEN_ANGLE = 2.4;

export class Layout {
  dots = new Map<string, Dot>();
  private simulation = forceSimulation<Dot>().stop();

  /** `aspect` is the width over the height of the room that it is to fill. */
  take({ nodes, links }: Web, aspect: number) {
    const old = this.dots;
    if (nodes.length === old.size && nodes.every(({ name }) => old.has(name))) return;
    const neighbour = new Map<string, Dot>();
    for (const { source, target } of links) {
      if (old.has(target)) neighbour.set(source, old.get(target)!);
      if (old.has(source)) neighbour.set(target, old.get(source)!);
    }
    this.dots = new Map(
      nodes.map(({ name }, n) => {
        const near = neighbour.get(name);
        const [reach, angle] = [near ? 40 : 30 * Math.sqrt(n), n * GOLDEN_ANGLE];
        const x = (near?.x ?? 0) + reach * Math.cos(angle);
        const y = (near?.y ?? 0) + reach * Math.sin(angle);
        return [name, { x, y, ...old.get(name), name, degree: 0 }];
      }),
    );
    const ends = links.map((it) => ({
      source: this.dots.get(it.source)!,
      target: this.dots.get(it.target)!,
    }));
    for (const { source, target } of ends) for (const dot of [source, target]) dot.degree++;
    const pull = Math.min(Math.max(aspect, 0.7), 1.6);
    this.simulation = forceSimulation([...this.dots.values()])
      .stop()
      .alpha(old.size > nodes.length / 2 ? 0.4 : 1)
      .alphaMin(0.01)
      .alphaDecay(1 - 0.01 ** (1 / TICKS))
      .force("links", forceLink(ends).distance(80))
      .force("apart", forceManyBody().strength(-420).theta(1.1))
      .force("room", forceCollide(26))
      .force("x", forceX().strength(0.07 / pull))
      .force("y", forceY().strength(0.07 * pull));
  }

  get settled() {
    return !this.dots.size || this.simulation.alpha() < this.simulation.alphaMin();
  }

  /** Works for about so long, which leaves the rest of a frame to the page. */
  advance(ms: number) {
    const until = performance.now() + ms;
    for (let n = 0; n < 12 && !this.settled && performance.now() < until; n++) {
      this.simulation.tick();
    }
  }
}
