/** What interfaces made for Yumina may ask for, and Taleloom does not have. */

const refuse = (name: string) => () =>
  Promise.reject(new Error(`Taleloom does not offer \`${name}\`.`));

// An effect returns this to be called on leaving, so it cannot be a refusal.
const neverHeard = () => () => undefined;

/** A service, each of whose methods refuses. */
function service(name: string): object {
  return new Proxy(
    {},
    {
      get(_, key) {
        if (typeof key === "symbol" || key === "then" || key === "toJSON") return undefined;
        return /^on[A-Z]/.test(key) ? neverHeard : refuse(`${name}.${key}`);
      },
    },
  );
}

const METHODS = "callAi setScene setModel getModels deleteSession navigate";
const SERVICES = "ai tts voice realtimeVoice images leaderboard room storyRoom";

export const lacking = {
  ...Object.fromEntries(METHODS.split(" ").map((name) => [name, refuse(name)])),
  ...Object.fromEntries(SERVICES.split(" ").map((name) => [name, service(name)])),
  onStoryEvent: neverHeard,
  onAiOutput: neverHeard,
  toggleImmersive: () => undefined,
  clearPendingChoices: () => undefined,
  // Every message is loaded from the start.
  loadEarlierMessages: () => Promise.resolve(false),
  pendingChoices: [],
  worldbooks: [],
  streamingReasoning: "",
  selectedModel: "",
  mode: "session",
  capabilities: { canSendMessage: true, canPersistSession: true, canUseSessionApis: true },
};

const Nothing = () => null;
const Contents = ({ children }: { children?: unknown }) =>
  typeof children === "function" ? null : children;

export const standIns = {
  ...Object.fromEntries(
    "ModelTrigger ModelPickerModal SessionMemoryModal LoreSlot RigCharacter RoomParty"
      .split(" ")
      .map((name) => [name, Nothing]),
  ),
  ...Object.fromEntries(
    "LoreButton LorePanel LoreGroup LoreSwitch".split(" ").map((name) => [name, Contents]),
  ),
  loadThree: refuse("loadThree"),
  loadWorld: refuse("loadWorld"),
};
