/** A journal that has been fetched: its search, its tabs and the page that is open. */

import { useDeferredValue, useMemo } from "react";
import { OwnerOnly } from "../account/OwnerOnly";
import { stepTabs } from "../parts/tabs";
import type { Journal } from "../protocol";
import { changeAids } from "../settings/opening";
import { type Store, useStore } from "../store";
import { t } from "../text";
import { type Desk, DeskContext } from "./desk";
import { type Layer, type Section, matcher, pagesOf } from "./pages";
import { type Pinning, Recap } from "./Recap";
import { Beliefs, Dropped, Found, Page } from "./Sections";

const words = t.journal;
const SECTIONS = Object.keys(words.sections) as Section[];

/** Where the reader is in the journal. */
export interface Bookmark {
  section: Section;
  typed: string;
  layer: Layer;
}

interface Props {
  journal: Journal;
  bookmark: Store<Bookmark>;
  desk: Omit<Desk, "entities" | "facts">;
  pinning?: Pinning;
}

export function Book({ journal, bookmark, desk, pinning }: Props) {
  const place = useStore(bookmark);
  const { behind } = journal;
  const { section } = place;
  const layer = behind ? place.layer : "shown";
  const typed = useDeferredValue(place.typed.trim());

  const { matches, pages, ...records } = useMemo(() => {
    const { behind } = journal;
    const hidden = layer !== "shown" && behind;
    const { entities } = hidden || journal;
    const facts = hidden ? hidden[layer === "beliefs" ? "beliefs" : "truth"] : journal.facts;
    const matches = matcher(typed);
    const pages = pagesOf(journal, entities, facts, matches);
    return { matches, pages, entities, facts: new Map(facts.map((fact) => [fact.id, fact])) };
  }, [journal, layer, typed]);

  function turnTo(to: Partial<Bookmark>) {
    desk.edit(null);
    bookmark.set({ ...place, ...to });
  }

  function page() {
    if (behind && layer === "beliefs") return <Beliefs behind={behind} matches={matches} />;
    if (behind && layer === "dropped") return <Dropped behind={behind} matches={matches} />;
    if (typed && !desk.editing?.startsWith("pin")) {
      return <Found {...{ journal, pages, layer, typed, matches }} />;
    }
    if (section === "recap") return <Recap journal={journal} pinning={pinning} />;
    return (
      <>
        {!journal.observes && (
          <div className="journal-off">
            <p>{words.off}</p>
            <OwnerOnly>
              <button onClick={changeAids}>{words.toSettings}</button>
            </OwnerOnly>
          </div>
        )}
        <Page section={section} pages={pages} layer={layer} />
      </>
    );
  }

  const tabbed = layer === "shown" || layer === "truth";
  const onTab = tabbed && !typed;
  return (
    <DeskContext value={{ ...desk, ...records }}>
      {behind && (
        <div className="layers">
          <div role="group" aria-label={words.behind.layer}>
            {Object.entries(words.behind.layers).map(([id, name]) => (
              <button
                key={id}
                className="quiet"
                aria-pressed={id === layer}
                onClick={() => turnTo({ layer: id as Layer })}
              >
                {name}
              </button>
            ))}
          </div>
          <p className="hint">{words.behind.about[layer]}</p>
        </div>
      )}
      <div className="fields" role="search">
        <input
          type="search"
          dir="auto"
          autoComplete="off"
          aria-label={words.search}
          placeholder={words.search}
          value={place.typed}
          onChange={(event) => turnTo({ typed: event.target.value })}
        />
      </div>
      {tabbed && (
        <div role="tablist" aria-label={words.title} onKeyDown={stepTabs}>
          {SECTIONS.map((id) => (
            <button
              key={id}
              role="tab"
              className="quiet"
              aria-selected={onTab && id === section}
              tabIndex={id === section ? 0 : -1}
              onClick={() => turnTo({ section: id, typed: "" })}
            >
              {words.sections[id]}
            </button>
          ))}
        </div>
      )}
      <div
        key={`${layer} ${onTab && section}`}
        className="journal-page"
        tabIndex={0}
        role={onTab ? "tabpanel" : "region"}
        aria-label={onTab ? words.sections[section] : words.title}
      >
        {page()}
      </div>
    </DeskContext>
  );
}
