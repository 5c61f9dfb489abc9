import { ArrowRight, ChevronDown, Cloud, Laptop } from "lucide-react";
import { type SyntheticEvent, useState } from "react";
import { Trouble } from "../parts/Trouble";
import type { PresetCard } from "../protocol";
import { t } from "../text";
import { useTask } from "../useTask";
import { WithSaved } from "./saved";
import { ServerFields, choiceOf, serverAt } from "./ServerFields";
import { chooseModel } from "./status";
import "./model.css";

export function Chooser() {
  const [connecting, setConnecting] = useState(false);
  const local = useTask();
  const runHere = () => local.run(() => chooseModel({ model: "embedded" }));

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
        {connecting && <WithSaved>{({ presets }) => <Connect presets={presets} />}</WithSaved>}
      </div>
    </div>
  );
}

function Connect({ presets }: { presets: PresetCard[] }) {
  const [server, setServer] = useState(serverAt(presets[0]));
  const task = useTask();

  function connect(event: SyntheticEvent) {
    event.preventDefault();
    task.run(() => chooseModel(choiceOf(server)));
  }

  return (
    <form className="fields" onSubmit={connect} onChange={task.clear}>
      <ServerFields presets={presets} server={server} onChange={setServer} />
      {task.failure && <Trouble failure={task.failure} />}
      <div className="form-end">
        <p className="hint">{t.model.keyPrivacy}</p>
        <button className="primary" aria-busy={task.busy}>
          {task.busy ? t.model.connecting : t.model.connect}
        </button>
      </div>
    </form>
  );
}
