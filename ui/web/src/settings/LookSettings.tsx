import { useId } from "react";
import { Prose } from "../parts/Prose";
import { useStore } from "../store";
import { t } from "../text";
import { LANGUAGES, type Language, chosenLanguage } from "../text/language";
import { TEXT_SCALES, THEMES, type Theme, chosenTheme, coloursDialogue, textScale } from "./look";
import { reloadInto } from "./opening";

export function LookSettings() {
  const theme = useStore(chosenTheme);
  const scale = useStore(textScale);
  const language = useStore(chosenLanguage);
  const coloured = useStore(coloursDialogue);
  const size = useId();

  function speak(code: string) {
    chosenLanguage.set((code as Language) || null);
    reloadInto("look");
  }

  return (
    <>
      <fieldset>
        <legend>{t.settings.theme}</legend>
        <div className="themes">
          {[null, ...THEMES].map((id) => (
            <label key={id ?? ""}>
              <input
                type="radio"
                name="theme"
                checked={id === theme}
                onChange={() => chosenTheme.set(id)}
              />
              <span className="swatches" aria-hidden>
                <Swatch theme={id ?? "paper"} />
                {!id && <Swatch theme="dark" />}
              </span>
              {t.settings.themes[id ?? "system"]}
            </label>
          ))}
        </div>
      </fieldset>
      <div className="text-size">
        <label htmlFor={size}>{t.settings.textSize}</label>
        <span className="hint">{t.percent(scale)}</span>
        <input
          id={size}
          type="range"
          max={TEXT_SCALES.length - 1}
          value={TEXT_SCALES.indexOf(scale)}
          aria-valuetext={t.percent(scale)}
          onChange={(event) => textScale.set(TEXT_SCALES[event.target.valueAsNumber]!)}
        />
        <div className="sample">
          <Prose text={t.settings.sample} />
        </div>
        <label className="dialogue-switch">
          <input
            type="checkbox"
            checked={coloured}
            onChange={({ target }) => coloursDialogue.set(target.checked)}
          />
          {t.settings.colourDialogue}
        </label>
      </div>
      <div className="fields">
        <label>
          {t.settings.interfaceLanguage}
          <select value={language ?? ""} onChange={(event) => speak(event.target.value)}>
            <option value="">{t.settings.browserLanguage}</option>
            {Object.entries(LANGUAGES).map(([code, name]) => (
              <option key={code} value={code} lang={code}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <p className="hint">{t.settings.thisBrowser}</p>
    </>
  );
}

function Swatch({ theme }: { theme: Theme }) {
  return (
    <span className="swatch" data-theme={theme}>
      <i />
      <i />
      <i />
      <i />
    </span>
  );
}
