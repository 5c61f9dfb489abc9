import { Chooser } from "../model/Chooser";
import { modelStatus } from "../model/status";
import { useStore } from "../store";

export function ModelSettings() {
  const model = useStore(modelStatus);
  return model && <Chooser model={model} />;
}
