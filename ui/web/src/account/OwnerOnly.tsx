import type { ReactNode } from "react";
import { useIsOwner } from "./who";

/** For the ways to the model settings, which the server refuses to anyone else. */
export function OwnerOnly({ children, otherwise }: { children: ReactNode; otherwise?: ReactNode }) {
  return useIsOwner() ? children : otherwise;
}
