import { AppWindow } from "lucide-react";
import { IconButton } from "../parts/IconButton";
import { Trouble } from "../parts/Trouble";
import { useStore } from "../store";
import { t } from "../text";
import type { Gate } from "./gate";

/** In plain chat, the way back to the world's interface. */
export function ToInterface({ gate }: { gate: Gate }) {
  return <IconButton icon={AppWindow} label={t.frame.toOwn} onClick={() => gate.choose(true)} />;
}

/** Why plain chat is shown, when the player did not ask for it. */
export function InterfaceTrouble({ gate }: { gate: Gate }) {
  const { cause } = useStore(gate.state);
  if (!cause) return null;
  return (
    <div style={{ marginBottom: "0.8rem" }}>
      <Trouble failure={{ code: "interface", message: t.frame.failed, hint: cause }}>
        <button onClick={() => gate.choose(true)}>{t.tryAgain}</button>
        <button className="quiet" onClick={() => gate.choose(false)}>
          {t.frame.stay}
        </button>
      </Trouble>
    </div>
  );
}
