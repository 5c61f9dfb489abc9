import type { Request, ToFrame, View } from "../host/wire";
import { Store } from "../store";

/** The page has already shown this to the player. */
export class Refusal extends Error {}

// Half an emoji, as `slice` leaves it, is not text that the server can read.
const whole = (_key: string, value: unknown) =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;

/** The frame's end of the line to the page. */
export class Line {
  readonly view = new Store<View>({});
  /** The track that has just ended. */
  readonly ended = new Store("");
  private waiting = new Map<number, (answer: { value?: unknown; error?: string }) => void>();
  private asked = 0;

  constructor(private port: MessagePort) {
    port.onmessage = ({ data }: MessageEvent<ToFrame>) => {
      if (data.type === "ping") this.tell("alive");
      else if (data.type === "view") this.view.set(data.view);
      else if (data.type === "ended") this.ended.set(data.track);
      else this.waiting.get(data.number)?.(data);
    };
  }

  tell(name: string, ...args: unknown[]) {
    this.post({ number: 0, name, args });
  }

  ask<T = void>(name: string, ...args: unknown[]): Promise<T> {
    const number = ++this.asked;
    return new Promise((resolve, reject) => {
      this.post({ number, name, args });
      this.waiting.set(number, ({ value, error }) => {
        this.waiting.delete(number);
        if (error === undefined) resolve(value as T);
        else reject(new Refusal(error));
      });
    });
  }

  private post(request: Request) {
    this.port.postMessage(JSON.stringify(request, whole));
  }
}
