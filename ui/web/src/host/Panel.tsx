import { useMemo, useState } from "react";
import { useRemoteMedia } from "../parts/remote";
import { Trouble } from "../parts/Trouble";
import type { Session } from "../play/session";
import type { PanelView } from "../protocol";
import type { Mixer } from "../sound/mixer";
import { t } from "../text";
import type { Page } from "./bridge";
import { useGate } from "./gate";
import { Sandbox } from "./Sandbox";
import { Toasts, useToaster } from "./Toasts";

export default function Panel(props: { panel: PanelView; session: Session; mixer?: Mixer }) {
  const { panel, session } = props;
  const { world } = session.story.get()!;
  const { gate, open, cause } = useGate(`${session.id}.${panel.name}`, world.version);
  const remote = useRemoteMedia(world.id);
  const [wanted, setWanted] = useState(false);
  const toaster = useToaster();
  const page = useMemo<Page>(
    () => ({ fail: gate.fail, toast: toaster.show, wantRemote: () => setWanted(true) }),
    [gate, toaster],
  );

  if (!open) {
    const run = (
      <button onClick={() => gate.choose(true)}>{cause ? t.tryAgain : t.frame.run}</button>
    );
    if (!cause) return run;
    return (
      <Trouble failure={{ code: "panel", message: t.frame.panelFailed, hint: cause }}>
        {run}
      </Trouble>
    );
  }
  return (
    <div className="web-panel">
      <Sandbox
        {...props}
        title={panel.name || t.frame.panel}
        gate={gate}
        remote={remote.allowed}
        page={page}
        style={{ height: panel.height }}
      />
      {wanted && !remote.allowed && (
        <p className="hint">
          {t.frame.remote} <button onClick={remote.allow}>{t.frame.allowRemote}</button>
        </p>
      )}
      <Toasts toaster={toaster} />
    </div>
  );
}
