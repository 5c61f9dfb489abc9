/** One frame of the map. Dots and words keep a readable size at any zoom. */

import type { Camera } from "./camera";
import type { Dot, Point } from "./layout";
import type { Idea, Web } from "./web";
import { relationName } from "./words";

export interface Scene {
  web: Web;
  colours: Map<string, string>;
  selected: string | null;
  /** Null while nothing is searched for. */
  matches: Set<string> | null;
}

export interface Palette {
  font: string;
  /** By the name of its property. */
  colour: (property: string) => string;
}

interface Spot extends Point {
  node: Idea;
  radius: number;
  degree: number;
  lit: boolean;
}

/** What is drawn where, so that it can be pointed at. */
export interface Box extends Point {
  width: number;
  height: number;
  name?: string;
}

const [MOST_LABELS, MOST_NAMED_LINKS, LONGEST_LABEL] = [90, 24, 26];
const DIMMED = 0.18;

export function paint(
  pen: CanvasRenderingContext2D,
  { web, colours, selected, matches }: Scene,
  dots: Map<string, Dot>,
  camera: Camera,
  { font, colour }: Palette,
  hovered: string | null,
): Box[] {
  const own = new Set(web.links.filter((it) => [it.source, it.target].includes(selected ?? "")));
  const near = new Set([selected, ...[...own].flatMap((it) => [it.source, it.target])]);
  const lit = selected ? near : matches;
  const size = Math.min(1.3, Math.max(0.4, Math.sqrt(camera.zoom)));
  const spots = new Map<string, Spot>();
  for (const node of web.nodes) {
    const dot = dots.get(node.name)!;
    const radius = (5 + Math.min(9, 1.6 * Math.sqrt(dot.degree))) * size;
    const isLit = !lit || lit.has(node.name) || node.name === hovered;
    spots.set(node.name, { ...camera.onScreen(dot), node, radius, degree: dot.degree, lit: isLit });
  }
  const links = web.links.map((it) => ({
    from: spots.get(it.source)!,
    to: spots.get(it.target)!,
    relation: it.relation,
    strong: own.has(it),
  }));
  const inView = links.filter(({ from, to }) => camera.shows(from) || camera.shows(to));
  const named = lit ? links.filter((it) => it.strong) : inView;
  const told = named.length <= MOST_NAMED_LINKS ? named : [];

  pen.clearRect(0, 0, camera.width, camera.height);
  for (const strong of [false, true]) {
    pen.globalAlpha = strong ? 1 : lit ? 0.15 : camera.zoom > 0.6 ? 0.5 : 0.3;
    pen.strokeStyle = colour(strong ? "--accent" : "--soft");
    pen.lineWidth = strong ? 1.5 : 1;
    for (const link of links.filter((it) => it.strong === strong)) {
      line(pen, link.from, link.to, strong || camera.zoom > 0.6);
    }
  }

  const shown = [...spots.values()].filter((spot) => camera.shows(spot, -20));
  for (const spot of shown) {
    const tint = colour(colours.get(spot.node.kind)!);
    pen.globalAlpha = spot.lit ? 1 : DIMMED;
    pen.fillStyle = spot.node.kept === false ? colour("--raised") : tint;
    circle(pen, spot, spot.radius);
    pen.fill();
    pen.strokeStyle = tint;
    if (spot.node.kept === false) pen.stroke();
    if (spot.node.name !== selected && spot.node.name !== hovered) continue;
    circle(pen, spot, spot.radius + 3.5);
    pen.stroke();
  }

  const square = ({ x, y, radius: r, node }: Spot): Box => {
    return { x: x - r, y: y - r, width: 2 * r, height: 2 * r, name: node.name };
  };
  // In a crowd, words may cover dots, or there would be no room for any.
  const solid = shown.filter((spot) => spot.lit);
  const taken = solid.length <= MOST_LABELS ? solid.map(square) : [];
  const labels: Box[] = [];
  /** Under a point, or else on whichever side of it is free. */
  const write = (text: string, { x, y }: Point, gap: number, height: number, name?: string) => {
    const width = pen.measureText(text).width + 8;
    const left = Math.min(Math.max(x - width / 2, 0), camera.width - width);
    const middle = y - height / 2;
    const corners = gap
      ? [
          { x: left, y: y + gap },
          { x: left, y: y - gap - height },
          { x: x + gap, y: middle },
          { x: x - gap - width, y: middle },
          ...[x - width + gap, x - gap].flatMap((x) => [
            { x, y: y + gap },
            { x, y: y - gap - height },
          ]),
        ]
      : [{ x: left, y: middle }];
    const boxes = corners
      .filter((corner) => corner.x >= 0 && corner.x <= camera.width - width)
      .map((corner) => ({ ...corner, width, height, name }));
    const isFree = (box: Box) => ![...taken, ...labels].some((other) => overlap(box, other));
    const box = boxes.find(isFree) ?? (name === selected || name === hovered ? boxes[0] : null);
    if (!box) return;
    labels.push(box);
    pen.strokeText(text, box.x + width / 2, box.y + height / 2);
    pen.fillText(text, box.x + width / 2, box.y + height / 2);
  };
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { lineWidth: 4, strokeStyle: colour("--raised"), globalAlpha: 1 });
  const rank = ({ node, degree }: Spot) =>
    node.name === hovered ? 2e6 : node.name === selected ? 1e6 : degree;
  const wanted = solid.filter((spot) => camera.shows(spot)).sort((a, b) => rank(b) - rank(a));
  const most = Math.min(MOST_LABELS, (camera.width * camera.height) / 7000);
  pen.font = `500 13px ${font}`;
  for (const { x, y, radius, node } of wanted.slice(0, most)) {
    pen.fillStyle = colour(node.kept === false ? "--soft" : "--ink");
    write(shortened(node.name), { x, y }, radius + 2, 17, node.name);
  }
  pen.font = `11px ${font}`;
  pen.fillStyle = colour("--soft");
  for (const { from, to, relation } of told) {
    write(relationName(relation), { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, 0, 13);
  }
  pen.globalAlpha = 0.6;
  for (const spot of shown.length <= most ? shown.filter(({ lit }) => !lit) : []) {
    write(shortened(spot.node.name), spot, spot.radius + 2, 15, spot.node.name);
  }
  return [...shown.map(square), ...labels.filter(({ name }) => name)];
}

function line(pen: CanvasRenderingContext2D, from: Spot, to: Spot, pointed: boolean) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const back = (point: Point, by: number, turn = 0) => ({
    x: point.x - by * Math.cos(angle + turn),
    y: point.y - by * Math.sin(angle + turn),
  });
  const tip = back(to, to.radius + 2);
  pen.beginPath();
  for (const start of [
    back(from, -from.radius),
    ...(pointed ? [0.4, -0.4] : []).map((turn) => back(tip, 7, turn)),
  ]) {
    pen.moveTo(start.x, start.y);
    pen.lineTo(tip.x, tip.y);
  }
  pen.stroke();
}

function circle(pen: CanvasRenderingContext2D, { x, y }: Point, radius: number) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function overlap(a: Box, b: Box) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function shortened(name: string) {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}
