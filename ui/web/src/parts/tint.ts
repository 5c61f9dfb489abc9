import type { CSSProperties } from "react";

/** The style that gives an element of class `tinted` an accent of its own. */
export function tint(color: string | null | undefined): CSSProperties {
  return color && CSS.supports("color", color) ? ({ "--seed": color } as CSSProperties) : {};
}
