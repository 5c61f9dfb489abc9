/** A canvas that draws a web, and answers to pointers, the wheel and keys. */

import { Camera } from "./camera";
import { Layout, type Point } from "./layout";
import { type Box, type Scene, paint } from "./painting";
import type { Web } from "./web";

export const ZOOM_STEP = 1.5;
const LAYOUT_MS = 8;
// In pixels: a press that moves less is a tap, and a finger this near a dot means it.
const [TAP, FINGER, MOUSE] = [6, 18, 4];
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

export class Chart {
  private camera = new Camera();
  private layout = new Layout();
  private scene: Scene | null = null;
  private boxes: Box[] = [];
  private hovered: string | null = null;
  private pointers = new Map<number, Point>();
  private dragged = 0;
  private frame = 0;
  private listening = new AbortController();
  private sized = new ResizeObserver(() => this.redraw());
  private themed = new MutationObserver(() => this.redraw());

  constructor(
    private canvas: HTMLCanvasElement,
    onSelect: (name: string | null) => void,
  ) {
    const options = { signal: this.listening.signal, passive: false };
    const on = <K extends keyof HTMLElementEventMap>(
      type: K,
      listener: (event: HTMLElementEventMap[K]) => void,
    ) => canvas.addEventListener(type, listener, options);
    on("pointerdown", (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      this.dragged = this.pointers.size ? Infinity : 0;
      this.pointers.set(event.pointerId, at(event));
    });
    on("pointermove", (event) => this.move(event));
    on("pointerup", (event) => this.pointers.delete(event.pointerId));
    on("pointercancel", (event) => this.pointers.delete(event.pointerId));
    on("pointerleave", () => this.hover(null));
    on("click", (event) => this.dragged < TAP && onSelect(this.under(event)));
    on("wheel", (event) => {
      // Otherwise the page could not be scrolled past it.
      if (!event.ctrlKey && document.activeElement !== canvas) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
      this.scale(2 ** (-Math.max(-150, Math.min(150, pixels)) / 300), at(event));
    });
    on("keydown", (event) => this.press(event));
    const dark = matchMedia("(prefers-color-scheme: dark)");
    dark.addEventListener("change", () => this.redraw(), options);
    this.sized.observe(canvas);
    this.themed.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  }

  /** `whole` is laid out, so that a filter moves nothing. */
  show(whole: Web, scene: Scene) {
    this.layout.take(whole, this.canvas.clientWidth / this.canvas.clientHeight || 1.5);
    const dot = this.layout.dots.get(scene.selected ?? "");
    if (dot && this.scene && scene.selected !== this.scene.selected) this.camera.visit(dot);
    this.scene = scene;
    this.redraw();
  }

  scale(factor: number, about?: Point) {
    this.camera.scale(factor, about);
    this.redraw();
  }

  fit() {
    this.camera.moved = false;
    this.redraw();
  }

  close() {
    cancelAnimationFrame(this.frame);
    this.listening.abort();
    this.sized.disconnect();
    this.themed.disconnect();
  }

  private move(event: PointerEvent) {
    const [now, before] = [at(event), this.pointers.get(event.pointerId)];
    if (!before) return this.hover(this.under(event));
    this.pointers.set(event.pointerId, now);
    if ((this.dragged += distance(now, before)) < TAP) return;
    const other = [...this.pointers.values()].find((each) => each !== now);
    const share = other ? 0.5 : 1;
    this.camera.pan((now.x - before.x) * share, (now.y - before.y) * share);
    if (other) {
      const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
      this.camera.scale(distance(now, other) / (distance(before, other) || 1), middle);
    }
    this.redraw();
  }

  private press(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.camera.pan(...arrow);
    else if (["+", "="].includes(event.key)) this.camera.scale(ZOOM_STEP);
    else if (event.key === "-") this.camera.scale(1 / ZOOM_STEP);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
    this.redraw();
  }

  private hover(name: string | null) {
    if (name === this.hovered) return;
    this.hovered = name;
    this.canvas.style.cursor = name ? "pointer" : "";
    this.redraw();
  }

  private under(event: MouseEvent): string | null {
    const { x, y } = at(event);
    let [nearest, least] = [
      null as string | null,
      matchMedia("(pointer: coarse)").matches ? FINGER : MOUSE,
    ];
    for (const box of this.boxes) {
      const across = Math.max(box.x - x, 0, x - box.x - box.width);
      const gap = Math.hypot(across, Math.max(box.y - y, 0, y - box.y - box.height));
      if (gap < least) [nearest, least] = [box.name!, gap];
    }
    return nearest;
  }

  private redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.layout.advance(LAYOUT_MS);
      if (!this.layout.settled) this.redraw();
      if (this.layout.settled || !matchMedia("(prefers-reduced-motion)").matches) this.draw();
    });
  }

  private draw() {
    const { canvas, camera, layout, scene } = this;
    const pen = canvas.getContext("2d");
    if (!scene || !pen || !canvas.clientWidth) return;
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    const sharpness = Math.min(devicePixelRatio, 2);
    const [width, height] = [camera.width, camera.height].map((n) => Math.round(n * sharpness));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.setTransform(sharpness, 0, 0, sharpness, 0, 0);
    if (!camera.moved) camera.fit(scene.web.nodes.map(({ name }) => layout.dots.get(name)!));
    this.boxes = paint(pen, scene, layout.dots, camera, this.palette(), this.hovered);
  }

  /** A canvas cannot read `light-dark()`, so the page is asked what each colour comes to. */
  private palette() {
    const [known, style] = [new Map<string, string>(), getComputedStyle(this.canvas)];
    const colour = (property: string) => {
      if (!known.has(property)) {
        this.canvas.style.color = `var(${property})`;
        known.set(property, style.color);
      }
      return known.get(property)!;
    };
    return { font: style.fontFamily, colour };
  }
}

const at = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
