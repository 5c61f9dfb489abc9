/** The sandboxed frame. It is built apart from the app, and has no way out but one port. */

import "./frame.css";
import type { Start } from "../host/wire";
import { Api } from "./api";
import { explain } from "./errors";
import { Line } from "./line";
import { Mirror } from "./mirror";
import { installShims } from "./shims";

function listen({ source, data, ports: [port] }: MessageEvent<Start>) {
  if (source !== parent || !port) return;
  removeEventListener("message", listen);
  const line = new Line(port);
  start(line, data).catch((error) => line.tell("fail", explain(error)));
}

async function start(line: Line, { id, view, local, panel }: Start) {
  const session = new Mirror(id, line, view);
  const api = new Api(session);
  const { world } = session.story.get()!;
  document.documentElement.lang = world.language;
  document.title = world.name;
  installShims(line, local);
  for (const name of ["yumina", "story"]) {
    Object.defineProperty(window, name, { get: () => api.live, configurable: true });
  }
  if (panel) (await import("./panel")).showPanel(panel);
  else (await import("./screen")).showScreen(api, world.ui!);
}

addEventListener("message", listen);
