import type { ReactNode } from "react";
import type { Field, Values } from "./shapes";
import { d, named } from "./words";

/** A plan as it reads. What is empty is left out. */
export function Terms(props: {
  fields: Field[];
  value: object;
  /** How to tell a row of each list. Otherwise it is its name, then its own terms. */
  told?: Record<string, (row: never) => ReactNode>;
}) {
  const { fields, value, told } = props;
  function shown(field: Field, own: unknown): ReactNode {
    const list = (items: ReactNode[]) =>
      items.length > 0 && (
        <ul className="desk-items">
          {items.map((item, n) => (
            <li key={n}>{item}</li>
          ))}
        </ul>
      );
    switch (field.kind) {
      case "flag":
        return !!own && d.yes;
      case "choice":
        return named(field.options, own as string);
      case "lines":
        return list(own as string[]);
      case "picks":
        return list((own as number[]).map((n) => field.options(0)[n]));
      case "rows":
        return list(
          (own as Values[]).map(
            (row) =>
              told?.[field.key]?.(row as never) ?? (
                <>
                  <b>{row[field.fields[0]!.key] as string}</b>
                  <Terms fields={field.fields.slice(1)} value={row} />
                </>
              ),
          ),
        );
      default:
        return own as string;
    }
  }
  return (
    <dl className="desk-terms">
      {fields.map((field) => {
        const said = shown(field, (value as Values)[field.key]);
        return (
          said && (
            <div key={field.key}>
              <dt>{d.fields[field.key]}</dt>
              <dd dir="auto">{said}</dd>
            </div>
          )
        );
      })}
    </dl>
  );
}
