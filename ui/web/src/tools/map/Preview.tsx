import { BookOpen, Footprints, RefreshCw, UnfoldVertical } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "../../parts/IconButton";
import { Prose } from "../../parts/Prose";
import type { Preview as Whole } from "../../protocol";
import { t } from "../../text";
import { storyApi } from "../api";
import { Hindrance, type Orders } from "../orders";
import { takeFocus } from "../parts";
import type { Row } from "./layout";
import { Marks } from "./Marks";
import { foldName, nameOf, versionOf } from "./names";

/** Rows that are only passed over are not fetched. */
const PAUSE_MS = 120;

interface Props {
  story: string;
  row: Row;
  here: boolean;
  language: string | undefined;
  orders: Orders;
  onOpen: () => void;
  onRead: (step: string, depth: number) => void;
  onReroll: (hint: string) => void;
}

/** The chosen row, and what can be done with it. */
export function Preview({ story, row, here, language, orders, onOpen, onRead, onReroll }: Props) {
  const [stop] = row.stops;
  const { node } = stop;
  const [hint, setHint] = useState<string | null>(null);
  const folded = row.stops.length > 1;
  const [whole, setWhole] = useState<Whole>();
  const { said, text } = whole ?? node;
  const words = t.tools.map;

  useEffect(() => {
    // If the whole does not come, the beginning stands.
    const fetchWhole = () => void storyApi.preview(story, node.id).then(setWhole, () => {});
    const timer = setTimeout(fetchWhole, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [story, node]);

  return (
    <section className="map-preview" aria-label={words.preview}>
      <header>
        <h3>{folded ? foldName(row.stops) : nameOf(stop)}</h3>
        <span className="hint">{versionOf(stop)}</span>
        <Marks stop={stop} here={here} />
      </header>
      <div className="map-passage" tabIndex={0} dir="auto" lang={language}>
        {said && (
          <div className="map-words">
            <Prose text={said} />
          </div>
        )}
        <Prose text={text} />
      </div>
      <Hindrance orders={orders} />
      {hint === null ? (
        <div className="buttons">
          {folded ? (
            <button onClick={onOpen}>
              <UnfoldVertical />
              {words.unfold}
            </button>
          ) : (
            <button className="primary" {...(!here && orders.button)} onClick={onOpen}>
              <Footprints />
              {here ? words.stay : words.go}
            </button>
          )}
          {!folded && node.kind === "turn" && (
            <button disabled={orders.button.disabled} onClick={() => setHint("")}>
              <RefreshCw />
              {words.reroll}
            </button>
          )}
          {node.on_line && !here && (
            <IconButton
              icon={BookOpen}
              label={words.read}
              className=""
              disabled={!whole}
              onClick={() => onRead(node.id, whole!.depth)}
            />
          )}
        </div>
      ) : (
        <form
          className="fields"
          onSubmit={(event) => {
            event.preventDefault();
            onReroll(hint.trim());
          }}
        >
          <input
            ref={takeFocus}
            autoComplete="off"
            dir="auto"
            maxLength={4000}
            aria-label={words.hint}
            placeholder={words.hint}
            value={hint}
            onChange={(event) => setHint(event.target.value)}
          />
          <button className="primary" {...orders.button}>
            {words.write}
          </button>
        </form>
      )}
      <p className="hint map-promise">{words.nothingLost}</p>
    </section>
  );
}
