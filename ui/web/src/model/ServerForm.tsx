import { type SyntheticEvent, useState } from "react";
import { api } from "../api";
import { Trouble } from "../parts/Trouble";
import type { ModelStatus, PresetCard } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { chooseModel } from "./status";

const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

function presetInUse({ presets, preset, base_url }: ModelStatus): PresetCard | undefined {
  const anyServer = base_url ? presets.find((card) => !card.base_url) : undefined;
  return presets.find((card) => card.id === preset) ?? anyServer ?? presets[0];
}

export function ServerForm({ model, onChosen }: { model: ModelStatus; onChosen?: () => void }) {
  const [preset, setPreset] = useState(presetInUse(model));
  const [address, setAddress] = useState(model.base_url ?? preset?.base_url ?? "");
  const [key, setKey] = useState("");
  const [name, setName] = useState(model.embedded ? "" : model.name);
  const [listed, setListed] = useState<string[] | null>(null);
  const listing = useTask();
  const connecting = useTask();
  const busy = listing.busy || connecting.busy;
  const failure = connecting.failure ?? listing.failure;
  const server = { preset: preset?.id, base_url: address.trim() || null, key: key.trim() || null };

  function pick(id: string) {
    const picked = model.presets.find((card) => card.id === id);
    setPreset(picked);
    setAddress(picked?.base_url ?? "");
    // A key typed for one service must never go to another.
    setKey("");
    setName("");
    setListed(null);
    listing.clear();
    connecting.clear();
  }

  function list() {
    connecting.clear();
    listing.run(async () => {
      const names = await api.listModels(server);
      setListed(names);
      setName((typed) => typed || (names.length === 1 ? names.join() : ""));
    });
  }

  function connect(event: SyntheticEvent) {
    event.preventDefault();
    listing.clear();
    connecting.run(() => chooseModel({ ...server, model: name.trim() }).then(onChosen));
  }

  const keyPrompt = preset?.has_key
    ? t.model.keyKept
    : preset?.needs_key
      ? ""
      : t.model.keyOptional;
  return (
    <form className="fields" onSubmit={connect}>
      <div className="server">
        <label>
          {t.model.service}
          <select value={preset?.id} disabled={busy} onChange={(event) => pick(event.target.value)}>
            {model.presets.map((card) => (
              <option key={card.id} value={card.id}>
                {card.label}
              </option>
            ))}
          </select>
        </label>
        <label>
          {t.model.address}
          <input
            {...VERBATIM}
            required
            inputMode="url"
            placeholder="http://localhost:8080/v1"
            value={address}
            onChange={(event) => setAddress(event.target.value)}
          />
        </label>
      </div>
      <label>
        {t.model.key}
        <input
          {...VERBATIM}
          type="password"
          placeholder={keyPrompt}
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
      </label>
      <div className="field-with-button">
        <label>
          {t.model.name}
          <input
            {...VERBATIM}
            required
            placeholder={t.model.namePrompt}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </label>
        <button type="button" aria-busy={listing.busy} onClick={list}>
          {listing.busy ? t.model.listing : t.model.list}
        </button>
      </div>
      {listed && <Listed names={listed} typed={name} onPick={setName} />}
      {failure && <Trouble failure={failure} />}
      <div className="form-end">
        <p className="hint">{t.model.keyPrivacy}</p>
        <button className="primary" aria-busy={connecting.busy}>
          {connecting.busy ? t.model.connecting : t.model.connect}
        </button>
      </div>
    </form>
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
