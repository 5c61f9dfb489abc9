import { Maximize, Minus, Plus } from "lucide-react";
import { useEffect, useRef } from "react";
import { IconButton } from "../../parts/IconButton";
import { Chart, ZOOM_STEP } from "./chart";
import type { Scene } from "./painting";
import type { Web } from "./web";
import { g } from "./words";

interface Props {
  whole: Web;
  scene: Scene;
  hidden: boolean;
  /** The same function on every render. */
  onSelect: (name: string | null) => void;
}

export function MapView({ whole, scene, hidden, onSelect }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart>(null);
  useEffect(() => {
    const made = (chart.current = new Chart(canvas.current!, onSelect));
    return () => made.close();
  }, [onSelect]);
  useEffect(() => chart.current!.show(whole, scene), [whole, scene]);

  const label = g.picture(scene.web.nodes.length, scene.web.links.length);
  return (
    <div className="graph-map" hidden={hidden}>
      <canvas ref={canvas} role="img" aria-label={label} tabIndex={0} />
      <div className="graph-zoom">
        <IconButton icon={Plus} label={g.zoomIn} onClick={() => chart.current!.scale(ZOOM_STEP)} />
        <IconButton
          icon={Minus}
          label={g.zoomOut}
          onClick={() => chart.current!.scale(1 / ZOOM_STEP)}
        />
        <IconButton icon={Maximize} label={g.fit} onClick={() => chart.current!.fit()} />
      </div>
    </div>
  );
}
