import { Coins, Gauge, Plus, TriangleAlert } from "lucide-react";
import { useEffect, useId, useRef, useState } from "react";
import { failureOf } from "../api";
import { settingsApi } from "../model/api";
import { WithSaved, change } from "../model/saved";
import { modelStatus } from "../model/status";
import { Trouble } from "../parts/Trouble";
import type { AidCard, Call, Failure, SavedSettings } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";
import { ConnectionEditor } from "./ConnectionEditor";
import "./aids.css";

const GROUPS = {
  memory: ["summaries", "recall", "meaning", "ledger"],
  checks: ["referee", "continuity", "auditor"],
  extras: ["suggestions", "illustrations"],
} as const;

export function AidSettings() {
  return <WithSaved>{(settings) => <Aids settings={settings} />}</WithSaved>;
}

function Aids({ settings }: { settings: SavedSettings }) {
  const [adding, setAdding] = useState<"now" | "done">();
  const aids = new Map(settings.aids.map((aid) => [aid.id, aid]));

  if (adding === "now") {
    return <ConnectionEditor images settings={settings} onDone={() => setAdding("done")} />;
  }
  return (
    <>
      <Calls calls={settings.calls} />
      {(Object.keys(GROUPS) as (keyof typeof GROUPS)[]).map((group) => (
        <section key={group} className="fields aids">
          <h3>{t.aids.groups[group]}</h3>
          {GROUPS[group].map((id) => (
            <Aid
              key={id}
              aid={aids.get(id)!}
              settings={settings}
              focused={id === "illustrations" && adding === "done"}
              onAdd={() => setAdding("now")}
            />
          ))}
        </section>
      ))}
    </>
  );
}

function Calls({ calls }: { calls: Call[] }) {
  const paid = calls.some((call) => call.paid);
  const marked = (call: Call, words: string) => (call.paid ? t.aids.paidFor(words) : words);
  const each = calls
    .filter(({ often }) => often === "every-turn")
    .map((call) => marked(call, t.aids.callers[call.role]));
  const besides = calls
    .filter(({ often }) => often !== "every-turn")
    .map((call) => marked(call, t.aids.callers[call.role]));
  return (
    <p className="calls" role="status">
      {paid ? <Coins /> : <Gauge />}
      {each.length ? (
        <span>
          <strong>{t.aids.callsATurn(each.length)}</strong>
          {t.aids.calls(each, besides)}
        </span>
      ) : (
        t.aids.noCalls
      )}
    </p>
  );
}

interface AidProps {
  aid: AidCard;
  settings: SavedSettings;
  focused: boolean;
  onAdd: () => void;
}

function Aid({ aid, settings, focused, onAdd }: AidProps) {
  const { id, role, chosen, automatic, now, needs } = aid;
  const { name, hint } = t.aids.each[id];
  const self = useId();
  const select = useRef<HTMLSelectElement>(null);
  const [failure, setFailure] = useState<Failure>();
  const paints = role === "illustrator";
  const able = settings.connections.filter(({ connection }) => connection.images === paints);
  const own = settings.roles.find((each) => each.id === role)?.connection ?? null;
  const unmet = settings.aids.some((other) => other.id === needs && other.now === "off");
  const hasChoice = able.length > (own || settings.override || paints ? 0 : 1);

  useEffect(() => void (focused && select.current?.focus()), [focused]);

  function apply(ask: () => Promise<SavedSettings>) {
    setFailure(undefined);
    change(ask).catch((error) => setFailure(failureOf(error)));
  }

  function state() {
    if (unmet && needs) return t.aids.needs(t.aids.each[needs].name);
    if (role && !aid.connection) return paints ? t.aids.needsImages : t.aids.needsModel;
    return t.aids.automatically(t.aids.settings[automatic], t.aids.why[aid.why]);
  }

  return (
    <div className={now === "off" ? "aid" : "aid on"}>
      <label htmlFor={self}>{name}</label>
      <select
        id={self}
        ref={select}
        value={chosen ?? ""}
        aria-describedby={`${self}about`}
        onChange={({ target }) => {
          const setting = aid.settings.find((each) => each === target.value) ?? null;
          apply(() => settingsApi.switch(id, setting));
        }}
      >
        <option value="">{t.aids.automatic(t.aids.settings[unmet ? "off" : automatic])}</option>
        {aid.settings.map((setting) => (
          <option key={setting} value={setting}>
            {t.aids.settings[setting]}
          </option>
        ))}
      </select>
      <div id={`${self}about`} className="about">
        <p>{hint}</p>
        <p className={chosen && chosen !== now ? "hint lacking" : "hint"}>{state()}</p>
        {now === "strict" && <StrictCaution settings={settings} />}
      </div>
      {role && (hasChoice || aid.connection) && (
        <div className="doer hint">
          {t.aids.model}
          {hasChoice ? (
            <select
              aria-label={t.aids.modelFor(name)}
              value={own ?? ""}
              onChange={({ target }) => {
                const connection = target.value || null;
                apply(() => settingsApi.assign(role, connection));
              }}
            >
              <option value="">{paints ? t.model.noFallback : t.model.likeNarrator}</option>
              {able.map((card) => (
                <option key={card.name} value={card.name}>
                  {card.name}
                </option>
              ))}
            </select>
          ) : (
            <span className="named">{aid.connection}</span>
          )}
          {aid.paid && <span className="paid">{t.aids.paid}</span>}
        </div>
      )}
      {paints && (
        <button className="quiet" onClick={onAdd}>
          <Plus />
          {t.model.addImages}
        </button>
      )}
      {failure && <Trouble failure={failure} />}
    </div>
  );
}

function StrictCaution({ settings }: { settings: SavedSettings }) {
  const narrator = useStore(modelStatus);
  const name = settings.aids.find(({ id }) => id === "ledger")?.connection;
  const observer = [settings.override, ...settings.connections].find((card) => card?.name === name);
  const model = observer?.connection.model;
  // The embedded model has a remark when the tiny one stands in for it.
  const standsIn = model === "embedded" && narrator?.name === name && narrator?.remark;
  if (model !== "embedded:tiny" && !standsIn) return null;
  return (
    <p className="caution" role="alert">
      <TriangleAlert />
      {t.aids.strictOnTiny}
    </p>
  );
}
