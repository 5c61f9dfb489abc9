/** A chapter's other texts: its draft's versions, and the chapters in its place on other branches. */

import { useCallback } from "react";
import { Loading } from "../../parts/Screens";
import { Trouble } from "../../parts/Trouble";
import type { BookDraft, ChapterCard } from "../../protocol";
import { useLoaded } from "../../useLoaded";
import { Diff } from "../Diff";
import { Section } from "./Evidence";
import { type Desk, addressOf } from "./useBook";
import { d, lengthOf, named, timeOf } from "./words";

/** What is shown in place of the kept text. */
export type Look = { at: number; compare?: boolean } | { rival: ChapterCard };

export const versionName = ({ versions }: BookDraft, at: number) =>
  `${d.version(at + 1)} · ${named(d.by, versions[at]!.by)}`;

interface Props {
  desk: Desk;
  draft: BookDraft;
  rivals: ChapterCard[];
  onLook: (look: Look) => void;
  onKeep?: (index: number) => void;
}

export function Versions({ desk: { book, contents }, draft, rivals, onLook, onKeep }: Props) {
  const { versions, kept } = draft;
  return (
    <>
      <ul className="desk-list">
        {versions.map(({ review }, at) => (
          <li key={at}>
            <p>
              <b>{versionName(draft, at)}</b>{" "}
              {at === kept && <span className="desk-tag">{d.kept}</span>}
            </p>
            <p className="hint">
              {review
                ? d.errors(review.findings.filter((each) => each.severity === "error").length)
                : d.review.notYet}
            </p>
            {at !== kept && (
              <div className="buttons">
                <button onClick={() => onLook({ at })}>{d.read}</button>
                <button onClick={() => onLook({ at, compare: true })}>{d.compare}</button>
                {onKeep && <button onClick={() => onKeep(at)}>{d.keep}</button>}
              </div>
            )}
          </li>
        ))}
      </ul>
      {rivals.length > 0 && (
        <Section title={d.rivals(draft.number)}>
          <ul className="desk-list">
            {rivals.map((rival) => (
              <li key={rival.id}>
                <p>
                  <b dir="auto">{rival.title}</b>{" "}
                  {contents.chapters.includes(rival) && (
                    <span className="desk-tag">{d.inBook}</span>
                  )}
                </p>
                <p className="hint">
                  {lengthOf(rival.length, book.steering.language)} · {timeOf(rival.published_at)}
                </p>
                <div className="buttons">
                  <a className="button" href={addressOf(book.id, "write", rival.id)}>
                    {d.read}
                  </a>
                  <button onClick={() => onLook({ rival })}>{d.compare}</button>
                </div>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

export function RivalDiff(props: { desk: Desk; rival: ChapterCard; text: string }) {
  const { desk, rival, text } = props;
  const { api } = desk;
  const { value, failure } = useLoaded(useCallback(() => api.chapter(rival.id), [api, rival.id]));
  if (!value) return failure ? <Trouble failure={failure} /> : <Loading />;
  return <Changes label={d.fromRival} before={value.versions[value.kept]!.text} after={text} />;
}

export function Changes({ label, before, after }: Record<"label" | "before" | "after", string>) {
  if (before === after) return <p className="desk-empty">{d.sameText}</p>;
  return <Diff file={label} before={before} after={after} />;
}
