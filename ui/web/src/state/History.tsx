import { useCallback, useState } from "react";
import { request } from "../api";
import { Dialog } from "../parts/Dialog";
import { tint } from "../parts/tint";
import { Trouble } from "../parts/Trouble";
import type { Session } from "../play/session";
import type { History as Past, Moment } from "../protocol";
import { usePlace } from "../room/seat";
import { t } from "../text";
import { useLoaded } from "../useLoaded";
import { Differences, causeOf } from "./Changes";
import { Chart } from "./Chart";
import type { Subject } from "./controls";
import { Correction } from "./Correction";
import { tierOf } from "./displays";
import { Value } from "./Value";
import { differences, named, spell } from "./values";
import "./history.css";

interface Props {
  session: Session;
  subject: Subject;
  /** What the panels call the variable's places, items and people, by id. */
  names: Record<string, string>;
  /** The line's last step. When it changes, so may the history. */
  head?: string;
  onClose: () => void;
}

export default function History({ session, subject, names, head, onClose }: Props) {
  const hosting = usePlace(session) === "host";
  const { name, color, path, tiers } = subject;
  const load = useCallback(() => {
    const query = new URLSearchParams(path.map((key) => ["path", key]));
    return request<Past>("GET", `stories/${encodeURIComponent(session.id)}/history?${query}`);
  }, [session, path]);
  const [seen, setSeen] = useState({ head, version: 0 });
  if (seen.head !== head) setSeen({ head, version: seen.version + 1 });
  const { value: past, failure, reload } = useLoaded(load, seen.version);

  return (
    <Dialog label={name} onClose={onClose}>
      <div className={color ? "past tinted" : "past"} style={tint(color)}>
        <h2 dir="auto">{name}</h2>
        {failure && (
          <Trouble failure={failure}>
            <button onClick={reload}>{t.state.retry}</button>
          </Trouble>
        )}
        {!past && !failure && (
          <p className="hint awaited" role="status">
            {t.loading}
          </p>
        )}
        {past && (
          <>
            <div className="present variable">
              <Value value={named(past.value, names)} />
              {typeof past.value === "number" && (
                <span className="tier">{tierOf(past.value, tiers)}</span>
              )}
            </div>
            <Moments past={past} tiers={tiers} names={names} />
            {hosting && past.correctable.length > 0 && (
              <section className="corrections">
                <h3 className="eyebrow">{t.state.correct}</h3>
                {past.correctable.map((part) => (
                  <Correction
                    key={part.target}
                    part={part}
                    label={[name, ...part.path].slice(part.path.length ? 1 : 0).join(" · ")}
                    onSave={async (value) => {
                      await session.run({ type: "set", values: { [part.target]: value } });
                      const { correctable } = await load();
                      return correctable.find(({ target }) => target === part.target)?.value;
                    }}
                  />
                ))}
              </section>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}

function Moments(props: { past: Past; tiers: Subject["tiers"]; names: Props["names"] }) {
  const { past, tiers, names } = props;
  const { moments, complete } = past;
  const [marked, setMarked] = useState<Moment | null>(null);
  if (complete && moments.every(({ cause }) => cause.kind === "start")) {
    return <p className="hint">{t.state.unchanged}</p>;
  }
  return (
    <section>
      <Chart moments={moments} tiers={tiers} marked={marked} onMark={setMarked} />
      {moments.length > 0 && (
        <ol className="moments" aria-label={t.state.history} tabIndex={0}>
          {moments.toReversed().map((moment, n) => (
            <li
              key={n}
              className={moment === marked ? "marked" : undefined}
              onPointerEnter={() => setMarked(moment)}
              onPointerLeave={() => setMarked(null)}
            >
              <span className="when">{t.state.turn(moment.turn)}</span>
              <span className="what">
                <Differences found={told(moment, names)} />
              </span>
              <span className="cause">{causeOf(moment.cause)}</span>
            </li>
          ))}
        </ol>
      )}
      {!complete && <p className="hint">{t.state.latestOnly}</p>}
    </section>
  );
}

function told({ path, old, new: now }: Moment, names: Props["names"]) {
  const label = path.map((key) => spell(named(key, names))).join(" · ");
  const found = differences({ label, old: named(old, names), new: named(now, names) });
  // A list that was only put in another order has no differences to tell.
  return found.length ? found : [{ label, from: "", to: spell(named(now, names)) }];
}
