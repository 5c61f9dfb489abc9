import { CircleAlert } from "lucide-react";
import { useState } from "react";
import { OwnerOnly } from "../account/OwnerOnly";
import { redrawFailed } from "../guided/Illustration";
import { Hint } from "../parts/Trouble";
import type { Session } from "../play/session";
import type { CanonStatus } from "../protocol";
import { changeAids } from "../settings/opening";
import { useStore } from "../store";
import { t } from "../text";

const AIDS: Partial<Record<string, string>> = t.journal.aids;
const WORK: Partial<Record<string, string>> = t.journal.working;

/** What is being done for the journal just now, if anything. */
export function workOf({ working }: CanonStatus) {
  return WORK[working ?? ""];
}

/** The aids that have failed. Play goes on without them. */
export function Troubles({ session, canon }: { session: Session; canon: CanonStatus }) {
  const open = useStore(session.link) === "open";
  const { troubles } = canon;
  const [dismissed, dismiss] = useState("");
  const told = JSON.stringify(troubles);
  if (dismissed && dismissed !== told) dismiss("");
  if (!troubles.length || dismissed) return null;
  // One server that is down fails several aids, and is told of once.
  const causes = new Map(troubles.map(({ failure }) => [failure.message, failure]));
  // A reply is judged as it is written, and never later.
  const repeatable = troubles.some(({ aid }) => aid !== "referee");
  return (
    <div className="margin-note aid-troubles" role="status" lang={document.documentElement.lang}>
      <CircleAlert />
      <div>
        {[...causes].map(([cause, failure]) => {
          const aids = troubles.filter((it) => it.failure.message === cause).map(({ aid }) => aid);
          return (
            <div key={cause} className="failed">
              <strong>{t.journal.failed(aids.map((aid) => AIDS[aid] ?? aid))}</strong>
              {aids.includes("referee") && <p>{t.journal.unrefereed}</p>}
              {failure.code in t.model.failures && <Hint text={t.model.failures[failure.code]!} />}
              <div lang="en">
                <Hint text={`${failure.message} ${failure.hint}`} />
              </div>
            </div>
          );
        })}
        <fieldset disabled={!open}>
          <button
            className="quiet remedy"
            onClick={() => {
              session.send({ type: "catch_up" });
              redrawFailed(session, canon);
            }}
          >
            {repeatable ? t.tryAgain : t.dismiss}
          </button>
          <OwnerOnly>
            <button className="quiet" onClick={changeAids}>
              {t.journal.toSettings}
            </button>
          </OwnerOnly>
          {repeatable && (
            <button className="quiet" onClick={() => dismiss(told)}>
              {t.dismiss}
            </button>
          )}
        </fieldset>
      </div>
    </div>
  );
}
