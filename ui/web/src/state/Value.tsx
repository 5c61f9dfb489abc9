import type { JsonValue } from "../protocol";
import { t } from "../text";
import { isObject, spell, tally } from "./values";

/** Any value, plainly: a list as chips, and an object as its parts. */
export function Value({ value }: { value: JsonValue }) {
  if (Array.isArray(value) && value.length) {
    return (
      <ul className="items">
        {tally(value).map((item) => (
          <li key={item} dir="auto">
            {item}
          </li>
        ))}
      </ul>
    );
  }
  if (isObject(value) && Object.keys(value).length) {
    return (
      <div className="parts">
        {Object.entries(value).map(([key, part]) => (
          <div key={key} className="variable">
            <span className="name">{key}</span>
            <Value value={part} />
          </div>
        ))}
      </div>
    );
  }
  const text = spell(value);
  return (
    <span className={text === t.state.nothing ? "value none" : "value"} dir="auto">
      {text}
    </span>
  );
}
