import { Cloud, Image, Laptop, Pencil, Plus } from "lucide-react";
import { useEffect, useId, useRef, useState } from "react";
import { failureOf } from "../api";
import { settingsApi } from "../model/api";
import { Preparing } from "../model/Preparing";
import { WithSaved, change } from "../model/saved";
import { modelStatus } from "../model/status";
import { IconButton } from "../parts/IconButton";
import { Trouble } from "../parts/Trouble";
import type { ConnectionCard, Failure, SavedSettings } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";
import { ConnectionEditor } from "./ConnectionEditor";
import { TestButton, TrialOutcome, useTrial } from "./Trial";
import "./models.css";

/** The other roles are chosen beside their aids. */
const STUDIO_ROLES = ["assistant", "builder", "plotter", "writer", "reviewer"] as const;

export function ModelSettings() {
  return <WithSaved>{(settings) => <Models settings={settings} />}</WithSaved>;
}

function Models({ settings }: { settings: SavedSettings }) {
  const { connections, override, roles, fallback } = settings;
  const model = useStore(modelStatus);
  const [editing, setEditing] = useState<{ card?: ConnectionCard } | "done">();
  const [failure, setFailure] = useState<Failure>();
  const heading = useRef<HTMLHeadingElement>(null);
  const cards = override ? [override, ...connections] : connections;
  const names = connections.filter(({ connection }) => !connection.images).map(({ name }) => name);
  const chosenFor = (role: string) => roles.find(({ id }) => id === role)?.connection ?? null;
  const narrator = chosenFor("narrator");

  useEffect(() => void (editing === "done" && heading.current?.focus()), [editing]);

  function apply(ask: () => Promise<SavedSettings>) {
    setFailure(undefined);
    change(ask).catch((error) => setFailure(failureOf(error)));
  }

  function usesOf(card: ConnectionCard) {
    if (card === override) return [t.model.roles.narrator.name];
    const own = roles.filter(
      ({ id, connection }) => connection === card.name && !(override && id === "narrator"),
    );
    const uses = own.map(({ id }) => t.model.roles[id].name);
    return fallback === card.name ? [...uses, t.model.fallback.name] : uses;
  }

  if (editing && editing !== "done") {
    return <ConnectionEditor {...editing} settings={settings} onDone={() => setEditing("done")} />;
  }
  return (
    <>
      {cards.length > 0 && (
        <div className="fields uses">
          <Use
            {...t.model.roles.narrator}
            names={names}
            value={override ? null : narrator}
            unset={override ? t.model.fromCommand(override.name) : !narrator && t.model.choose}
            onChange={(name) => apply(() => settingsApi.assign("narrator", name))}
          />
          <Use
            {...t.model.fallback}
            names={names}
            value={fallback}
            unset={t.model.noFallback}
            onChange={(name) => apply(() => settingsApi.fallBackOn(name))}
          />
        </div>
      )}
      {failure && <Trouble failure={failure} />}
      {model?.failure && <Trouble failure={model.failure} />}
      {model?.state === "preparing" && <Preparing model={model} />}
      <section className="connections">
        <h3 ref={heading} tabIndex={-1}>
          {t.model.connections}
        </h3>
        {cards.length ? (
          <ul className="cards">
            {cards.map((card) => (
              <Card
                key={card === override ? "" : card.name}
                card={card}
                uses={usesOf(card)}
                onEdit={() => setEditing({ card })}
              />
            ))}
          </ul>
        ) : (
          <p className="hint">{t.model.noConnections}</p>
        )}
        <div className="buttons">
          <button onClick={() => setEditing({})}>
            <Plus />
            {t.model.add}
          </button>
          {cards.every(({ address }) => address) && (
            <button
              className="quiet"
              onClick={() => apply(() => settingsApi.save({ choice: { model: "embedded" } }))}
            >
              <Laptop />
              {t.model.addHere}
            </button>
          )}
        </div>
      </section>
      {names.length > 0 && (
        <details>
          <summary>{t.model.inStudio}</summary>
          <div className="fields uses">
            {STUDIO_ROLES.map((role) => (
              <Use
                key={role}
                {...t.model.roles[role]}
                names={names}
                value={chosenFor(role)}
                unset={t.model.likeNarrator}
                onChange={(name) => apply(() => settingsApi.assign(role, name))}
              />
            ))}
          </div>
        </details>
      )}
    </>
  );
}

interface UseProps {
  name: string;
  hint: string;
  names: string[];
  value: string | null;
  /** What having no connection of its own is called, if that can be. */
  unset: string | false;
  onChange: (name: string | null) => void;
}

function Use({ name, hint, names, value, unset, onChange }: UseProps) {
  const id = useId();
  return (
    <div>
      <label>
        {name}
        <select
          value={value ?? ""}
          aria-describedby={id}
          onChange={({ target }) => onChange(target.value || null)}
        >
          {unset && <option value="">{unset}</option>}
          {names.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
      <p id={id} className="hint">
        {hint}
      </p>
    </div>
  );
}

function Card(props: { card: ConnectionCard; uses: string[]; onEdit: () => void }) {
  const { name, connection, address, key } = props.card;
  const trial = useTrial(connection);
  const place = address ? address.split("/")[2] : t.model.here;
  return (
    <li>
      {connection.images ? <Image /> : address ? <Cloud /> : <Laptop />}
      <div>
        <p>
          <strong>{name}</strong>
          {props.uses.map((use) => (
            <span key={use} className="use">
              {use}
            </span>
          ))}
        </p>
        <p className="hint">
          {connection.model === name ? place : `${connection.model} · ${place}`}
          {key === "missing" && <span className="lacking"> · {t.model.keyMissing}</span>}
        </p>
      </div>
      <TestButton trial={trial} name={name} />
      <IconButton icon={Pencil} label={`${t.model.edit}: ${name}`} onClick={props.onEdit} />
      <TrialOutcome trial={trial} />
    </li>
  );
}
