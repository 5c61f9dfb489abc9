export default {
  suggestions: "Suggestions",
  illustrate: "Illustrate",
  illustrateItem: (name: string) => `Illustrate ${name}`,
  menu: "Picture options",
  redraw: "Draw again",
  remove: "Remove picture",
  stop: "Stop drawing",
  drawing: "Drawing…",
  failed: "The picture could not be drawn.",
  missing: "This picture could not be loaded.",
  alt: (what: string) => `Illustration: ${what}`,
};
