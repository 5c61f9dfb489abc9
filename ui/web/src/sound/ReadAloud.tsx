import { CircleStop, Speech } from "lucide-react";
import { useSyncExternalStore } from "react";
import { IconButton } from "../parts/IconButton";
import type { StepView } from "../protocol";
import { useStore } from "../store";
import { t } from "../text";
import { readStep } from "./readAlong";
import { reading, stopReading } from "./speech";
import "./sound.css";

export function ReadAloud({ step }: { step: StepView }) {
  const start = useStore(readStep);
  const active = useSyncExternalStore(reading.subscribe, () => reading.get()?.step === step.id);
  if (!start) return null;
  return (
    <IconButton
      icon={active ? CircleStop : Speech}
      label={active ? t.sound.stopReading : t.sound.read}
      className={active ? "quiet speaking" : "quiet"}
      onClick={() => (active ? stopReading() : start(step))}
    />
  );
}
