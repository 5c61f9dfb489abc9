import { Preparing } from "../model/Preparing";
import { modelStatus } from "../model/status";
import { Prose } from "../parts/Prose";
import { useStore } from "../store";
import { t } from "../text";
import type { Story } from "./story";

/** The reply in progress. A screen reader is spared it, and hears the finished step once. */
export function Writing({ text, story: { thinking, remark } }: { text: string; story: Story }) {
  const model = useStore(modelStatus);
  return (
    <div className="writing" aria-live="off" aria-busy>
      {text ? (
        <Prose text={text} />
      ) : model?.state === "preparing" ? (
        <Preparing model={model} />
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
