import type { ReactNode } from "react";
import { MediaContext } from "../looks/media";
import { tint } from "../parts/tint";
import { useSession } from "./context";
import { assetUrl } from "./markup";

// The frame's own policy holds back what the player has not agreed to.
const MEDIA = { allowed: true, allow: () => {}, url: assetUrl };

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
        <MediaContext value={MEDIA}>{children}</MediaContext>
      </div>
    </div>
  );
}
