import type { ReactNode } from "react";
import { tint } from "../parts/tint";
import { useSession } from "./context";

interface Props {
  kind: "list" | "input";
  className?: string;
  ref?: (element: HTMLDivElement) => () => void;
  children: ReactNode;
}

/** A reading column, in which the reader's own styles hold. */
export function Ours({ kind, className = "", ref, children }: Props) {
  const { world } = useSession().story;
  const style = { ...tint(world.accent), "--reading": `var(--${world.font})` };
  return (
    <div ref={ref} className={`taleloom taleloom-${kind} ${className}`} data-theme="dark">
      <div className="column tinted" style={style}>
        {children}
      </div>
    </div>
  );
}
