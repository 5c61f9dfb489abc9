import type { Order, Session } from "../play/session";
import { t } from "../text";

/** A frame's commands, each with a promise of how it came out. */
export class Commands {
  private waiting = new Map<string, (error?: string) => void>();

  constructor(private session: Session) {}

  /** Follows the session until the returned function is called. */
  open(): () => void {
    const { outcome, link } = this.session;
    const abandon = (error: string) => this.waiting.forEach((settle) => settle(error));
    const subscriptions = [
      outcome.subscribe(() => {
        const told = outcome.get();
        const error = told?.type === "refused" ? told.message : undefined;
        if (told?.id) this.waiting.get(told.id)?.(error);
        else if (error) abandon(error);
      }),
      link.subscribe(() => link.get() !== "open" && abandon(t.play.lost)),
    ];
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }

  /** Resolves to the command's id, once all that came of it is in the story. */
  run(order: Order): Promise<string> {
    // Words wait in the outbox. An action would too, but not the writes that lead up to it.
    if (this.session.link.get() !== "open" && order.type !== "say") {
      return Promise.reject(new Error(t.frame.offline));
    }
    // An interface can start the story again with one call, so the player gets a way back.
    if (order.type === "greet" && this.session.story.get()?.status.turn) {
      this.session.send({ type: "checkpoint", name: t.frame.restarted });
    }
    const id = this.session.send(order);
    return new Promise((resolve, reject) => {
      this.waiting.set(id, (error) => {
        this.waiting.delete(id);
        if (error === undefined) resolve(id);
        else reject(new Error(error));
      });
    });
  }
}
