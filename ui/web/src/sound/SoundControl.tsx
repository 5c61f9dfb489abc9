import { Volume1, Volume2, VolumeX } from "lucide-react";
import { IconButton } from "../parts/IconButton";
import { useStore } from "../store";
import { t } from "../text";
import { type Mixer, loudness } from "./mixer";

export function SoundControl({ mixer }: { mixer: Mixer }) {
  const { volume, muted } = useStore(loudness);
  // Any click lets sound start. This button is only somewhere to click.
  if (useStore(mixer.blocked) && !muted) {
    return (
      <button className="quiet">
        <VolumeX />
        {t.sound.blocked}
      </button>
    );
  }

  function slide(to: number) {
    loudness.set({ volume: to || volume, muted: to === 0 });
  }

  return (
    <div className="sound">
      <input
        type="range"
        aria-label={t.sound.volume}
        max={1}
        step={0.05}
        value={muted ? 0 : volume}
        onChange={(event) => slide(event.target.valueAsNumber)}
      />
      <IconButton
        icon={muted ? VolumeX : volume < 0.5 ? Volume1 : Volume2}
        label={muted ? t.sound.unmute : t.sound.mute}
        onClick={() => loudness.set({ volume, muted: !muted })}
      />
    </div>
  );
}
