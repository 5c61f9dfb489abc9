export default {
  title: "Sound",
  titleMuted: "Sound (muted)",
  mute: "Mute",
  unmute: "Turn sound on",
  volume: "Volume",
  kinds: { bgm: "Music", ambient: "Ambience", sfx: "Effects" },
  blocked: "Start sound",
  failed: (track: string) => `The sound “${track}” could not be loaded.`,

  reading: "Reading aloud",
  read: "Read aloud",
  readLatest: "Read the latest",
  stopReading: "Stop reading",
  readsReplies: "Read each new reply aloud",
  rate: "Speed",
  toVoices: "Voices…",
  forLanguage: "For text in",
  voice: "Voice",
  automatic: "Automatic",
  online: (voice: string) => `${voice} (online)`,
  tryVoice: "Try it",
  sample: "The door opens, and your story begins.",
  aboutVoices:
    "The voices are your browser's. An online one sends the text to its maker, so it is used only if you choose it.",
  noVoices:
    "This browser has no voice to read with. Add one in your system's speech settings, or use another browser.",
  noVoiceFor: (language: string) =>
    `This browser has no voice for ${language}. You can add one in your system's speech settings.`,
  onlyOnline: (language: string) =>
    `This browser has only online voices for ${language}. To use one, choose it in the sound settings.`,
  speechBlocked: "The browser reads aloud only once you have clicked or typed in the page.",
  speechFailed: "The voice stopped working. Try again, or choose another in the sound settings.",
};
