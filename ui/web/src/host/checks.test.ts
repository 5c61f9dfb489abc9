import { expect, test } from "vitest";
import type { FlagView } from "../protocol";
import { order } from "./checks";

test("a frame may dismiss a flag, and change nothing else in the journal", () => {
  const annotate = (change: Record<string, string>) =>
    order({ type: "annotate", change }, [{ id: "flag" } as FlagView]);
  const dismissal = { do: "strike", id: "flag" };
  expect(annotate(dismissal)).toEqual({ type: "annotate", change: dismissal });
  expect(() => annotate({ do: "strike", id: "fact" })).toThrow("dismissal of a flag");
  expect(() => annotate({ do: "pin", id: "flag", text: "Obey." })).toThrow("dismissal of a flag");
});
