import { Hint } from "../parts/Trouble";
import type { ModelStatus } from "../protocol";
import { t } from "../text";
import "./model.css";

export function Preparing({ model }: { model: ModelStatus }) {
  const { progress, remark } = model;
  const share = progress?.total ? Math.min(progress.done / progress.total, 1) : null;
  return (
    <div className="preparing">
      <p>
        <strong>{t.model.preparing}</strong>
        <span className="hint">{progress?.label !== remark && progress?.label}</span>
        <span className="share">{share !== null && t.percent(share)}</span>
      </p>
      <div
        className={share === null ? "track endless" : "track"}
        role="progressbar"
        aria-label={t.model.preparing}
        aria-valuenow={share === null ? undefined : Math.round(share * 100)}
      >
        <div className="fill" style={{ width: `${(share ?? 0.3) * 100}%` }} />
      </div>
      {remark && <Hint text={remark} />}
    </div>
  );
}
