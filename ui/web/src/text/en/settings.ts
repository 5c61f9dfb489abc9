export default {
  title: "Settings",
  sections: { models: "Models", narration: "Narration", look: "Appearance", sound: "Sound" },
  theme: "Theme",
  themes: {
    system: "System",
    paper: "Warm paper",
    daylight: "Daylight",
    dark: "Dark",
    midnight: "Midnight",
  },
  textSize: "Text size",
  sample: "The lamp burned low, and somewhere down the valley a bell began to ring.",
  interfaceLanguage: "Interface language",
  browserLanguage: "Same as the browser",
  thisBrowser: "These choices are kept in this browser.",
};
