/** What the book has come to: its files, its other branches, and what it cost. */

import { Download } from "lucide-react";
import { useState } from "react";
import { Trouble } from "../../parts/Trouble";
import { t } from "../../text";
import { useLoaded } from "../../useLoaded";
import { CapFields, capOf, typedOf } from "../builder/CapFields";
import { ChapterText } from "./ChapterText";
import { Section } from "./Evidence";
import { Form } from "./Form";
import { type Desk, addressOf } from "./useBook";
import { d, spending, timeOf, tokensOf } from "./words";
import "../builder/build.css";

export function Exports({ desk: { api, contents } }: { desk: Desk }) {
  if (!contents.chapters.length) return <p className="hint">{d.record.nothingYet}</p>;
  return (
    <div className="buttons">
      {Object.entries(d.record.formats).map(([format, name]) => (
        <a key={format} className="button" href={api.exported(format)} download>
          <Download /> {name}
        </a>
      ))}
    </div>
  );
}

export function Record({ desk }: { desk: Desk }) {
  const { api, book, contents, progress, change } = desk;
  const aside = useLoaded(api.setAside);
  const [cap, setCap] = useState(typedOf(book.cap));
  const parents = new Set(contents.elsewhere.map(({ parent }) => parent));
  const branches = contents.elsewhere.filter(({ id }) => !parents.has(id));
  return (
    <div className="desk-sheet">
      <Section title={d.record.export}>
        <Exports desk={desk} />
      </Section>
      {branches.length > 0 && (
        <Section title={d.record.branches}>
          <ul className="desk-list">
            {branches.map(({ id, number, title, published_at }) => (
              <li key={id}>
                <a href={addressOf(book.id, "write", id)}>{d.record.endsAt(number, title)}</a>
                <p className="hint">{timeOf(published_at)}</p>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {aside.failure && <Trouble failure={aside.failure} />}
      {!!aside.value?.length && (
        <Section title={d.record.setAside}>
          {aside.value.map(({ title, text, at }, n) => (
            <details key={n}>
              <summary>
                {title} · {timeOf(at)}
              </summary>
              <ChapterText text={text} language={book.steering.language} />
            </details>
          ))}
        </Section>
      )}
      <Section title={d.record.cost}>
        <p>{d.record.inAll(spending(progress.spent))}</p>
        <details open={progress.failure?.code === "cap-reached" || undefined}>
          <summary>{d.record.cap}</summary>
          <Form fields={[]} value={{}} onSave={() => change(api.cap(capOf(cap)))}>
            <CapFields typed={cap} onChange={(typed) => setCap({ ...cap, ...typed })} />
          </Form>
        </details>
        <table className="desk-table">
          <thead>
            <tr>
              <td />
              <th>{d.record.length}</th>
              <th>{d.record.calls}</th>
              <th>{d.record.tokens}</th>
            </tr>
          </thead>
          <tbody>
            {contents.chapters.map(({ id, number, title, length, spent, overruled }) => (
              <tr key={id}>
                <th scope="row">
                  {number}. {title} {overruled && <span className="desk-tag">{d.overruled}</span>}
                </th>
                <td>{t.number(length)}</td>
                <td>{t.number(spent.calls)}</td>
                <td>{t.number(tokensOf(spent))}</td>
              </tr>
            ))}
            {!book.complete && (
              <tr>
                <th scope="row">{d.inHand}</th>
                <td />
                <td>{t.number(progress.spent_on_draft.calls)}</td>
                <td>{t.number(tokensOf(progress.spent_on_draft))}</td>
              </tr>
            )}
          </tbody>
        </table>
      </Section>
    </div>
  );
}
