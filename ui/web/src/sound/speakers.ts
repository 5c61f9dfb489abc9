/** The two ways to make a voice heard. Times are in seconds from now. */
export interface Speaker {
  ramp(level: number, seconds: number): void;
  hold(held: boolean, after: number): void;
  stop(after: number): void;
}

export interface Start {
  level: number;
  loop: boolean;
  onEnd: (outcome: "ended" | "failed") => void;
}

const TICK_MS = 40;
// How far an element's loudness may move in one tick.
const SLEW = 0.08;
const FADE_STEPS = 12;

/** The level part-way through a fade. Two sounds that cross this way keep their power, with no dip. */
function faded(from: number, to: number, part: number): number {
  if (part >= 1) return to;
  const angle = (part * Math.PI) / 2;
  return Math.hypot(from * Math.cos(angle), to * Math.sin(angle));
}

export function fromBuffer(buffer: AudioBuffer, output: AudioNode, start: Start): Speaker {
  const { context } = output;
  const source = new AudioBufferSourceNode(context, { buffer, loop: start.loop });
  const node = new GainNode(context, { gain: start.level });
  source.connect(node).connect(output);
  source.onended = () => {
    node.disconnect();
    start.onEnd("ended");
  };
  source.start();
  return {
    ramp(level, seconds) {
      const [{ value }, now] = [node.gain, context.currentTime];
      node.gain.cancelScheduledValues(now);
      node.gain.setValueAtTime(value, now);
      for (let step = 1; step <= FADE_STEPS; step++) {
        const part = step / FADE_STEPS;
        node.gain.linearRampToValueAtTime(faded(value, level, part), now + seconds * part);
      }
    },
    hold(held, after) {
      source.playbackRate.cancelScheduledValues(context.currentTime);
      source.playbackRate.setValueAtTime(held ? 0 : 1, context.currentTime + after);
    },
    stop: (after) => source.stop(context.currentTime + after),
  };
}

/**
 * Another site may forbid Web Audio to read its sound, so an element plays it, and is faded by
 * hand. `loudness` is what the mixer would have made of it, or null while sound is not allowed.
 */
export function fromAddress(url: string, loudness: () => number | null, start: Start): Speaker {
  const element = Object.assign(new Audio(url), { loop: start.loop });
  const now = () => performance.now() / 1000;
  let fade = { from: start.level, to: start.level, at: now(), seconds: 1 };
  let [heldAt, stopAt] = [Infinity, Infinity];
  let share = loudness() ?? 0;

  const level = () => faded(fade.from, fade.to, (now() - fade.at) / fade.seconds);

  function end(outcome: "ended" | "failed") {
    clearInterval(ticking);
    element.onended = element.onerror = null;
    element.removeAttribute("src");
    element.load();
    start.onEnd(outcome);
  }

  function tick() {
    if (now() >= stopAt) return end("ended");
    const wanted = loudness();
    share = wanted ? Math.min(Math.max(wanted, share - SLEW), share + SLEW) : 0;
    const volume = Math.min(level() * share, 1);
    // An iPhone ignores the volume.
    Object.assign(element, { volume, muted: volume === 0 });
    if (now() >= heldAt || wanted === null) element.pause();
    else if (element.paused && !element.ended) element.play().catch(() => {});
  }

  element.onended = () => end("ended");
  element.onerror = () => end("failed");
  const ticking = setInterval(tick, TICK_MS);
  tick();
  return {
    ramp: (to, seconds) => void (fade = { from: level(), to, at: now(), seconds }),
    hold: (held, after) => void (heldAt = held ? now() + after : Infinity),
    stop: (after) => void (stopAt = now() + after),
  };
}
