import { Prose } from "../parts/Prose";
import { t } from "../text";
import { closeEmphasis } from "./emphasis";
import type { Session } from "./session";
import { useStreamingStory } from "./useStreaming";

/** The reply in progress. A screen reader is spared it, and hears the finished step once. */
export function Writing({ session }: { session: Session }) {
  const { status, thinking, remark } = useStreamingStory(session);
  const text = status.draft?.text;
  const stage = status.draft?.stage ?? "writing";
  const work = stage !== "writing" && (
    <span className="hint" role="status">
      {t.journal.stages[stage]}…
    </span>
  );
  return (
    <div className="writing" aria-busy>
      {text ? (
        <Prose text={closeEmphasis(text)} />
      ) : (
        <p className="dots">
          <i />
          <i />
          <i />
          {work || (
            <span className={thinking ? "hint" : "unseen"}>
              {thinking ? t.play.thinking : t.play.writing}
            </span>
          )}
        </p>
      )}
      {text && work && <p>{work}</p>}
      {remark && (
        <p className="hint" role="status">
          {remark}
        </p>
      )}
    </div>
  );
}
