import { FileDown } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import { Mark } from "../parts/Screens";
import type { WorldCard } from "../protocol";
import { Shared } from "../room/Shared";
import { useStore } from "../store";
import { t } from "../text";
import { PickFiles } from "./Importing";
import { ORDERS, type Order, chosenOrder, ordered } from "./order";
import { type Tag, finder, hasTags } from "./search";
import { SearchField } from "./SearchField";
import { type Shelves, titleOf } from "./shelves";
import { Stories } from "./Stories";
import { Tags } from "./Tags";
import { Worlds } from "./Worlds";

const CROWD = 5;

interface Props {
  shelves: Shelves;
  aimedAt?: WorldCard;
}

/** The shelves, and the ways to narrow them. */
export function Browse({ shelves, aimedAt }: Props) {
  const [typed, setTyped] = useState("");
  const [tags, setTags] = useState<Tag[]>([]);
  const query = useDeferredValue(typed).trim();
  const order = useStore(chosenOrder);
  const findWorlds = useMemo(
    () =>
      finder(ordered(shelves, order), (w) => [
        w.name,
        w.author,
        w.description,
        w.publication?.publisher ?? "",
        ...w.tags,
      ]),
    [shelves, order],
  );
  const findStories = useMemo(
    () => finder(shelves.stories, (story) => [titleOf(story), story.name, story.excerpt]),
    [shelves],
  );
  const worlds = findWorlds(query).filter((world) => hasTags(world, tags));
  const stories = findStories(query);
  const crowded = shelves.worlds.length >= CROWD;
  const narrowed = Boolean(query) || tags.length > 0;

  function showAll() {
    setTyped("");
    setTags([]);
  }

  return (
    <>
      <div className="shelf-tools">
        <SearchField value={typed} onChange={setTyped} />
        <PickFiles icon={FileDown} label={t.imports.pick} />
        <p className="unseen" aria-live="polite">
          {narrowed && t.library.found(worlds.length, query ? stories.length : 0)}
        </p>
      </div>
      {!query && <Shared />}
      {stories.length > 0 && (
        <section>
          <header>
            <h2 className="eyebrow">{query ? t.library.storiesFound : t.library.stories}</h2>
          </header>
          <Stories key={query} {...shelves} stories={stories} few={3} featured={!query} />
        </section>
      )}
      <section>
        <header>
          <h2 className="eyebrow">
            {t.library.worlds} {crowded && <span>{t.number(worlds.length)}</span>}
          </h2>
          {crowded && (
            <select
              aria-label={t.library.order}
              value={order}
              onChange={({ target }) => chosenOrder.set(target.value as Order)}
            >
              {ORDERS.map((order) => (
                <option key={order} value={order}>
                  {t.library.orders[order]}
                </option>
              ))}
            </select>
          )}
        </header>
        {(shelves.worlds.length > 1 || narrowed) && (
          <Tags worlds={worlds} chosen={tags} onChoose={setTags} />
        )}
        {worlds.length ? (
          <Worlds worlds={worlds} crowded={crowded} aimedAt={aimedAt} />
        ) : (
          <div className="interlude shelf-bare">
            <Mark />
            <h3>{narrowed ? t.library.noMatch : t.library.empty}</h3>
            <p className="hint">{narrowed ? t.library.noMatchHint : t.library.emptyHint}</p>
            {narrowed && <button onClick={showAll}>{t.library.showAll}</button>}
          </div>
        )}
        {worlds.length > 0 && <p className="hint invitation">{t.imports.invitation}</p>}
      </section>
    </>
  );
}
