import { CircleAlert } from "lucide-react";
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
  if (!canon.troubles.length) return null;
  return (
    <div className="margin-note aid-troubles" role="status" lang={document.documentElement.lang}>
      <CircleAlert />
      <div>
        {canon.troubles.map(({ aid, failure }) => (
          <div key={aid}>
            <p>{t.journal.failed(AIDS[aid] ?? aid)}</p>
            {failure.code in t.model.failures && <Hint text={t.model.failures[failure.code]!} />}
            <div lang="en">
              <Hint text={`${failure.message} ${failure.hint}`} />
            </div>
          </div>
        ))}
        <fieldset disabled={!open}>
          <button
            className="quiet main"
            onClick={() => {
              session.send({ type: "catch_up" });
              redrawFailed(session, canon);
            }}
          >
            {t.tryAgain}
          </button>
          <button className="quiet" onClick={changeAids}>
            {t.journal.toSettings}
          </button>
        </fieldset>
      </div>
    </div>
  );
}
