import { ArrowRight, CircleAlert, FileDown } from "lucide-react";
import { useState } from "react";
import { toHtml } from "../parts/markdown";
import { tint } from "../parts/tint";
import { Hint } from "../parts/Trouble";
import type { StoryCard, WorldCard } from "../protocol";
import { href } from "../route";
import { t } from "../text";
import { Cover } from "./Cover";
import { PickFiles } from "./Importing";

const RECENT = 4;
// More than a card has room for. A character's description may run to many pages.
const BLURB = 800;
const TAGS = 4;

function unmarked(markdown: string) {
  return new DOMParser().parseFromString(toHtml(markdown), "text/html").body.textContent;
}

export function Stories(props: { stories: StoryCard[]; worlds: WorldCard[]; now: number }) {
  const { stories, worlds, now } = props;
  const [all, setAll] = useState(false);
  if (!stories.length) return null;
  return (
    <section>
      <h2 className="eyebrow">{t.library.stories}</h2>
      <ul className="stories">
        {stories.slice(0, all ? undefined : RECENT).map((story) => (
          <li key={story.id}>
            <a href={href.story(story.id)}>
              <Cover name={story.name} world={worlds.find(({ id }) => id === story.world)} />
              <div>
                <h3>{story.name}</h3>
                <p className="excerpt">{unmarked(story.excerpt)}</p>
                <p className="hint">
                  {story.ended ? t.library.ended : t.library.turn(story.turn)} ·{" "}
                  {t.ago(now - story.played_at)}
                </p>
              </div>
            </a>
          </li>
        ))}
      </ul>
      {!all && stories.length > RECENT && (
        <button className="quiet" onClick={() => setAll(true)}>
          {t.library.allStories(stories.length)}
        </button>
      )}
    </section>
  );
}

export function Worlds({ worlds, aimedAt }: { worlds: WorldCard[]; aimedAt?: WorldCard }) {
  const pick = <PickFiles icon={FileDown} label={t.imports.pick} />;
  if (!worlds.length) {
    return (
      <section className="interlude">
        <h2>{t.library.empty}</h2>
        <Hint text={t.library.emptyHint} />
        {pick}
      </section>
    );
  }
  return (
    <section className="shelf">
      <h2 className="eyebrow">{t.library.worlds}</h2>
      {pick}
      <ul className="worlds">
        {worlds
          .toSorted((a, b) => Math.sign(a.problems.length) - Math.sign(b.problems.length))
          .map((world) => (
            <li
              key={world.id}
              className={world === aimedAt ? "tinted aimed" : "tinted"}
              style={tint(world.accent)}
            >
              <a
                href={href.world(world.id)}
                data-world={world.id}
                className={world.problems.length ? "broken" : undefined}
              >
                <Cover name={world.name} world={world} />
                <div>
                  <h3>{world.name}</h3>
                  <Byline world={world} tags={TAGS} />
                  {world.description && (
                    <p className="blurb">{unmarked(world.description.slice(0, BLURB))}</p>
                  )}
                  {world.problems.length ? (
                    <p className="call">
                      <CircleAlert /> {t.library.broken(world.problems.length)}
                    </p>
                  ) : (
                    <p className="call">
                      {t.library.open} <ArrowRight />
                    </p>
                  )}
                </div>
              </a>
            </li>
          ))}
      </ul>
      <p className="hint invitation">{t.imports.invitation}</p>
    </section>
  );
}

export function Byline({ world, tags }: { world: WorldCard; tags?: number }) {
  const parts = [world.author && t.library.by(world.author), ...world.tags.slice(0, tags)].filter(
    Boolean,
  );
  return parts.length > 0 && <p className="hint">{parts.join(" · ")}</p>;
}
