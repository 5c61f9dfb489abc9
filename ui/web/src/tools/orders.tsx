import { Trouble } from "../parts/Trouble";
import type { Order, Session } from "../play/session";
import type { Story } from "../play/story";
import { useStore } from "../store";
import { t } from "../text";
import { useTask } from "../useTask";

export type Orders = ReturnType<typeof useOrders>;

/** A tool's commands to the story: one at a time, and none that would wait behind a reply. */
export function useOrders(session: Session, story: Story) {
  const { busy, failure, run } = useTask();
  const linked = useStore(session.link) === "open";
  const wait = !linked ? t.play.lost : story.status.draft ? t.tools.writing : "";

  function give(order: Order, onDone: () => void) {
    if (!wait) run(() => session.run(order).then(onDone));
  }

  return { give, wait, failure, button: { disabled: wait !== "", "aria-busy": busy } };
}

/** Why a command cannot be given now, or why the last one failed. */
export function Hindrance({ orders: { wait, failure } }: { orders: Orders }) {
  return (
    <>
      <p className="hint" role="status">
        {wait}
      </p>
      {failure && <Trouble failure={failure} />}
    </>
  );
}
