import { type ReactNode, useEffect, useRef, useState } from "react";
import { Prose } from "../../parts/Prose";
import type { BookDraft, Plan } from "../../protocol";
import { t } from "../../text";
import { Diff } from "../Diff";
import { ChapterPlan, Overrulings, Reviews, Room } from "./Evidence";
import { ShowQuote, mark } from "./quotes";
import { d, named } from "./words";

interface Props {
  draft: BookDraft;
  language: string;
  /** Over the text, and under it. */
  above?: ReactNode;
  below?: ReactNode;
  /** In the text's place. */
  instead?: ReactNode;
  /** What stands in the margin until there is a plan. */
  margin?: ReactNode;
  tools?: (what: "contract" | "plan") => ReactNode;
  onKeep?: (index: number) => void;
  onChoose?: (plan: Plan) => void;
}

/** A chapter in the middle of the desk, with its evidence in the margin. */
export function Sheet(props: Props) {
  const { draft, language, above, below, instead, margin, tools, onKeep, onChoose } = props;
  const { versions, kept, room, contract } = draft;
  const [tab, setTab] = useState<keyof typeof d.tabs>();
  const [looking, setLooking] = useState<{ at: number; compare?: boolean; kept: number }>();
  const [pointed, setPointed] = useState<{ quote: string }>();
  const page = useRef<HTMLDivElement>(null);
  const look = looking?.kept === kept && versions[looking.at] ? looking : { at: kept };
  const version = versions[look.at];
  const compared = "compare" in look && look.compare && version;
  const isSet = !!version && !compared && !instead;
  const review = version?.review;
  const inHand = !!tools;

  useEffect(() => {
    const quotes = review?.findings.map(({ quote }) => quote) ?? [];
    if (isSet && inHand) return mark(page.current!, "desk-finding", quotes);
  }, [review, isSet, inHand]);
  useEffect(() => {
    if (isSet && pointed) return mark(page.current!, "desk-pointed", [pointed.quote], true);
  }, [pointed, isSet]);

  const tabs = (["reviews", "plan", "room", "versions"] as const).filter(
    (each) => ({ reviews: version, plan: version, room, versions: versions[1] })[each],
  );
  const open = tabs.find((each) => each === tab) ?? tabs[0];
  const nameOf = (n: number) => `${d.version(n + 1)} · ${named(d.by, versions[n]!.by)}`;

  return (
    <ShowQuote value={isSet ? (quote) => setPointed({ quote }) : null}>
      <article className="desk-sheet">
        <header>
          <p className="eyebrow">
            {d.chapter(draft.number)}
            {version && ` · ${d.length(t.number(version.length), /^(ja|zh)/.test(language))}`}
          </p>
          <h2 dir="auto">{contract?.title ?? d.unplanned}</h2>
        </header>
        {above}
        {look.at !== kept && !instead && (
          <p className="desk-notice">
            {nameOf(look.at)}
            <button className="quiet" onClick={() => setLooking(undefined)}>
              {d.backToKept}
            </button>
          </p>
        )}
        {instead ||
          (compared ? (
            <Diff
              file={`${d.version(look.at + 1)} → ${d.version(kept + 1)}`}
              before={compared.text}
              after={versions[kept]!.text}
            />
          ) : version ? (
            <div className="desk-text" ref={page} lang={language}>
              <Prose text={version.text} />
            </div>
          ) : (
            <ChapterPlan draft={draft} tools={tools} />
          ))}
        {below}
      </article>
      <aside className="desk-margin" aria-label={d.margin} tabIndex={0}>
        {tabs.length > 1 && (
          <div className="desk-tabs" role="group" aria-label={d.margin}>
            {tabs.map((each) => (
              <button
                key={each}
                className="quiet"
                aria-pressed={each === open}
                onClick={() => setTab(each)}
              >
                {d.tabs[each]}
              </button>
            ))}
          </div>
        )}
        {!open && margin}
        {open === tabs[0] && <Overrulings draft={draft} />}
        {open === "reviews" &&
          (review ? <Reviews review={review} /> : <p className="hint">{d.review.notYet}</p>)}
        {open === "plan" && <ChapterPlan draft={draft} tools={tools} />}
        {open === "room" && <Room room={room!} onChoose={onChoose} />}
        {open === "versions" && (
          <ul className="desk-list">
            {versions.map(({ review }, at) => (
              <li key={at}>
                <p>
                  <b>{nameOf(at)}</b> {at === kept && <span className="desk-tag">{d.kept}</span>}
                </p>
                <p className="hint">
                  {review
                    ? d.errors(review.findings.filter((each) => each.severity === "error").length)
                    : d.review.notYet}
                </p>
                {at !== kept && (
                  <div className="buttons">
                    <button onClick={() => setLooking({ at, kept })}>{d.read}</button>
                    <button onClick={() => setLooking({ at, kept, compare: true })}>
                      {d.compare}
                    </button>
                    {onKeep && <button onClick={() => onKeep(at)}>{d.keep}</button>}
                  </div>
                )}
              </li>
            ))}
          </ul>
        )}
      </aside>
    </ShowQuote>
  );
}
