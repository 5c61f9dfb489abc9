import { ArrowRight } from "lucide-react";
import { useState } from "react";
import { tint } from "../parts/tint";
import type { StoryCard, WorldCard } from "../protocol";
import { href } from "../route";
import { t } from "../text";
import { storyActions } from "./actions";
import { Cover } from "./Cover";
import { Excerpt } from "./Excerpt";
import { ShelfMenu } from "./ShelfMenu";
import { titleOf } from "./shelves";
import "./stories.css";

const PAGE = 30;

interface Props {
  stories: StoryCard[];
  worlds: WorldCard[];
  now: number;
  /** How many are shown until more are asked for. */
  few: number;
  /** The first is set apart, as the one to go on with. */
  featured?: boolean;
}

export function Stories({ stories, worlds, now, few, featured }: Props) {
  const [shown, setShown] = useState(few);
  const left = stories.length - shown;
  return (
    <>
      <ul className="stories">
        {stories.slice(0, shown).map((story, n) => (
          <Story
            key={story.id}
            story={story}
            world={worlds.find(({ id }) => id === story.world)}
            now={now}
            featured={featured && !n}
          />
        ))}
      </ul>
      {stories.length > few && (
        <button
          type="button"
          className="quiet more-stories"
          onClick={() => setShown(left > 0 ? shown + PAGE : few)}
        >
          {left > 0 ? t.library.moreStories(left) : t.library.fewer}
        </button>
      )}
    </>
  );
}

function Story(props: { story: StoryCard; world?: WorldCard; now: number; featured?: boolean }) {
  const { story, world, now, featured } = props;
  const facts = [
    story.title && story.name,
    // Buttons pass no turns, so a story at none may be well under way.
    story.ended ? t.library.ended : story.turn > 0 && t.library.turn(story.turn),
    t.ago(now - story.played_at),
  ];
  return (
    <li className={featured ? "tinted featured" : "tinted"} style={tint(world?.accent)}>
      <a href={href.story(story.id)}>
        <Cover id={story.world} world={world} />
        <div>
          <h3>{titleOf(story)}</h3>
          <Excerpt text={story.excerpt} />
          <p className="hint">{facts.filter(Boolean).join(" · ")}</p>
          {featured && (
            <p className="call">
              {story.ended ? t.library.reread : t.library.resume} <ArrowRight />
            </p>
          )}
        </div>
      </a>
      <ShelfMenu name={titleOf(story)} items={storyActions(story)} />
    </li>
  );
}
