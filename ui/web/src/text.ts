/** Every word of the interface. Another language is another object of this shape. */

const locale = "en";
const relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
const list = new Intl.ListFormat(locale);
const SPANS = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60 };

export const t = {
  name: "Taleloom",
  loading: "Loading…",
  close: "Close",
  cancel: "Cancel",
  dismiss: "Dismiss",
  tryAgain: "Try again",
  reload: "Reload",
  toDark: "Switch to the dark theme",
  toLight: "Switch to the paper theme",
  unexpected: "Something went wrong in this page.",
  badStatus: (status: number) => `The server answered with status ${status}.`,
  unreachable: {
    message: "Taleloom is not answering.",
    hint: "Check that it is still running, then try again.",
  },
  number: (value: number) =>
    value.toLocaleString(locale, { maximumSignificantDigits: 15 }).replace("-", "−"),
  percent: (share: number) => share.toLocaleString(locale, { style: "percent" }),
  ago(seconds: number) {
    const span = Object.entries(SPANS).find(([, length]) => seconds >= length);
    if (!span) return "just now";
    return relative.format(-Math.floor(seconds / span[1]), span[0] as keyof typeof SPANS);
  },

  model: {
    welcome: "Who will tell your stories?",
    introduction:
      "A language model narrates, and Taleloom keeps track of what is true. " +
      "You can choose another model at any time.",
    choose: "Choose a model",
    change: "Change model",
    current: (name: string) => `Model: ${name}`,
    local: "Run on this computer",
    localDetail: "No account and no key. Downloads about 2 GB once, then works offline.",
    remote: "Connect to a service or server",
    remoteDetail:
      "Larger models write better. OpenRouter, OpenAI, Ollama and any compatible server.",
    service: "Service",
    address: "Address",
    key: "API key",
    keyKept: "Leave empty to use the saved key",
    keyOptional: "Only if the server asks for one",
    keyPrivacy: "The key stays on the computer that runs Taleloom.",
    name: "Model",
    namePrompt: "Type a name, or list them",
    list: "List models",
    listing: "Asking…",
    listed: "Models on this server",
    noneListed: "The server lists no models. Type a name instead.",
    connect: "Connect",
    connecting: "Trying the model…",
    preparing: "Getting the narrator ready",
    meanwhile: "Pick a world meanwhile: you can start reading at once.",
  },

  library: {
    title: "Library",
    stories: "Continue",
    allStories: (count: number) => `Show all ${count} stories`,
    worlds: "Worlds",
    turn: (turn: number) => (turn ? `Turn ${turn}` : "Begun"),
    ended: "Finished",
    by: (author: string) => `by ${author}`,
    empty: "No worlds yet",
    emptyHint: "Drop a world or a character card on this page.",
    open: "Begin a story",
    broken: (count: number) => `See ${count} ${count === 1 ? "problem" : "problems"}`,
    cannotPlay: "This world cannot be played until these are fixed.",
    playerName: "Your name",
    playerDescription: "About you",
    descriptionPrompt: "Anything the narrator should know about who you play.",
    optional: "optional",
    begin: "Begin",
  },

  imports: {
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
    },
    clean: "Nothing needed repair.",
    notes: { "will-not-run": "Will not run", repaired: "Repaired", warning: "Worth knowing" },
    unreadable: {
      message: "This cannot be read as a file.",
      hint: "If it is a folder, make a zip of it and drop that.",
    },
    play: "Play",
    resume: "Continue",
  },

  media: {
    title: "Media from other sites",
    offer(hosts: string[]) {
      const named = hosts.length > 3 ? [...hosts.slice(0, 2), `${hosts.length - 2} more`] : hosts;
      return `This world has media on ${list.format(named)}, which would see your IP address.`;
    },
    held: "This world has pictures or sounds on other sites. They are not loaded.",
    allowed: "This world's pictures and sounds are loaded from other sites.",
    cost: "A site sees your IP address when something is loaded from it. Your choice covers every site that this world names, now or later.",
    load: "Load",
    loadAll: "Load media",
    notNow: "Not now",
    withdraw: "Stop loading",
    keptAt: (host: string) => `On ${host}`,
    failed: "It could not be loaded.",
    image: "Picture",
    video: "Video",
    panel: "The world's panel",
  },

  play: {
    story: "Story",
    you: "You",
    composer: "Your words",
    prompt: "What do you do?",
    send: "Send",
    stop: "Stop",
    actions: "Actions",
    more: (count: number) => `${count} more…`,
    previous: "Previous version",
    next: "Next version",
    version: (index: number, count: number) => `Version ${index} of ${count}`,
    regenerate: "Regenerate",
    continue: "Continue",
    continueDetail: "Let the narrator go on",
    edit: "Edit",
    editing: "The narrator's words",
    revise: { said: "Edit your message", text: "Edit this passage" },
    editingSaid: "Your message",
    delete: "Delete",
    wordsOnly: "Later turns and the state stay as they are.",
    save: "Save",
    undo: "Undo",
    latest: "Go to the latest",
    writing: "The narrator is writing",
    thinking: "Thinking it over",
    finishes: { length: "Cut off at the length limit", stopped: "Stopped" },
    unanswered: "The narrator has not answered yet.",
    answer: "Ask for the reply",
    editWords: "Edit my words",

    unsent: "Not sent yet",
    lost: "Connection lost. Your words are safe. Reconnecting…",
    end: "The End",
    again: "Start again",
    cannotOpen: "This story cannot be opened.",
    toLibrary: "Back to the library",
  },

  state: {
    title: "State",
    show: "Show the state",
    yes: "yes",
    no: "no",
    nothing: "nothing",
    changes: "Changes",
  },

  frame: {
    toPlain: "Plain chat",
    stay: "Stay in plain chat",
    toOwn: "Show the world's interface",
    panel: "Panel",
    run: "Show this panel",
    failed: "This world's interface stopped working. Your story is safe.",
    panelFailed: "This panel stopped working.",
    hung: "It stopped answering.",
    hungBefore: "It froze the page last time.",
    left: "It tried to go to another page.",
    flooded: "It sent too many requests at once.",
    offline: "The connection is lost, so that was not done.",
    restarted: "Before starting again",
    branched: "Before going back",
    newStory: "This world's interface asks to begin another story. This one is kept.",
    remote: "This world has pictures or sound on other web sites, which would see your address.",
    allowRemote: "Load them",
  },

  sound: {
    mute: "Mute",
    unmute: "Turn sound on",
    volume: "Volume",
    blocked: "Start sound",
    failed: (track: string) => `The sound “${track}” could not be loaded.`,
  },
};
