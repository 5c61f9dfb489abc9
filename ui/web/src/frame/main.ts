/** The sandboxed frame. It is built apart from the app, and has no way out but one port. */

import "./frame.css";
import type { Start } from "../host/wire";
import { explain } from "./errors";
import { Line } from "./line";

function listen({ source, data, ports: [port] }: MessageEvent<Start>) {
  if (source !== parent || !port) return;
  removeEventListener("message", listen);
  void answer(port, data);
}

async function answer(port: MessagePort, data: Start) {
  let line: Line | undefined;
  try {
    // It waits for the interface's words. Imported above, it would make us miss the page's call.
    const { start } = await import("./start");
    // Until there is a line, the port keeps what is sent to it.
    await start((line = new Line(port)), data);
  } catch (error) {
    (line ?? new Line(port)).tell("fail", explain(error));
  }
}

addEventListener("message", listen);
