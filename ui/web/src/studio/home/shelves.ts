import { type ComponentType, lazy } from "react";

/** Other work in hand, on the studio's home. Each is a `section`, or nothing while it is empty. */
export const SHELVES: ComponentType[] = [
  lazy(() => import("../desk/PastBooks")),
  lazy(() => import("../builder/PastBuilds")),
  lazy(() => import("../notes/PastNotes")),
];
