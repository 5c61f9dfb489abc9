import type { Start } from "../host/wire";
import { Api } from "./api";
import type { Line } from "./line";
import { Mirror } from "./mirror";
import { installShims } from "./shims";

export async function start(line: Line, { id, view, local, panel }: Start) {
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
