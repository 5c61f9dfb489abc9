import "@fontsource-variable/literata/opsz.css";
import "@fontsource-variable/literata/opsz-italic.css";
import "@tailwindcss/browser";
import * as lucide from "lucide-react";
import * as React from "react";
import * as ReactDOM from "react-dom";
import { createRoot } from "react-dom/client";
import base from "../base.css?inline";
import guided from "../guided/guided.css?inline";
import notes from "../journal/notes.css?inline";
import play from "../play/play.css?inline";
import transcript from "../play/transcript.css?inline";
import type { InterfaceView } from "../protocol";
import type { Api } from "./api";
import { Chat, MessageInput } from "./Chat";
import chat from "./chat.css?inline";
import { running, useStory } from "./context";
import { SourceError, explain } from "./errors";
import { standIns } from "./lacking";
import { MessageList } from "./MessageList";
import { Modules, addStyle } from "./modules";
import theme from "./theme.css?raw";

// Icons come and go between versions of Lucide, and a missing one should not cost the screen.
const Icons = new Proxy<Record<string | symbol, unknown>>(
  { ...lucide },
  {
    get: (all, name) => all[name] ?? (/^[A-Z]/.test(String(name)) ? lucide.Circle : undefined),
  },
);

const fonts = new Map<string, string>();

/** A font file of the world's, as a value for `fontFamily`. */
function useAssetFont(name: string, options: { family?: string; fallback?: string } = {}) {
  const url = useStory().resolveAssetUrl(name);
  const fallback = options.fallback ?? "sans-serif";
  return url ? `${JSON.stringify(fontFamily(url, options.family))}, ${fallback}` : fallback;
}

function fontFamily(url: string, family = `world-font-${fonts.size}`) {
  if (!fonts.has(url)) {
    fonts.set(url, family);
    document.fonts.add(new FontFace(family, `url(${JSON.stringify(url)})`, { display: "swap" }));
  }
  return fonts.get(url);
}

const globals = {
  ...standIns,
  React,
  Icons,
  Chat,
  ChatCanvas: Chat,
  MessageList,
  MessageInput,
  useStory,
  useYumina: useStory,
  useAssetFont,
};

const PACKAGES = new Map<string, unknown>([
  ["react", React],
  ["react-dom", ReactDOM],
  ["lucide-react", Icons],
]);

export function showScreen(api: Api, { entry, files }: InterfaceView) {
  const { line } = api.session;
  running.api = api;
  Object.assign(window, globals);
  addStyle(theme);
  // The reader's own styles dress our parts, and stop where the world's markup begins.
  const ours = (base + play + transcript + notes + guided + chat).replaceAll(":root", ":scope");
  addStyle(`@layer components { @scope (.taleloom) to (.theirs > *) { ${ours} } }`);

  // Any other import is as good as left out: its names are looked up among the globals.
  const modules = new Modules(files, (name) => PACKAGES.get(name) ?? globals);
  const exported = modules.require(entry) as { default?: unknown } | null;
  const Screen = (exported?.default ?? exported) as React.ComponentType<object>;
  if (typeof Screen !== "function" && !(Screen && "$$typeof" in Object(Screen))) {
    throw new SourceError(`${entry}: It needs a component as its default export.`);
  }

  function Root() {
    return <Screen {...useStory()} />;
  }

  const root = createRoot(document.body.appendChild(document.createElement("div")), {
    onUncaughtError: (error, { componentStack }) =>
      line.tell("fail", explain(error, componentStack, entry)),
  });
  ReactDOM.flushSync(() => root.render(<Root />));
  line.tell("chat", running.lists > 0);
}
