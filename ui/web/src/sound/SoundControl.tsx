import { CircleStop, Speech, Volume1, Volume2, VolumeX } from "lucide-react";
import { type MouseEvent, useId, useRef } from "react";
import type { Story } from "../play/story";
import { changeVoice } from "../settings/opening";
import { useStore } from "../store";
import { t } from "../text";
import type { Mixer } from "./mixer";
import { readStep } from "./readAlong";
import { SpeechOptions, Volumes } from "./Sliders";
import { reading, stopReading } from "./speech";
import { KINDS, muted, volumes } from "./volumes";
import "./sound.css";

export function SoundControl({ mixer, story }: { mixer: Mixer; story: Story }) {
  const id = useId();
  const popover = useRef<HTMLDivElement>(null);
  const silent = useStore(muted);
  const blocked = useStore(mixer.blocked) && !silent;
  const speaking = useStore(reading) !== null;
  const quiet = useStore(volumes.master) < 0.5;
  const Icon = speaking ? Speech : silent || blocked ? VolumeX : quiet ? Volume1 : Volume2;
  const label = silent ? t.sound.titleMuted : t.sound.title;
  const tracks = Object.values(story.world.tracks);
  const latest = story.steps.findLast(({ text }) => text);

  function place({ currentTarget: button }: MouseEvent) {
    const { bottom, right } = button.getBoundingClientRect();
    popover.current!.style.setProperty("--top", `${bottom}px`);
    popover.current!.style.setProperty("--right", `${innerWidth - right}px`);
  }

  return (
    <>
      {/* Any click lets sound start. While it is blocked, this is only somewhere to click. */}
      <button
        className={`quiet ${blocked ? "start-sound" : "icon"} ${speaking ? "speaking" : ""}`}
        aria-label={blocked ? undefined : label}
        title={blocked ? undefined : label}
        popoverTarget={blocked ? undefined : id}
        onClick={place}
      >
        <Icon />
        {blocked && t.sound.blocked}
      </button>
      <div ref={popover} id={id} popover="auto" className="sound" role="group" aria-label={label}>
        <Volumes kinds={KINDS.filter((kind) => tracks.some(({ type }) => type === kind))} />
        <SpeechOptions />
        <div className="buttons">
          <button
            disabled={!latest}
            onClick={() => (speaking ? stopReading() : readStep.get()?.(latest!))}
          >
            {speaking ? <CircleStop /> : <Speech />}
            {speaking ? t.sound.stopReading : t.sound.readLatest}
          </button>
          <button
            className="quiet"
            onClick={() => {
              popover.current!.hidePopover();
              changeVoice();
            }}
          >
            {t.sound.toVoices}
          </button>
        </div>
      </div>
    </>
  );
}
