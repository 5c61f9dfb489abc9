import { CircleStop, Speech } from "lucide-react";
import { useEffect, useState } from "react";
import { useStore } from "../store";
import { t } from "../text";
import { language as interfaceLanguage } from "../text/language";
import { baseOf } from "./languages";
import { SpeechOptions, Volumes } from "./Sliders";
import { read, reading, stopReading } from "./speech";
import { chosenVoices, findVoices, installedVoices, languageName, voicesFor } from "./speechVoices";
import { KINDS } from "./volumes";

export function SoundSettings() {
  const voices = useStore(installedVoices);
  useEffect(() => void findVoices(), []);
  return (
    <>
      <fieldset className="sound-settings">
        <legend>{t.sound.title}</legend>
        <Volumes kinds={KINDS} />
      </fieldset>
      <fieldset className="sound-settings">
        <legend>{t.sound.reading}</legend>
        <SpeechOptions />
        {voices?.length ? (
          <VoicePicker languages={[...new Set(voices.map(({ lang }) => baseOf(lang)))]} />
        ) : (
          <p className="hint" role="status">
            {voices ? t.sound.noVoices : t.loading}
          </p>
        )}
      </fieldset>
      <p className="hint">{t.settings.thisBrowser}</p>
    </>
  );
}

function VoicePicker({ languages }: { languages: string[] }) {
  const [wanted, setWanted] = useState<string>(interfaceLanguage);
  const [trouble, setTrouble] = useState("");
  const choices = useStore(chosenVoices);
  const trying = useStore(reading)?.step === null;
  const language = languages.includes(wanted) ? wanted : languages[0]!;
  const voices = voicesFor(language);
  const named = languages
    .map((code) => ({ code, name: languageName(code) }))
    .sort((a, b) => a.name.localeCompare(b.name, interfaceLanguage));

  function tryVoice() {
    const text = language === interfaceLanguage ? t.sound.sample : languageName(language, language);
    setTrouble("");
    read({ step: null, text, declared: language, onTrouble: setTrouble });
  }

  return (
    <>
      <div className="fields">
        <label>
          {t.sound.forLanguage}
          <select value={language} onChange={(event) => setWanted(event.target.value)}>
            {named.map(({ code, name }) => (
              <option key={code} value={code}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label>
          {t.sound.voice}
          <select
            value={voices.find(({ voiceURI }) => voiceURI === choices[language])?.voiceURI ?? ""}
            onChange={(event) => chosenVoices.set({ ...choices, [language]: event.target.value })}
          >
            <option value="">{t.sound.automatic}</option>
            {voices.map(({ voiceURI, name, localService }, n) => (
              <option key={n} value={voiceURI}>
                {localService ? name : t.sound.online(name)}
              </option>
            ))}
          </select>
        </label>
        <button onClick={trying ? stopReading : tryVoice}>
          {trying ? <CircleStop /> : <Speech />}
          {trying ? t.sound.stopReading : t.sound.tryVoice}
        </button>
      </div>
      <p className="hint" role="status">
        {trouble || t.sound.aboutVoices}
      </p>
    </>
  );
}
