import { type ReactNode, useEffect, useRef, useState } from "react";
import type { BookDraft, Plan } from "../../protocol";
import { ChapterText } from "./ChapterText";
import { ChapterPlan, Overrulings, Reviews, Room } from "./Evidence";
import { ShowQuote, mark } from "./quotes";
import type { Desk } from "./useBook";
import { Changes, type Look, RivalDiff, Versions, versionName } from "./Versions";
import { d, lengthOf } from "./words";

interface Props {
  desk: Desk;
  draft: BookDraft;
  /** Its id, once it is published. */
  chapter?: string;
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
  const { desk, draft, chapter, above, below, instead, margin, tools, onKeep, onChoose } = props;
  const { versions, kept, room, contract } = draft;
  const { language } = desk.book.steering;
  const rivals = [...desk.contents.chapters, ...desk.contents.elsewhere].filter(
    ({ id, number }) => number === draft.number && id !== chapter,
  );
  const [tab, setTab] = useState<keyof typeof d.tabs>();
  const [looking, setLooking] = useState<Look & { of: string }>();
  const [pointed, setPointed] = useState<{ quote: string }>();
  const page = useRef<HTMLDivElement>(null);
  const notice = useRef<HTMLParagraphElement>(null);
  // A look ends when the text that it began from is no longer the kept one.
  const keptText = versions[kept]?.text;
  const look = looking?.of === keptText ? looking : undefined;
  const rival = look && "rival" in look && look.rival;
  const other = look && "at" in look && versions[look.at] && look;
  const version = versions[other ? other.at : kept];
  const compared = other && other.compare;
  const isSet = !!version && !compared && !rival && !instead;
  const review = version?.review;
  const inHand = !!tools;

  useEffect(() => {
    const quotes = review?.findings.map(({ quote }) => quote) ?? [];
    if (isSet && inHand) return mark(page.current!, "desk-finding", quotes);
  }, [review, isSet, inHand]);
  useEffect(() => {
    if (isSet && pointed) return mark(page.current!, "desk-pointed", [pointed.quote], true);
  }, [pointed, isSet]);
  // On a narrow screen, what was asked for in the margin is far above it.
  useEffect(() => void notice.current?.scrollIntoView({ block: "nearest" }), [looking]);

  const tabs = (["reviews", "plan", "room", "versions"] as const).filter(
    (each) =>
      ({ reviews: version, plan: version, room, versions: versions[1] ?? (version && rivals[0]) })[
        each
      ],
  );
  const open = tabs.find((each) => each === tab) ?? tabs[0];
  const lookAt = (wanted: Look) => setLooking({ ...wanted, of: keptText! });

  return (
    <ShowQuote value={isSet ? (quote) => setPointed({ quote }) : null}>
      <article className="desk-sheet">
        <header>
          <p className="eyebrow">
            {d.chapter(draft.number)}
            {version && ` · ${lengthOf(version.length, language)}`}
          </p>
          <h2 dir="auto">{contract?.title ?? d.unplanned}</h2>
        </header>
        {above}
        {(rival || other) && !instead && (
          <p className="desk-notice" ref={notice}>
            {rival ? d.comparedWith(rival.title) : other && versionName(draft, other.at)}
            <button className="quiet" onClick={() => setLooking(undefined)}>
              {d.backToKept}
            </button>
          </p>
        )}
        {instead ||
          (rival ? (
            <RivalDiff key={rival.id} desk={desk} rival={rival} text={keptText!} />
          ) : compared ? (
            <Changes
              label={`${d.version(other.at + 1)} → ${d.version(kept + 1)}`}
              before={version!.text}
              after={keptText!}
            />
          ) : version ? (
            <ChapterText text={version.text} language={language} ref={page} />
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
          <Versions desk={desk} draft={draft} rivals={rivals} onLook={lookAt} onKeep={onKeep} />
        )}
      </aside>
    </ShowQuote>
  );
}
