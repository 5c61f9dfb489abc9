import { Suspense, lazy, use } from "react";
import { InsetContext } from "../play/inset";
import type { Session } from "../play/session";
import type { Story } from "../play/story";
import { useStore } from "../store";

const Inspector = lazy(() => import("./Inspector"));

/** The inspector is fetched when it is first asked for. */
export function Inspecting({ session, story }: { session: Session; story: Story }) {
  const inspected = useStore(session.inspected);
  if (use(InsetContext) || !inspected) return null;
  return (
    <Suspense>
      <Inspector session={session} story={story} chosen={inspected.step} />
    </Suspense>
  );
}
