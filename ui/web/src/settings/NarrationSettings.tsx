import { useEffect, useState } from "react";
import { failureOf } from "../api";
import { settingsApi } from "../model/api";
import { WithSaved, change } from "../model/saved";
import { Trouble } from "../parts/Trouble";
import type { Failure, Preferences, SavedSettings } from "../protocol";
import { t } from "../text";
import { Dial, SAMPLING, SamplingDials, type SamplingKey } from "./Dials";

const PAUSE_MS = 400;
const OTHER = "…";
/** As a model is told them, and as their readers write them. */
const LANGUAGES = {
  English: "English",
  Japanese: "日本語",
  "Simplified Chinese": "简体中文",
  "Traditional Chinese": "繁體中文",
  Korean: "한국어",
  Spanish: "Español",
  Portuguese: "Português",
  French: "Français",
  German: "Deutsch",
  Italian: "Italiano",
  Russian: "Русский",
};

export function NarrationSettings() {
  return <WithSaved>{(settings) => <Narration settings={settings} />}</WithSaved>;
}

/** Gathers changes, and saves them when the hand pauses. Those that fail go with the next. */
function saver(onSaved: (failure?: Failure) => void) {
  let unsaved: Partial<Preferences> = {};
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flush() {
    clearTimeout(timer);
    const changes = unsaved;
    if (!Object.keys(changes).length) return;
    change(() => settingsApi.prefer(changes)).then(
      () => {
        if (unsaved === changes) unsaved = {};
        onSaved();
      },
      (error) => onSaved(failureOf(error)),
    );
  }

  function add(changes: Partial<Preferences>) {
    unsaved = { ...unsaved, ...changes };
    clearTimeout(timer);
    timer = setTimeout(flush, PAUSE_MS);
  }

  return { add, flush };
}

function Narration({ settings }: { settings: SavedSettings }) {
  const [values, setValues] = useState(settings.narration);
  const [failure, setFailure] = useState<Failure>();
  const [saving] = useState(() => saver(setFailure));
  const { length, language, reply_length } = values;
  const [typing, setTyping] = useState(Boolean(language && !Object.hasOwn(LANGUAGES, language)));
  const narrates = settings.roles.find(({ id }) => id === "narrator")?.connection;
  const narrator = settings.override ?? settings.connections.find(({ name }) => name === narrates);
  const overruled = (Object.keys(SAMPLING) as SamplingKey[])
    .filter((key) => narrator && narrator.connection[key] !== null)
    .map((key) => t.settings.dials[key].name);

  useEffect(() => saving.flush, [saving]);

  function set(changes: Partial<Preferences>) {
    setValues({ ...values, ...changes });
    saving.add(changes);
  }

  return (
    <>
      <p className="hint">{t.settings.narrationHint}</p>
      {failure && (
        <Trouble failure={failure}>
          <button onClick={saving.flush}>{t.tryAgain}</button>
        </Trouble>
      )}
      <fieldset>
        <legend>{t.settings.length}</legend>
        <div className="segments">
          {([null, "short", "medium", "long"] as const).map((id) => (
            <label key={id ?? ""}>
              <input
                type="radio"
                name="length"
                checked={id === length}
                onChange={() => set({ length: id })}
              />
              {id ? t.settings.lengths[id] : t.settings.asWorld}
            </label>
          ))}
        </div>
      </fieldset>
      <div className="fields pair">
        <label>
          {t.settings.language}
          <select
            value={typing ? OTHER : (language ?? "")}
            onChange={({ target: { value } }) => {
              setTyping(value === OTHER);
              set({ language: value === OTHER ? null : value || null });
            }}
          >
            <option value="">{t.settings.asWorld}</option>
            {Object.entries(LANGUAGES).map(([told, own]) => (
              <option key={told} value={told}>
                {own}
              </option>
            ))}
            <option value={OTHER}>{t.settings.otherLanguage}</option>
          </select>
        </label>
        {typing && (
          <label>
            {t.settings.whichLanguage}
            <input
              maxLength={100}
              value={language ?? ""}
              onChange={({ target }) => set({ language: target.value })}
            />
          </label>
        )}
      </div>
      <section className="fields">
        <h3>{t.settings.sampling}</h3>
        <p className="hint">
          {t.settings.samplingHint}{" "}
          {narrator && overruled.length > 0 && t.settings.overruled(narrator.name, overruled)}
        </p>
        <SamplingDials values={values} unset={t.settings.world} onChange={set} />
        <Dial
          {...t.settings.dials.reply_length}
          range={{ min: 16, step: 1 }}
          value={reply_length}
          unset={t.settings.world}
          onChange={(reply_length) => set({ reply_length })}
        />
      </section>
    </>
  );
}
