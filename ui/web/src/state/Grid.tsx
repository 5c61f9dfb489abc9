import { useState } from "react";
import type { ItemView, PanelView } from "../protocol";
import { t } from "../text";
import { Buttons, Card, Emblem } from "./Things";

const COLUMNS = 4;

export function Grid({ items, panel }: { items: ItemView[]; panel?: PanelView }) {
  const [chosen, setChosen] = useState<string | null>(null);
  const item = items.find(({ id }) => id === chosen);
  const columns = panel?.columns ?? COLUMNS;
  const slots = panel?.slots || Math.max(Math.ceil(items.length / columns), 1) * columns;
  return (
    <>
      {!items.length && <span className="value none">{t.state.nothing}</span>}
      <ul className="slots" style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}>
        {items.map((each) => (
          <li key={each.id}>
            <button
              aria-expanded={each === item}
              title={each.name}
              onClick={() => setChosen(each === item ? null : each.id)}
            >
              <Emblem thing={each} />
              <span dir="auto">{each.name}</span>
              {each.count !== 1 && <b>×{t.number(each.count)}</b>}
            </button>
          </li>
        ))}
        {Array.from({ length: slots - items.length }, (_, n) => (
          <li key={n} className="vacant" aria-hidden />
        ))}
      </ul>
      {item && (
        <Card key={item.id} thing={item}>
          <Buttons ids={panel?.actions} on={item} />
        </Card>
      )}
    </>
  );
}
