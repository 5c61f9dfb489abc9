/** The controls that the popover and the settings share. */

import { AudioLines, Gauge, type LucideIcon, Music, Volume2, VolumeX, Wind } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../store";
import { t } from "../text";
import { RATES, readsReplies, speechRate } from "./speech";
import { type Kind, muted, volumes } from "./volumes";
import "./sound.css";

const ICONS: Record<Kind, LucideIcon> = { bgm: Music, ambient: Wind, sfx: AudioLines };

export function Volumes({ kinds }: { kinds: Kind[] }) {
  const master = useStore(volumes.master);
  const silent = useStore(muted);

  // Slid to nothing it is muted, and keeps a volume to come back to.
  function slide(to: number) {
    if (to) volumes.master.set(to);
    muted.set(to === 0);
  }

  return (
    <div className="sliders">
      <Slider label={t.sound.volume} value={silent ? 0 : master} onSlide={slide}>
        <IconButton
          icon={silent ? VolumeX : Volume2}
          label={silent ? t.sound.unmute : t.sound.mute}
          className=""
          onClick={() => muted.set(!silent)}
        />
      </Slider>
      {kinds.map((kind) => (
        <Volume key={kind} kind={kind} />
      ))}
    </div>
  );
}

function Volume({ kind }: { kind: Kind }) {
  const store = volumes[kind];
  const Icon = ICONS[kind];
  return (
    <Slider label={t.sound.kinds[kind]} value={useStore(store)} onSlide={(to) => store.set(to)}>
      <Icon />
    </Slider>
  );
}

export function SpeechOptions() {
  const rate = useStore(speechRate);
  return (
    <div className="sliders">
      <label className="reads-replies">
        <input
          type="checkbox"
          checked={useStore(readsReplies)}
          onChange={(event) => readsReplies.set(event.target.checked)}
        />
        {t.sound.readsReplies}
      </label>
      <Slider
        label={t.sound.rate}
        value={rate}
        shown={`${t.number(rate)}×`}
        min={RATES.slowest}
        max={RATES.fastest}
        step={0.1}
        onSlide={(to) => speechRate.set(to)}
      >
        <Gauge />
      </Slider>
    </div>
  );
}

interface Props extends Pick<ComponentProps<"input">, "min" | "max" | "step"> {
  label: string;
  value: number;
  shown?: string;
  onSlide: (to: number) => void;
  children: ReactNode;
}

function Slider({ label, value, shown = t.percent(value), onSlide, children, ...range }: Props) {
  const id = useId();
  return (
    <div className="slider">
      {children}
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        type="range"
        max={1}
        step={0.05}
        {...range}
        value={value}
        aria-valuetext={shown}
        onChange={(event) => onSlide(event.target.valueAsNumber)}
      />
      <span className="hint" aria-hidden>
        {shown}
      </span>
    </div>
  );
}
