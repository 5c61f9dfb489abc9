import { useEffect, useState } from "react";
import { failureOf } from "./api";
import type { Failure } from "./protocol";

/**
 * Calls `load` when the component appears, and again, keeping what it has, when `version` changes.
 * It must be the same function on every render.
 */
export function useLoaded<T>(load: () => Promise<T>, version: number | string = 0) {
  const [result, setResult] = useState<{ value?: T; failure?: Failure }>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ value }),
      (error) => wanted && setResult({ failure: failureOf(error) }),
    );
    return () => void (wanted = false);
  }, [load, attempt, version]);

  function reload() {
    setResult({});
    setAttempt(attempt + 1);
  }

  return { ...result, reload };
}
