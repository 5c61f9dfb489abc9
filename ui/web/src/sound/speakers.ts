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
      const { value } = node.gain;
      node.gain.cancelScheduledValues(context.currentTime);
      node.gain.setValueAtTime(value, context.currentTime);
      node.gain.linearRampToValueAtTime(level, context.currentTime + seconds);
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

  const level = () =>
    fade.from + (fade.to - fade.from) * Math.min((now() - fade.at) / fade.seconds, 1);

  function end(outcome: "ended" | "failed") {
    clearInterval(ticking);
    element.onended = element.onerror = null;
    element.removeAttribute("src");
    element.load();
    start.onEnd(outcome);
  }

  function tick() {
    if (now() >= stopAt) return end("ended");
    const share = loudness();
    const volume = Math.min(Math.max(level() * (share ?? 0), 0), 1);
    // An iPhone ignores the volume.
    Object.assign(element, { volume, muted: volume === 0 });
    if (now() >= heldAt || share === null) element.pause();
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
