import { Hint } from "../parts/Trouble";
import type { ModelStatus } from "../protocol";
import { t } from "../text";
import "./model.css";

export function Preparing({ model }: { model: ModelStatus }) {
  const { progress } = model;
  const narrates = model.state === "preparing";
  const remark = narrates ? model.remark : "";
  const title = narrates ? t.model.preparing : t.aids.preparing;
  const share = progress?.total ? Math.min(progress.done / progress.total, 1) : null;
  return (
    <div className="preparing">
      <p>
        <strong>{title}</strong>
        <span className="hint">{progress?.label !== remark && progress?.label}</span>
        <span className="share">{share !== null && t.percent(share)}</span>
      </p>
      <div
        className={share === null ? "track endless" : "track"}
        role="progressbar"
        aria-label={title}
        aria-valuenow={share === null ? undefined : Math.round(share * 100)}
      >
        <div className="fill" style={{ width: `${(share ?? 0.3) * 100}%` }} />
      </div>
      {remark && <Hint text={remark} />}
    </div>
  );
}
