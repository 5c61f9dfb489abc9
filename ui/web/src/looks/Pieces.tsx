import { Film, Image, ImageOff } from "lucide-react";
import { useState } from "react";
import { Prose } from "../parts/Prose";
import { hostsOf } from "../parts/remote";
import type { Figure, StepView } from "../protocol";
import { t } from "../text";
import { Markup } from "./Markup";
import { useMedia } from "./media";

/** A message as the world lays it out. */
export function Pieces({ pieces }: { pieces: NonNullable<StepView["pieces"]> }) {
  return pieces.map((piece, n) => {
    if (piece.kind === "prose") return <Prose key={n} text={piece.text} />;
    if (piece.kind === "markup") return <Markup key={n} html={piece.html} />;
    return <Plate key={n} figure={piece} />;
  });
}

function Plate({ figure }: { figure: Figure }) {
  const { kind, source, alt, caption, size, placement } = figure;
  const url = useMedia().url(source);
  const [failed, setFailed] = useState<string | null>(null);
  if (!url || url === failed) return <Absent figure={figure} failed={url !== null} />;
  const fail = () => setFailed(url);
  return (
    <figure className={`plate ${size} ${placement}`}>
      {kind === "video" ? (
        <video src={url} aria-label={alt} controls playsInline preload="metadata" onError={fail} />
      ) : (
        <img src={url} alt={alt} loading="lazy" onError={fail} />
      )}
      {caption && <figcaption dir="auto">{caption}</figcaption>}
    </figure>
  );
}

function Absent({ figure, failed }: { figure: Figure; failed: boolean }) {
  const { kind, source, alt, caption } = figure;
  const { allow } = useMedia();
  const [host] = hostsOf([source]);
  const held = !failed && host !== undefined;
  const Icon = !held ? ImageOff : kind === "video" ? Film : Image;
  return (
    <div className="absent">
      <Icon />
      <p>
        <span dir="auto">{caption || alt || t.media[kind]}</span>
        <span className="hint">{held ? t.media.keptAt(host) : t.media.failed}</span>
      </p>
      {held && (
        <button className="quiet" title={t.media.cost} onClick={allow}>
          {t.media.load}
        </button>
      )}
    </div>
  );
}
