import { useState } from "react";
import { Hint, Trouble } from "../parts/Trouble";
import type { ConnectionCard, ModelChoice, PresetCard } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { modelApi } from "./api";
import "./model.css";

const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

/** Where a model runs, as it is typed. With no preset, that is this computer. */
export interface Server {
  preset: string;
  address: string;
  key: string;
  forgetKey: boolean;
  model: string;
}

export function serverAt(preset: PresetCard | undefined): Server {
  const model = preset ? "" : "embedded";
  return {
    preset: preset?.id ?? "",
    address: preset?.base_url ?? "",
    key: "",
    forgetKey: false,
    model,
  };
}

export function serverOf({ connection: { preset, model }, address }: ConnectionCard): Server {
  return {
    preset: address ? (preset ?? "custom") : "",
    address: address ?? "",
    key: "",
    forgetKey: false,
    model,
  };
}

export function choiceOf({ preset, address, key, forgetKey, model }: Server): ModelChoice {
  return {
    model: model.trim(),
    preset: preset || null,
    base_url: address.trim() || null,
    key: key.trim() || (forgetKey ? "" : null),
  };
}

interface Props {
  presets: PresetCard[];
  /** The saved connections, whose keys serve any other at the same address. */
  known?: ConnectionCard[];
  /** This computer is among the choices. */
  orHere?: boolean;
  server: Server;
  onChange: (change: (server: Server) => Server) => void;
}

export function ServerFields(props: Props) {
  const { presets, orHere, server, onChange } = props;
  const set = (fields: Partial<Server>) => onChange((now) => ({ ...now, ...fields }));
  return (
    <>
      <div className="server">
        <label>
          {t.model.service}
          <select
            value={server.preset}
            // All else starts afresh: a key typed for one service must never go to another.
            onChange={({ target }) => set(serverAt(presets.find(({ id }) => id === target.value)))}
          >
            {presets.map(({ id, label, base_url }) => (
              <option key={id} value={id}>
                {base_url ? label : t.model.anotherServer}
              </option>
            ))}
            {orHere && <option value="">{t.model.here}</option>}
          </select>
        </label>
        {server.preset ? (
          <label>
            {t.model.address}
            <input
              {...VERBATIM}
              required
              inputMode="url"
              placeholder="http://localhost:8080/v1"
              value={server.address}
              onChange={({ target }) => set({ address: target.value, forgetKey: false })}
            />
          </label>
        ) : (
          <label>
            {t.model.name}
            <input
              {...VERBATIM}
              required
              value={server.model}
              onChange={({ target }) => set({ model: target.value })}
            />
          </label>
        )}
      </div>
      {server.preset ? <Remote key={server.preset} {...props} /> : <Hint text={t.model.hereHint} />}
    </>
  );
}

function Remote({ presets, known = [], server, onChange }: Props) {
  const set = (fields: Partial<Server>) => onChange((now) => ({ ...now, ...fields }));
  const [listed, setListed] = useState<{ address: string; names: string[] }>();
  const listing = useTask();
  const address = server.address.trim().replace(/\/+$/, "");
  const preset = presets.find(({ base_url }) => base_url === address);
  const kept = known.find((card) => card.address === address)?.key;
  const hasKey =
    !server.forgetKey && (preset?.has_key || kept === "stored" || kept === "environment");

  function list() {
    listing.run(async () => {
      const names = await modelApi.list(choiceOf(server));
      setListed({ address, names });
      if (names.length !== 1) return;
      onChange((now) =>
        now.model || now.address !== server.address ? now : { ...now, model: names.join() },
      );
    });
  }

  return (
    <>
      <div className="field-with-button">
        <label>
          {t.model.key}
          <input
            {...VERBATIM}
            type="password"
            // Otherwise a browser may fill in a password that it saved for another server's key.
            autoComplete="new-password"
            placeholder={hasKey ? t.model.keyKept : preset?.needs_key ? "" : t.model.keyOptional}
            value={server.key}
            onChange={({ target }) => {
              listing.clear();
              set({ key: target.value });
            }}
          />
        </label>
        {kept === "stored" && (
          <button type="button" onClick={() => set({ key: "", forgetKey: !server.forgetKey })}>
            {server.forgetKey ? t.model.keepKey : t.model.forgetKey}
          </button>
        )}
      </div>
      <div className="field-with-button">
        <label>
          {t.model.name}
          <input
            {...VERBATIM}
            required
            placeholder={t.model.namePrompt}
            value={server.model}
            onChange={({ target }) => set({ model: target.value })}
          />
        </label>
        <button type="button" aria-busy={listing.busy} onClick={list}>
          {listing.busy ? t.model.listing : t.model.list}
        </button>
      </div>
      {listed?.address === address && (
        <Listed names={listed.names} typed={server.model} onPick={(model) => set({ model })} />
      )}
      {listing.failure && <Trouble failure={listing.failure} />}
    </>
  );
}

/** Services list hundreds of models, so what is typed narrows them. */
function Listed(props: { names: string[]; typed: string; onPick: (name: string) => void }) {
  const { names, typed, onPick } = props;
  if (!names.length) return <p className="hint">{t.model.noneListed}</p>;
  const matching = names.filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  return (
    <div className="listed" role="group" aria-label={t.model.listed}>
      {(matching.length && !names.includes(typed) ? matching : names).map((name) => (
        <button
          key={name}
          type="button"
          className="quiet"
          aria-pressed={name === typed}
          onClick={() => onPick(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
