import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { Trouble } from "../parts/Trouble";
import { useStore } from "../store";
import { t } from "../text";
import { useTask } from "../useTask";
import type { Follower } from "./follower";
import { bounds, earlier, later } from "./range";

const AHEAD = "800px";

interface Props {
  follower: Follower;
  /** Of all the passages that are in hand. */
  places: number[];
  /** Given while the story has passages before those. */
  loadEarlier?: () => Promise<void>;
  /** What stands above the story's first passage. */
  heading?: ReactNode;
  children: (start: number, end: number) => ReactNode;
}

/** A stretch of a story, which moves along as the reader nears either of its edges. */
export function Edges({ follower, places, loadEarlier, heading, children }: Props) {
  const range = useStore(follower.range);
  const [start, end] = bounds(places, range);
  const { busy, failure, run } = useTask();
  const up = () => {
    if (start > 0) follower.range.set(earlier(places, range));
    else if (loadEarlier) run(loadEarlier);
  };
  useLayoutEffect(() => follower.settle(), [follower, places, range]);

  return (
    <>
      {start === 0 && !loadEarlier ? (
        heading
      ) : failure && start === 0 ? (
        <Trouble failure={failure}>
          <button onClick={up}>{t.tryAgain}</button>
        </Trouble>
      ) : (
        <Edge
          side="earlier"
          follower={follower}
          state={`${places[0]} ${places[start]}`}
          busy={busy}
          onReach={up}
        />
      )}
      {children(start, end)}
      {end < places.length && (
        <Edge
          side="later"
          follower={follower}
          state={`${places[end]}`}
          onReach={() => follower.range.set(later(places, range))}
        />
      )}
    </>
  );
}

interface EdgeProps {
  side: "earlier" | "later";
  follower: Follower;
  /** When this changes, it looks again at whether it is near. */
  state: string;
  busy?: boolean;
  onReach: () => void;
}

function Edge({ side, follower, state, busy = false, onReach }: EdgeProps) {
  const edge = useRef<HTMLDivElement>(null);
  const reach = useEffectEvent(onReach);

  useEffect(() => {
    const { page } = follower;
    // A world's interface may let the list grow, and scroll something else.
    const root = page && page.scrollHeight > page.clientHeight ? page : null;
    const watcher = new IntersectionObserver((seen) => seen.at(-1)!.isIntersecting && reach(), {
      root,
      rootMargin: AHEAD,
    });
    watcher.observe(edge.current!);
    return () => watcher.disconnect();
  }, [follower, state, busy]);

  return (
    <div ref={edge} className={`edge ${side}`}>
      <button className="quiet" aria-busy={busy} onClick={onReach}>
        {busy ? t.loading : t.play[side]}
      </button>
    </div>
  );
}
