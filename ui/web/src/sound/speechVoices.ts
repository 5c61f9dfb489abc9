/** The browser's speaking voices, and which of them reads which language. */

import { Store, remembered } from "../store";
import { language as interfaceLanguage } from "../text/language";
import { baseOf, best } from "./languages";

// A browser finds its voices only once asked, and may never say that it has none.
const SEARCH_MS = 1500;

/** The player's choices: the `voiceURI` for each language. */
export const chosenVoices = remembered<Record<string, string>>("voices", {});
/** Null until they are found. */
export const installedVoices = new Store<SpeechSynthesisVoice[] | null>(null);

let search: Promise<void> | undefined;

export function findVoices(): Promise<void> {
  return (search ??= new Promise((resolve) => {
    function look(lastChance: boolean) {
      const voices = globalThis.speechSynthesis?.getVoices() ?? [];
      if (!voices.length && !lastChance) return;
      installedVoices.set(voices);
      resolve();
    }
    globalThis.speechSynthesis?.addEventListener?.("voiceschanged", () => look(false));
    setTimeout(() => look(true), SEARCH_MS);
    look(false);
  }));
}

export function voicesFor(language: string): SpeechSynthesisVoice[] {
  return installedVoices.get()?.filter(({ lang }) => baseOf(lang) === language) ?? [];
}

/** An online voice sends the text to its maker, so it is used only if the player chose it. */
export function voiceFor(language: string, declared = ""): SpeechSynthesisVoice | undefined {
  const voices = voicesFor(language);
  // The last is the likeliest region: Mandarin, say, before Cantonese.
  const regions = [declared, ...navigator.languages, likeliest(language)].map(tidy);
  const fit = ({ lang, localService, default: usual }: SpeechSynthesisVoice) => {
    const place = lang.length > language.length ? regions.indexOf(tidy(lang)) : -1;
    return localService ? 1 + Number(usual) + (place < 0 ? 0 : 2 * (regions.length - place)) : 0;
  };
  const chosen = chosenVoices.get()[language];
  return voices.find(({ voiceURI }) => voiceURI === chosen) ?? best(voices, fit);
}

const tidy = (tag: string) => tag.toLowerCase().replace("_", "-");

function likeliest(language: string): string {
  try {
    return `${language}-${new Intl.Locale(language).maximize().region}`;
  } catch {
    return language; // Neither a world nor a voice is sure to give a proper tag.
  }
}

export function languageName(language: string, inLanguage: string = interfaceLanguage): string {
  try {
    return new Intl.DisplayNames(inLanguage, { type: "language" }).of(language) ?? language;
  } catch {
    return language;
  }
}
