import { Flag } from "lucide-react";
import { t } from "../../text";
import type { Stop } from "./tree";

export function Marks({ stop: { node }, here }: { stop: Stop; here: boolean }) {
  return (
    <>
      {here && <span className="map-mark here">{t.tools.map.here}</span>}
      {node.ended && <span className="map-mark">{t.tools.map.ending}</span>}
      {node.checkpoints.map((name, n) => (
        <span key={n} className="map-mark">
          <Flag />
          <bdi>{name || t.tools.map.checkpoint}</bdi>
        </span>
      ))}
    </>
  );
}
