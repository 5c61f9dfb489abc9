import { ArrowRight, ChevronDown, Cloud, Laptop } from "lucide-react";
import { useState } from "react";
import { Trouble } from "../parts/Trouble";
import type { ModelStatus } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { ServerForm } from "./ServerForm";
import { chooseModel } from "./status";
import "./model.css";

export function Chooser({ model, onChosen }: { model: ModelStatus; onChosen?: () => void }) {
  const [connecting, setConnecting] = useState(model.state !== "unchosen" && !model.embedded);
  const local = useTask();
  const runHere = () => local.run(() => chooseModel({ model: "embedded" }).then(onChosen));

  return (
    <div className="chooser">
      <div className="way first">
        <button onClick={runHere} aria-busy={local.busy}>
          <Laptop />
          <span>
            <strong>{t.model.local}</strong>
            <span className="hint">{t.model.localDetail}</span>
          </span>
          <ArrowRight />
        </button>
      </div>
      {local.failure && <Trouble failure={local.failure} />}
      <div className="way">
        <button aria-expanded={connecting} onClick={() => setConnecting(!connecting)}>
          <Cloud />
          <span>
            <strong>{t.model.remote}</strong>
            <span className="hint">{t.model.remoteDetail}</span>
          </span>
          <ChevronDown />
        </button>
        {connecting && <ServerForm model={model} onChosen={onChosen} />}
      </div>
    </div>
  );
}
