import { ArrowRight, CircleAlert } from "lucide-react";
import { memo, useEffect, useRef, useState } from "react";
import { tint } from "../parts/tint";
import type { WorldCard } from "../protocol";
import { href } from "../route";
import { t } from "../text";
import { worldActions } from "./actions";
import { Cover } from "./Cover";
import { Excerpt } from "./Excerpt";
import { ShelfMenu } from "./ShelfMenu";
import "./worlds.css";

const PAGE = 30;
const TAGS = 4;

interface Props {
  worlds: WorldCard[];
  /** A collection is browsed by its covers, and a few worlds have room to be described. */
  crowded: boolean;
  aimedAt?: WorldCard;
}

/** A long shelf is drawn as it is reached, by scrolling or by the keyboard. */
export function Worlds({ worlds, crowded, aimedAt }: Props) {
  const [shown, setShown] = useState(PAGE);
  const end = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!end.current || shown >= worlds.length) return;
    const watcher = new IntersectionObserver(
      (seen) => seen.at(-1)?.isIntersecting && setShown(shown + PAGE),
      { rootMargin: "800px" },
    );
    watcher.observe(end.current);
    return () => watcher.disconnect();
  }, [shown, worlds.length]);

  return (
    <>
      <ul className={crowded ? "worlds crowded" : "worlds"}>
        {worlds.slice(0, shown).map((world) => (
          <World key={world.id} world={world} aimed={world === aimedAt} />
        ))}
      </ul>
      <div ref={end} />
    </>
  );
}

const World = memo(function World({ world, aimed }: { world: WorldCard; aimed: boolean }) {
  const problems = world.problems.length;
  return (
    <li className={aimed ? "tinted aimed" : "tinted"} style={tint(world.accent)}>
      <a
        href={href.world(world.id)}
        data-world={world.id}
        className={problems ? "broken" : undefined}
      >
        <Cover id={world.id} world={world} lettered />
        <div>
          <h3>{world.name}</h3>
          <Byline world={world} tags={TAGS} />
          <Excerpt text={world.description} />
          {problems ? (
            <p className="call">
              <CircleAlert /> {t.library.broken(problems)}
            </p>
          ) : (
            <p className="call">
              {t.library.open} <ArrowRight />
            </p>
          )}
        </div>
      </a>
      <ShelfMenu name={world.name} items={worldActions(world)} />
    </li>
  );
});

function standing({ publication, play_only }: WorldCard) {
  if (!publication) return "";
  if (play_only) return t.publishing.by(publication.publisher);
  return publication.is_behind ? t.publishing.yoursBehind : t.publishing.yours;
}

export function Byline({ world, tags }: { world: WorldCard; tags?: number }) {
  const parts = [
    standing(world),
    world.author && t.library.by(world.author),
    ...world.tags.slice(0, tags),
  ].filter(Boolean);
  return parts.length > 0 && <p className="hint">{parts.join(" · ")}</p>;
}
