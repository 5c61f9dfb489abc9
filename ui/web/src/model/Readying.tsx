import { useEffect } from "react";
import { account, hasLibrary } from "../account/who";
import type { Status } from "../protocol";
import { useStore } from "../store";
import { Preparing } from "./Preparing";
import { checkModel, modelStatus } from "./status";

const SLOW_MS = 2000;

/** The progress of any model that a story waits for: the narrator, or one that an aid fetches. */
export function Readying({ status: { draft, canon } }: { status: Status }) {
  const model = useStore(modelStatus);
  const asks = hasLibrary(useStore(account));
  const writing = draft !== null;
  const aiding = canon.working !== null || (writing && draft.stage !== "writing");

  // The model may have changed while we were away, and may have to load for a reply.
  useEffect(() => void (asks && checkModel()), [asks, writing]);
  // An aid that is slow may be downloading.
  useEffect(() => {
    if (!asks || !aiding) return;
    const asking = setInterval(checkModel, SLOW_MS);
    return () => clearInterval(asking);
  }, [asks, aiding]);

  return (model?.state === "preparing" || model?.progress) && <Preparing model={model} />;
}
