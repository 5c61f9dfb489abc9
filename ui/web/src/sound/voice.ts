// Even a cut takes a moment, or it clicks.
const SHORTEST_FADE = 0.03;
const DUCK = { share: 0.25, fade: 0.3 };

export type Outcome = "ended" | "stopped" | "failed";

export interface Playing {
  level: number;
  fade: number;
  loop: boolean;
}

/** One playing of one track. It can be turned down or stopped while it is still loading. */
export class Voice {
  readonly done: Promise<Outcome>;
  private finish!: (outcome: Outcome) => void;
  private sounding?: { source: AudioBufferSourceNode; gain: AudioParam };
  private stopped = false;
  private paused = false;
  private ducks = 0;
  private level: number;

  constructor(
    readonly track: string,
    private output: AudioNode,
    sound: Promise<AudioBuffer>,
    { level, fade, loop }: Playing,
  ) {
    this.level = level;
    this.done = new Promise((resolve) => (this.finish = resolve));
    sound.then(
      (buffer) => this.stopped || this.start(buffer, fade, loop),
      () => this.finish("failed"),
    );
  }

  turnTo(level: number, fade: number) {
    if (level === this.level) return;
    this.level = level;
    this.ramp(fade);
  }

  /** Holds its place in silence, or goes on from there. */
  pause(paused: boolean, fade = 0) {
    this.paused = paused;
    if (!this.sounding) return;
    this.ramp(fade);
    const { playbackRate } = this.sounding.source;
    const now = this.output.context.currentTime;
    playbackRate.cancelScheduledValues(now);
    playbackRate.setValueAtTime(paused ? 0 : 1, paused ? now + Math.max(fade, SHORTEST_FADE) : now);
  }

  /** Makes room for another sound, or takes it back. */
  duck(ducked: boolean) {
    this.ducks += ducked ? 1 : -1;
    if (!this.stopped) this.ramp(DUCK.fade);
  }

  stop(fade: number) {
    this.stopped = true;
    this.turnTo(0, fade);
    this.sounding?.source.stop(this.output.context.currentTime + Math.max(fade, SHORTEST_FADE));
    this.finish("stopped");
  }

  private start(buffer: AudioBuffer, fade: number, loop: boolean) {
    const { context } = this.output;
    const source = new AudioBufferSourceNode(context, { buffer, loop });
    // An effect keeps its attack.
    const eased = loop || fade > 0;
    const node = new GainNode(context, { gain: eased ? 0 : this.level });
    source.connect(node).connect(this.output);
    source.onended = () => {
      node.disconnect();
      this.finish("ended");
    };
    this.sounding = { source, gain: node.gain };
    if (this.paused) this.pause(true);
    else if (eased) this.ramp(fade);
    source.start();
  }

  private ramp(fade: number) {
    if (!this.sounding) return;
    const { gain } = this.sounding;
    const { value } = gain;
    const now = this.output.context.currentTime;
    const share = this.paused ? 0 : this.ducks ? DUCK.share : 1;
    gain.cancelScheduledValues(now);
    gain.setValueAtTime(value, now);
    gain.linearRampToValueAtTime(this.level * share, now + Math.max(fade, SHORTEST_FADE));
  }
}
