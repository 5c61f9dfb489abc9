import type { SharedStory } from "../protocol";
import { href } from "../route";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { rooms } from "./api";
import "./room.css";

/** The stories of others at which this user has a seat. */
export function Shared() {
  const { value: stories } = useLoaded(rooms.shared);
  if (!stories?.[0]) return null;
  return (
    <section>
      <header>
        <h2 className="eyebrow">{t.room.shared}</h2>
      </header>
      <SharedList stories={stories} />
    </section>
  );
}

export function SharedList({ stories }: { stories: SharedStory[] }) {
  return (
    <ul className="shared-stories">
      {stories.map(({ id, title, host, place, excerpt }) => (
        <li key={id}>
          <a href={href.story(id)}>
            <b dir="auto">{title}</b>
            <span className="hint">
              {t.room.hostedBy(host)} · {t.room.places[place]}
            </span>
            <span dir="auto">{excerpt.replaceAll("*", "")}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
