import { address } from "../api";
import { isRemote } from "../parts/remote";
import type { Cue, Mix, TrackView } from "../protocol";
import { Store, remembered } from "../store";
import { t } from "../text";
import { Conductor } from "./conductor";
import { fromAddress, fromBuffer } from "./speakers";
import { type Playing, type Sound, Voice } from "./voice";

const GESTURES = ["click", "keydown", "touchend"];
const LEAVING_FADE = 0.3;
// Decoded sound takes 20 MB a minute, so long tracks are not kept.
const LONGEST_KEPT_SECONDS = 60;
const SILENCE: Mix = { loops: [], playlist: [], gap: 0 };
const STOP_ALL: Cue = {
  track: "all",
  action: "stop",
  volume: null,
  fade: LEAVING_FADE,
  chain: null,
  source: "",
};

export const loudness = remembered("loudness", { volume: 0.8, muted: false });

function masterLevel() {
  const { volume, muted } = loudness.get();
  // Squared, the slider moves as the ear does.
  return muted ? 0 : volume ** 2;
}

/** The sound of one story, through Web Audio. */
export class Mixer {
  /** The browser is waiting for a click or a key before it allows sound. */
  readonly blocked = new Store(false);
  readonly trouble = new Store<string | null>(null);
  /** These three are for a world's interface, which has a hand in the sound too. */
  readonly voices = new Set<Voice>();
  readonly ended = new Store("");
  readonly levels = new Store({ bgm: 1, sfx: 1 });

  private buses?: Record<"bgm" | "sfx", GainNode>;
  private remoteAllowed = false;
  private conductor?: Conductor;
  private tracks: Record<string, TrackView> = {};
  private sounds = new Map<string, Promise<AudioBuffer>>();
  private reported = new Set<string>();

  constructor(private story: string) {}

  /** Plays until the returned function is called. */
  open(): () => void {
    const context = new AudioContext();
    const master = new GainNode(context, { gain: 0 });
    master.connect(context.destination);
    const buses = (this.buses = { bgm: new GainNode(context), sfx: new GainNode(context) });
    for (const bus of Object.values(buses)) bus.connect(master);
    this.conductor = new Conductor((id, playing) => {
      const { max_duration: seconds, fade_out: fade = 0 } = this.tracks[id] ?? {};
      return this.start(id, seconds ? { ...playing, limit: { seconds, fade } } : playing);
    });

    const setVolume = () => {
      master.gain.setTargetAtTime(masterLevel(), context.currentTime, 0.02);
      for (const kind of ["bgm", "sfx"] as const) {
        buses[kind].gain.setTargetAtTime(this.levels.get()[kind], context.currentTime, 0.02);
      }
    };
    const subscriptions = [loudness.subscribe(setVolume), this.levels.subscribe(setVolume)];
    setVolume();

    const resume = () => void (context.state !== "running" && context.resume());
    for (const gesture of GESTURES) addEventListener(gesture, resume);
    context.onstatechange = () => this.blocked.set(context.state !== "running");
    this.blocked.set(context.state !== "running" && !navigator.userActivation?.hasBeenActive);

    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      for (const gesture of GESTURES) removeEventListener(gesture, resume);
      context.onstatechange = null;
      this.follow(this.tracks, SILENCE, [STOP_ALL]);
      setTimeout(() => void context.close(), LEAVING_FADE * 1000);
    };
  }

  follow(tracks: Record<string, TrackView>, mix: Mix, cues: Cue[]) {
    this.tracks = tracks;
    // Effects cued while sound is blocked would all go off together, and late.
    const stale = (cue: Cue) => this.blocked.get() && cue.action !== "stop";
    this.conductor?.follow(
      tracks,
      mix,
      cues.filter((cue) => !stale(cue)),
    );
  }

  start(id: string, playing: Playing): Voice {
    const voice = new Voice(id, this.sound(id), playing);
    this.voices.add(voice);
    void voice.done.then((outcome) => {
      this.voices.delete(voice);
      if (outcome === "ended") this.ended.set(id);
      if (outcome === "failed" && !this.isHeldBack(id)) this.report(id);
    });
    return voice;
  }

  /** A track that is held back counts as failed, so it is tried again with the next update. */
  allowRemote(allowed: boolean) {
    this.remoteAllowed = allowed;
    for (const voice of this.voices) if (this.isHeldBack(voice.track)) voice.stop(0, "failed");
  }

  /** A track with no sound is meant to be silent, and is no failure to report either. */
  private isHeldBack(id: string) {
    const sound = this.tracks[id]?.sound;
    return sound === "" || (!this.remoteAllowed && isRemote(sound ?? ""));
  }

  private async sound(id: string): Promise<Sound> {
    const { type, sound = "" } = this.tracks[id] ?? {};
    const kind = type === "sfx" ? "sfx" : "bgm";
    const bus = this.buses![kind];
    if (this.isHeldBack(id)) throw new Error("The player has not agreed to load it.");
    if (isRemote(sound)) {
      const share = () => (this.blocked.get() ? null : masterLevel() * this.levels.get()[kind]);
      return (start) => fromAddress(sound, share, start);
    }
    const buffer = await this.load(bus.context, id);
    return (start) => fromBuffer(buffer, bus, start);
  }

  private report(id: string) {
    if (!this.reported.has(id)) this.trouble.set(t.sound.failed(id));
    this.reported.add(id);
  }

  private load(context: BaseAudioContext, id: string): Promise<AudioBuffer> {
    const kept = this.sounds.get(id);
    if (kept) return kept;
    const sound = fetch(address.track(this.story, id)).then(async (response) => {
      if (!response.ok) throw new Error(response.statusText);
      return context.decodeAudioData(await response.arrayBuffer());
    });
    this.sounds.set(id, sound);
    sound.then(
      ({ duration }) => duration > LONGEST_KEPT_SECONDS && this.sounds.delete(id),
      () => this.sounds.delete(id),
    );
    return sound;
  }
}
