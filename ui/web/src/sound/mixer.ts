import { address } from "../api";
import { isRemote } from "../parts/remote";
import type { Cue, Mix, TrackView } from "../protocol";
import { Store } from "../store";
import { t } from "../text";
import { Conductor } from "./conductor";
import { fromAddress, fromBuffer } from "./speakers";
import { reading } from "./speech";
import { type Playing, type Sound, Voice } from "./voice";
import { KINDS, type Kind, gainOf, muted, volumes } from "./volumes";

const GESTURES = ["click", "keydown", "touchend"];
const LEAVING_FADE = 0.3;
// A context that is allowed to start has done so by now.
const STARTING_MS = 1000;
/** The share of its level that each kind keeps while something else is to be heard. */
const UNDER_EFFECT = { bgm: 0.4, ambient: 1, sfx: 1 };
const UNDER_SPEECH = { bgm: 0.25, ambient: 0.5, sfx: 1 };
// Time constants, in seconds. Music gives way at once, and comes back unnoticed.
const EASE = { slider: 0.02, down: 0.06, up: 0.35 };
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

const masterLevel = () => (muted.get() ? 0 : gainOf("master"));

/** The sound of one story, through Web Audio. */
export class Mixer {
  /** The browser is waiting for a click or a key before it allows sound. */
  readonly blocked = new Store(false);
  readonly trouble = new Store<string | null>(null);
  /** These three are for a world's interface, which has a hand in the sound too. */
  readonly voices = new Set<Voice>();
  readonly ended = new Store("");
  readonly levels = new Store({ bgm: 1, sfx: 1 });

  private buses?: Record<Kind, GainNode>;
  /** How many voices are asking the music to make room. */
  private ducking = new Store(0);
  private remoteAllowed = false;
  private conductor?: Conductor;
  private tracks: Record<string, TrackView> = {};
  private sounds = new Map<string, Promise<AudioBuffer>>();
  private reported = new Set<string>();

  constructor(private story: string) {}

  /** Plays until the returned function is called. */
  open(): () => void {
    this.sounds.clear();
    const context = new AudioContext();
    const master = new GainNode(context, { gain: 0 });
    master.connect(context.destination);
    const gains = (to: (kind: Kind) => AudioNode) => {
      const nodes = KINDS.map((kind) => [kind, new GainNode(context)] as const);
      for (const [kind, node] of nodes) node.connect(to(kind));
      return Object.fromEntries(nodes) as Record<Kind, GainNode>;
    };
    const ducks = gains(() => master);
    const buses = (this.buses = gains((kind) => ducks[kind]));
    for (const kind of KINDS) buses[kind].gain.value = this.level(kind);
    this.conductor = new Conductor((id, playing) => {
      const { type, max_duration: seconds, fade_out: fade = 0 } = this.tracks[id] ?? {};
      const limit = seconds ? { seconds, fade } : undefined;
      return this.start(id, { ...playing, limit, ducks: type === "sfx" && !playing.loop });
    });

    const ease = ({ gain }: GainNode, to: number, pace: number) =>
      gain.setTargetAtTime(to, context.currentTime, pace);
    const setGains = () => {
      ease(master, masterLevel(), EASE.slider);
      for (const kind of KINDS) {
        ease(buses[kind], this.level(kind), EASE.slider);
        const room = this.room(kind);
        ease(ducks[kind], room, room < 1 ? EASE.down : EASE.up);
      }
    };
    const subscriptions = [
      muted,
      ...Object.values(volumes),
      this.levels,
      this.ducking,
      reading,
    ].map((store) => store.subscribe(setGains));
    setGains();

    const resume = () => void (context.state !== "running" && context.resume());
    for (const gesture of GESTURES) addEventListener(gesture, resume);
    const check = () => this.blocked.set(context.state !== "running");
    context.onstatechange = check;
    // Safari may refuse a page that has been clicked, and then no state changes.
    const starting = setTimeout(check, STARTING_MS);
    this.blocked.set(context.state !== "running" && !navigator.userActivation?.hasBeenActive);

    return () => {
      for (const unsubscribe of subscriptions) unsubscribe();
      for (const gesture of GESTURES) removeEventListener(gesture, resume);
      context.onstatechange = null;
      clearTimeout(starting);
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

  /** Ends the sounds that play once, when the steps that cued them have left the line. */
  hush() {
    this.conductor?.hush();
  }

  start(id: string, playing: Playing): Voice {
    const voice = new Voice(id, this.sound(id), playing);
    this.voices.add(voice);
    if (playing.ducks && playing.level > 0) void this.duckUnder(voice);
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

  private async duckUnder(voice: Voice) {
    await voice.begun;
    this.ducking.set(this.ducking.get() + 1);
    await voice.done;
    this.ducking.set(this.ducking.get() - 1);
  }

  /** To a world's interface, ambience is music. */
  private level(kind: Kind): number {
    return gainOf(kind) * this.levels.get()[kind === "sfx" ? "sfx" : "bgm"];
  }

  private room(kind: Kind): number {
    if (reading.get()) return UNDER_SPEECH[kind];
    return this.ducking.get() && this.level("sfx") ? UNDER_EFFECT[kind] : 1;
  }

  /** A track with no sound is meant to be silent, and is no failure to report either. */
  private isHeldBack(id: string) {
    const sound = this.tracks[id]?.sound;
    return sound === "" || (!this.remoteAllowed && isRemote(sound ?? ""));
  }

  private async sound(id: string): Promise<Sound> {
    const { type: kind = "bgm", sound = "" } = this.tracks[id] ?? {};
    const bus = this.buses![kind];
    if (this.isHeldBack(id)) throw new Error("The player has not agreed to load it.");
    if (isRemote(sound)) {
      const share = () =>
        this.blocked.get() ? null : masterLevel() * this.level(kind) * this.room(kind);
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
