import { UnfoldVertical } from "lucide-react";
import { type KeyboardEvent, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import { t } from "../../text";
import { takeFocus } from "../parts";
import { type Row, branchBelow, forkAbove, lanesTo } from "./layout";
import { Marks } from "./Marks";
import { foldName, nameOf, versionOf } from "./names";
import { Rails } from "./Rails";
import type { Stop } from "./tree";

const SPARE_ROWS = 8;

interface Props {
  rows: Row[];
  here: Stop;
  chosen: number;
  language: string | undefined;
  onChoose: (row: Row) => void;
  onOpen: (row: Row) => void;
}

/** The map as a list, of which only the rows in sight and the chosen one are in the page. */
export function Rows({ rows, here, chosen, language, onChoose, onOpen }: Props) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const [[from, to], setSight] = useState([0, 0]);
  const way = useMemo(() => lanesTo(rows, chosen), [rows, chosen]);
  const hereAt = useMemo(() => rows.findIndex(({ stops }) => stops[0] === here), [rows, here]);

  useLayoutEffect(() => {
    const element = list.current!;
    takeFocus(element);
    function look() {
      const height = element.querySelector(".map-row")!.getBoundingClientRect().height || 1;
      const first = Math.floor(element.scrollTop / height);
      setSight([first, first + Math.floor(element.clientHeight / height)]);
    }
    const resizes = new ResizeObserver(look);
    resizes.observe(element);
    element.addEventListener("scroll", look);
    return () => {
      resizes.disconnect();
      element.removeEventListener("scroll", look);
    };
  }, []);

  useLayoutEffect(() => {
    const element = list.current!;
    const row = element.querySelector<HTMLElement>("[aria-selected=true]")!;
    const offset = row.offsetTop - element.scrollTop;
    const far = offset < -2 * row.offsetHeight || offset > element.clientHeight + row.offsetHeight;
    row.scrollIntoView({ block: far ? "center" : "nearest" });
  }, [chosen, rows.length]);

  function move(event: KeyboardEvent) {
    const page = Math.max(to - from - 1, 1);
    const target = {
      ArrowUp: chosen - 1,
      ArrowDown: chosen + 1,
      ArrowLeft: forkAbove(rows, chosen),
      ArrowRight: branchBelow(rows, chosen),
      PageUp: chosen - page,
      PageDown: chosen + page,
      Home: 0,
      End: rows.length - 1,
    }[event.key];
    if (event.altKey || event.metaKey) return;
    if (event.key === "Enter") onOpen(rows[chosen]!);
    else if (target === undefined) return;
    else onChoose(rows[Math.min(Math.max(target, 0), rows.length - 1)]!);
    event.preventDefault();
  }

  const near = Array.from({ length: to - from + 2 * SPARE_ROWS }, (_, n) => from - SPARE_ROWS + n);
  const drawn = [...new Set([...near, chosen])].filter((n) => rows[n]).sort((a, b) => a - b);

  return (
    <div
      ref={list}
      className="map-rows"
      role="listbox"
      tabIndex={0}
      aria-label={t.tools.map.title}
      aria-describedby={`${id}keys`}
      aria-activedescendant={id + rows[chosen]!.stops[0].node.id}
      onKeyDown={move}
    >
      <span id={`${id}keys`} hidden>
        {t.tools.map.keys}
      </span>
      <div style={{ height: `calc(${rows.length} * var(--row))` }}>
        {drawn.map((n) => {
          const row = rows[n]!;
          const [stop] = row.stops;
          const folded = row.stops.length > 1;
          return (
            <div
              key={stop.node.id}
              id={id + stop.node.id}
              className={`map-row ${stop.node.on_line ? "on-line" : ""}`}
              style={{ top: `calc(${n} * var(--row))` }}
              role="option"
              aria-selected={n === chosen}
              aria-current={n === hereAt ? "location" : undefined}
              aria-posinset={n + 1}
              aria-setsize={rows.length}
              onClick={() => (folded ? onOpen(row) : onChoose(row))}
            >
              <Rails
                row={row}
                first={!n}
                fromHere={n - hereAt}
                way={way[n]!}
                chosen={n === chosen}
              />
              {folded ? (
                <span className="map-fold">
                  <UnfoldVertical />
                  {foldName(row.stops)}
                  <span className="unseen">{t.tools.map.folded}</span>
                </span>
              ) : (
                <Label stop={stop} here={n === hereAt} language={language} />
              )}
              <span className="unseen">{whereabouts(row)}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** What the rails show to the eye. */
function whereabouts({ stops: [{ node, parent }], entry }: Row): string {
  if (node.on_line) return t.tools.map.onLine;
  return entry === "branch" && parent ? t.tools.map.leaves(nameOf(parent)) : t.tools.map.offLine;
}

function Label({ stop, here, language }: { stop: Stop; here: boolean; language?: string }) {
  const { said, text } = stop.node;
  return (
    <div className="map-label">
      <div>
        <span className="map-name">{nameOf(stop)}</span>
        {stop.versions > 1 && (
          <span className="map-version" role="img" aria-label={versionOf(stop)}>
            {stop.version}/{stop.versions}
          </span>
        )}
        <Marks stop={stop} here={here} />
        {text && (
          <bdi className="map-said" lang={language}>
            {said}
          </bdi>
        )}
      </div>
      <p dir="auto" lang={language}>
        {text || said}
      </p>
    </div>
  );
}
