import { LifeBuoy, X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../store";
import { t } from "../text";
import { modelStatus } from "./status";
import "./model.css";

/** Says that the fallback is narrating, until that ends or the player has seen it. */
export function StandIn() {
  const standIn = useStore(modelStatus)?.stand_in;
  const news = standIn ? t.model.standIn(standIn.name, standIn.instead_of) : null;
  const [dismissed, setDismissed] = useState<string | null>(null);
  if (dismissed && !news) setDismissed(null);
  if (!standIn || news === dismissed) return null;
  return (
    <div className="stand-in" role="status">
      <LifeBuoy />
      <div>
        <p>{news}</p>
        <p className="hint">{standIn.cause.message}</p>
      </div>
      <IconButton icon={X} label={t.dismiss} onClick={() => setDismissed(news)} />
    </div>
  );
}
