import type { Speaker, Start } from "./speakers";

// Even a cut takes a moment, or it clicks.
const SHORTEST_FADE = 0.03;

export type Outcome = "ended" | "stopped" | "failed";
/** A sound that is ready to be started. */
export type Sound = (start: Start) => Speaker;

export interface Playing {
  level: number;
  fade: number;
  loop: boolean;
  /** Music is turned down while it sounds. */
  ducks?: boolean;
  /** It fades out after so long, and that counts as its end. */
  limit?: { seconds: number; fade: number };
}

/** One playing of one track. It can be turned down or stopped while it is still loading. */
export class Voice {
  /** It has loaded and begun to sound, or never will. */
  readonly begun: Promise<unknown>;
  readonly done: Promise<Outcome>;
  private finish!: (outcome: Outcome) => void;
  private speaker?: Speaker;
  private stopped = false;
  private paused = false;
  private level: number;

  constructor(
    readonly track: string,
    sound: Promise<Sound>,
    playing: Playing,
  ) {
    this.level = playing.level;
    this.done = new Promise((resolve) => (this.finish = resolve));
    this.begun = sound.then(
      (ready) => this.stopped || this.start(ready, playing),
      () => this.finish("failed"),
    );
  }

  turnTo(level: number, fade: number) {
    if (level === this.level || this.stopped) return;
    this.level = level;
    this.ramp(fade);
  }

  /** Holds its place in silence, or goes on from there. */
  pause(paused: boolean, fade = 0) {
    this.paused = paused;
    this.ramp(fade);
    this.speaker?.hold(paused, paused ? Math.max(fade, SHORTEST_FADE) : 0);
  }

  stop(fade: number, outcome: Outcome = "stopped") {
    if (this.stopped) return;
    this.turnTo(0, fade);
    this.stopped = true;
    this.speaker?.stop(Math.max(fade, SHORTEST_FADE));
    this.finish(outcome);
  }

  private start(sound: Sound, { fade, loop, limit }: Playing) {
    // An effect keeps its attack.
    const eased = loop || fade > 0;
    this.speaker = sound({ level: eased ? 0 : this.level, loop, onEnd: this.finish });
    if (this.paused) this.pause(true);
    else if (eased) this.ramp(fade);
    if (!limit) return;
    const timer = setTimeout(() => this.stop(limit.fade, "ended"), limit.seconds * 1000);
    void this.done.then(() => clearTimeout(timer));
  }

  private ramp(fade: number) {
    this.speaker?.ramp(this.paused ? 0 : this.level, Math.max(fade, SHORTEST_FADE));
  }
}
