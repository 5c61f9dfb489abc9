export default {
  pick: "Import",
  invitation: "Drop character cards, Yumina worlds, lorebooks or chats anywhere on this page.",
  addLorebook: "Add a lorebook",
  drop: "Drop to import",
  dropInto: (world: string) => `Drop a lorebook or a chat to add it to ${world}`,
  report: "Import report",
  working: "Importing…",
  waiting: "Waiting",
  sending: "Sending",
  reading: "Reading",
  outcome: (good: number, all: number) =>
    good === all ? "Imported" : good ? `Imported ${good} of ${all}` : "Not imported",
  became: {
    world: (file: string) => `From ${file}`,
    lorebook: (file: string) =>
      `A lorebook, from ${file}. To add it to a world, drop it on that world.`,
    added: (file: string) => `Now has the lore of ${file}, in stories begun from here on.`,
    chat: (file: string) => `${file} is a story that you can go on with.`,
    story: (file: string) => `${file} is a story that you can go on with, on every branch.`,
  },
  clean: "Nothing needed repair.",
  notes: { "will-not-run": "Will not run", repaired: "Repaired", warning: "Worth knowing" },
  unreadable: {
    message: "This cannot be read as a file.",
    hint: "If it is a folder, make a zip of it and drop that.",
  },
  play: "Play",
  chooseNarrator: "Choose a narrator",
  resume: "Continue",
};
