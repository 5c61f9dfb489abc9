import type { TrackView } from "../protocol";
import type { Mixer } from "../sound/mixer";
import type { Voice } from "../sound/voice";
import { type Given, amount, text } from "./checks";

const MOST_VOICES = 32;
const LONGEST_SECONDS = 86_400;

/** The sound that an interface asks for. It is no part of the story, and ends with the frame. */
export class Jukebox {
  private own = new Set<Voice>();
  /** The story's own voices cannot be ended from here, so they are held silent. */
  private held = new Set<Voice>();

  constructor(
    private mixer: Mixer,
    private tracks: Map<string, TrackView>,
  ) {}

  play(id: string, options: Record<string, Given>) {
    const track = this.track(id);
    const next = options.chainTo == null ? null : text(options.chainTo, "a track id");
    if (next !== null) this.track(next);
    const fade = amount(options.fadeDuration, track.fade_in, LONGEST_SECONDS);
    const loop = typeof options.loop === "boolean" ? options.loop : track.loops && next === null;
    const music = this.voices().filter((voice) => this.track(voice.track).type === "bgm");
    const replaced = track.type === "bgm" ? music : track.loops ? this.voices(id) : [];
    for (const voice of replaced) this.end(voice, fade);
    if (this.own.size >= MOST_VOICES) return;

    const level = track.volume * amount(options.volume, 1, 1);
    const ducks = options.duckBgm === true && track.type !== "bgm";
    const voice = this.mixer.start(id, { level, fade, loop, ducks });
    const seconds = amount(options.maxDuration, track.max_duration ?? 0, LONGEST_SECONDS);
    const limit = seconds ? setTimeout(() => voice.stop(track.fade_out), seconds * 1000) : 0;
    this.own.add(voice);
    void voice.done.then((outcome) => {
      clearTimeout(limit);
      // One that is still ours ended by itself, or at its limit.
      if (!this.own.delete(voice) || outcome === "failed") return;
      if (outcome === "stopped") this.mixer.ended.set(id);
      if (next !== null) this.play(next, {});
    });
  }

  stop(id: string | undefined, fade: Given) {
    for (const voice of this.voices(id)) {
      this.end(voice, amount(fade, this.track(voice.track).fade_out, LONGEST_SECONDS));
    }
  }

  pause(id: string | undefined, paused: boolean) {
    for (const voice of this.voices(id)) {
      voice.pause(paused);
      this.held.add(voice);
    }
  }

  /** Leaves the sound as the story has it. */
  close() {
    for (const voice of this.own) this.end(voice, 0);
    for (const voice of this.held) voice.pause(false);
  }

  private end(voice: Voice, fade: number) {
    if (this.own.delete(voice)) return voice.stop(fade);
    voice.pause(true, fade);
    this.held.add(voice);
  }

  private voices(id?: string) {
    return [...this.mixer.voices].filter(({ track }) => id === undefined || track === id);
  }

  private track(id: string) {
    const track = this.tracks.get(id);
    if (!track) throw new Error(`The world has no track called “${id}”.`);
    return track;
  }
}
