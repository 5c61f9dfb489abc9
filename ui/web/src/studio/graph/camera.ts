import type { Point } from "./layout";

const [LEAST_ZOOM, MOST_ZOOM, MOST_FITTED] = [0.03, 5, 2];
// In pixels, for the labels at the edges.
const MARGIN = { x: 56, y: 44 };

/** Which part of the layout is on the canvas. It keeps all in view until the reader moves it. */
export class Camera {
  centre: Point = { x: 0, y: 0 };
  zoom = 1;
  width = 0;
  height = 0;
  moved = false;

  onScreen({ x, y }: Point): Point {
    return {
      x: (x - this.centre.x) * this.zoom + this.width / 2,
      y: (y - this.centre.y) * this.zoom + this.height / 2,
    };
  }

  shows({ x, y }: Point, margin = 0) {
    return x > margin && y > margin && x < this.width - margin && y < this.height - margin;
  }

  fit(points: Point[]) {
    if (!points.length) return;
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    const across = (this.width - 2 * MARGIN.x) / (right - left || 1);
    const down = (this.height - 2 * MARGIN.y) / (bottom - top || 1);
    this.zoom = Math.max(LEAST_ZOOM, Math.min(across, down, MOST_FITTED));
  }

  /** By pixels. */
  pan(x: number, y: number) {
    this.centre = { x: this.centre.x - x / this.zoom, y: this.centre.y - y / this.zoom };
    this.moved = true;
  }

  /** What is under `about` stays there. */
  scale(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }) {
    const [x, y] = [about.x - this.width / 2, about.y - this.height / 2];
    this.pan(-x, -y);
    this.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, this.zoom * factor));
    this.pan(x, y);
  }

  /** Comes near enough to read a point's surroundings, unless they can be read already. */
  visit(point: Point) {
    if (this.zoom >= 0.5 && this.shows(this.onScreen(point), MARGIN.y / 2)) return;
    this.centre = { x: point.x, y: point.y };
    this.zoom = Math.max(this.zoom, 0.7);
    this.moved = true;
  }
}
