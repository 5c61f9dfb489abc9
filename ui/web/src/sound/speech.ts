/** Reading aloud. A page has one speech engine, so there is one of all this too. */

import { Store, remembered } from "../store";
import { t } from "../text";
import { languageOf } from "./languages";
import { sentences } from "./sentences";
import { findVoices, installedVoices, languageName, voiceFor, voicesFor } from "./speechVoices";
import { gainOf, muted } from "./volumes";

export const RATES = { slowest: 0.5, fastest: 2 };
export const speechRate = remembered("speech.rate", 1);
export const readsReplies = remembered("speech.replies", false);

export interface Passage {
  /** The step that it is the text of, if any. */
  step: string | null;
  text: string;
  /** The language that it is said to be in, if any. */
  declared: string;
  /** An earlier, shorter form of the text. Its sentences are not said again. */
  heard?: string;
  onTrouble: (message: string) => void;
}

/** What is being read. */
export const reading = new Store<Passage | null>(null);

let waiting: Passage[] = [];
// Held, since a browser may collect an utterance before telling of its end.
let utterance: SpeechSynthesisUtterance | undefined;

export function read(passage: Passage) {
  stopReading();
  readNext(passage);
}

/** After whatever is being read. */
export function readNext(passage: Passage) {
  if (reading.get()) return void waiting.push(passage);
  reading.set(passage);
  const found = findVoices();
  // Safari speaks only in the very task of a click, so known voices are not waited for.
  if (installedVoices.get()) begin(passage);
  else void found.then(() => reading.get() === passage && begin(passage));
}

export function stopReading() {
  waiting = [];
  if (utterance) {
    utterance.onend = utterance.onerror = null;
    speechSynthesis.cancel();
  }
  utterance = undefined;
  if (reading.get()) reading.set(null);
}

muted.subscribe(() => muted.get() && stopReading());

function begin(passage: Passage) {
  const { text, declared, heard = "" } = passage;
  const language = languageOf(text, text, declared);
  const usual = voiceFor(language, declared);
  if (!usual) return fail(passage, whyNoVoice(language));
  const before = sentences(heard);
  const unsaid = sentences(text).filter((sentence, n) => sentence !== before[n]);

  function sayNext() {
    const sentence = unsaid.shift();
    if (sentence === undefined) return finish();
    const voice = voiceFor(languageOf(sentence, text, declared), declared) ?? usual!;
    utterance = Object.assign(new SpeechSynthesisUtterance(sentence), {
      voice,
      lang: voice.lang,
      rate: Math.min(Math.max(Number(speechRate.get()) || 1, RATES.slowest), RATES.fastest),
      volume: gainOf("master"),
    });
    utterance.onend = sayNext;
    utterance.onerror = ({ error }) => {
      // Another tab has begun to speak.
      if (error === "interrupted" || error === "canceled") return stopReading();
      fail(passage, error === "not-allowed" ? t.sound.speechBlocked : t.sound.speechFailed);
    };
    speechSynthesis.speak(utterance);
  }
  sayNext();
}

function finish() {
  const next = waiting.shift();
  utterance = undefined;
  reading.set(next ?? null);
  if (next) begin(next);
}

function fail(passage: Passage, message: string) {
  stopReading();
  passage.onTrouble(message);
}

function whyNoVoice(language: string): string {
  if (!installedVoices.get()?.length) return t.sound.noVoices;
  const why = voicesFor(language).length ? t.sound.onlyOnline : t.sound.noVoiceFor;
  return why(languageName(language));
}
