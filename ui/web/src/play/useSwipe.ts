import { type PointerEvent, useRef } from "react";

const BEGUN = 12;
const DONE = 70;
const FOLLOWING = 0.4;

/** Handlers for an element that a finger can push aside. To the left is forward. */
export function useSwipe(onSwipe: (by: 1 | -1) => void) {
  const start = useRef<{ x: number; y: number } | null>(null);

  function pushed({ clientX, clientY }: PointerEvent) {
    // Dragging the handles of a selection is no swipe.
    if (!start.current || getSelection()?.toString()) return 0;
    const [x, y] = [clientX - start.current.x, clientY - start.current.y];
    return Math.abs(x) > Math.max(BEGUN, Math.abs(y) * 1.5) ? x : 0;
  }

  function release({ currentTarget }: PointerEvent<HTMLElement>) {
    start.current = null;
    currentTarget.style.translate = "";
  }

  return {
    onPointerDown({ pointerType, isPrimary, clientX: x, clientY: y }: PointerEvent) {
      start.current = pointerType === "touch" && isPrimary ? { x, y } : null;
    },
    onPointerMove(event: PointerEvent<HTMLElement>) {
      if (start.current) event.currentTarget.style.translate = `${pushed(event) * FOLLOWING}px`;
    },
    onPointerUp(event: PointerEvent<HTMLElement>) {
      const by = pushed(event);
      release(event);
      if (Math.abs(by) > DONE) onSwipe(by < 0 ? 1 : -1);
    },
    onPointerCancel: release,
  };
}
