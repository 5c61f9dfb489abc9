import { useState } from "react";
import { failureOf } from "./api";
import type { Failure } from "./protocol";

/** Work that a button starts: one piece at a time, with its failure kept for showing. */
export function useTask() {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Failure | null>(null);

  function run(work: () => Promise<void>) {
    if (busy) return;
    setBusy(true);
    setFailure(null);
    work()
      .catch((error) => setFailure(failureOf(error)))
      .finally(() => setBusy(false));
  }

  return { busy, failure, run, clear: () => setFailure(null) };
}
