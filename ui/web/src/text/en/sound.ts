export default {
  mute: "Mute",
  unmute: "Turn sound on",
  volume: "Volume",
  blocked: "Start sound",
  failed: (track: string) => `The sound “${track}” could not be loaded.`,
};
