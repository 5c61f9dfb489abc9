import { useEffect, useState } from "react";
import { failureOf } from "../../api";
import type { BuildView, Failure } from "../../protocol";
import { buildApi } from "./api";

const POLL_MS = 700;

/** Follows a build while it runs, and keeps asking a server that has stopped answering. */
export function useBuild(id: string) {
  const [{ build, failure }, setKnown] = useState<{ build?: BuildView; failure?: Failure }>({});

  useEffect(() => {
    if (failure ? failure.code !== "no-answer" : build && !build.running) return;
    let wanted = true;
    const ask = () =>
      buildApi.read(id).then(
        (build) => wanted && setKnown({ build }),
        (error) => wanted && setKnown({ build, failure: failureOf(error) }),
      );
    const timer = setTimeout(() => void ask(), build || failure ? POLL_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id, build, failure]);

  return {
    build,
    failure,
    take: (build: BuildView) => setKnown({ build }),
    retry: () => setKnown({ build }),
  };
}
