import { Footprints, RefreshCw, UnfoldVertical } from "lucide-react";
import { useState } from "react";
import { t } from "../../text";
import { Hindrance, type Orders } from "../orders";
import { takeFocus } from "../parts";
import type { Row } from "./layout";
import { Marks } from "./Marks";
import { bare, foldName, nameOf, versionOf } from "./names";

interface Props {
  row: Row;
  here: boolean;
  language: string | undefined;
  orders: Orders;
  onOpen: () => void;
  onReroll: (hint: string) => void;
}

/** The chosen row, and what can be done with it. */
export function Preview({ row, here, language, orders, onOpen, onReroll }: Props) {
  const [stop] = row.stops;
  const { node } = stop;
  const [hint, setHint] = useState<string | null>(null);
  const folded = row.stops.length > 1;
  const words = t.tools.map;

  return (
    <section className="map-preview" aria-label={words.preview}>
      <header>
        <h3>{folded ? foldName(row.stops) : nameOf(stop)}</h3>
        <span className="hint">{versionOf(stop)}</span>
        <Marks stop={stop} here={here} />
      </header>
      <div className="map-passage" tabIndex={0} dir="auto" lang={language}>
        {node.said && <p className="map-words">{bare(node.said)}</p>}
        {node.text && <p>{bare(node.text)}</p>}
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
