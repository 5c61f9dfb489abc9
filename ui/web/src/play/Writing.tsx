import { Prose } from "../parts/Prose";
import { t } from "../text";
import type { Story } from "./story";

/** The reply in progress. A screen reader is spared it, and hears the finished step once. */
export function Writing({ text, story: { thinking, remark } }: { text: string; story: Story }) {
  return (
    <div className="writing" aria-live="off" aria-busy>
      {text ? (
        <Prose text={text} />
      ) : (
        <p className="dots">
          <i />
          <i />
          <i />
          <span className={thinking ? "hint" : "unseen"}>
            {thinking ? t.play.thinking : t.play.writing}
          </span>
        </p>
      )}
      {remark && (
        <p className="hint" role="status">
          {remark}
        </p>
      )}
    </div>
  );
}
