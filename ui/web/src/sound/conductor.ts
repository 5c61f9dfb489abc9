import type { Cue, Loop, Mix, TrackView } from "../protocol";
import type { Playing, Voice } from "./voice";

const CROSSFADE = 2;
const VOLUME_FADE = 0.3;
const HUSH_FADE = 0.3;
// How long old music plays on while the music that replaces it loads.
const LONGEST_WAIT_MS = 5000;

export type Sounding = Pick<Voice, "track" | "begun" | "done" | "turnTo" | "stop">;
/** The tracks that the cues of one update name, each with the fade asked for, if any. */
type Fades = Map<string, number | null>;

/** Decides which voices start and stop. It makes no sound itself. */
export class Conductor {
  private tracks = new Map<string, TrackView>();
  private mix: Mix = { loops: [], playlist: [], gap: 0 };
  private loops = new Map<string, { voice: Sounding; loop: Loop }>();
  /** One-shots, each with the track that waits for it to end. */
  private shots = new Map<Sounding, string | null>();
  /** Stops the music that has left the mix and is waiting for what replaces it. */
  private release?: () => void;
  private listed?: { order: string; voice?: Sounding; pause?: ReturnType<typeof setTimeout> };

  constructor(private start: (track: string, playing: Playing) => Sounding) {}

  follow(tracks: Record<string, TrackView>, mix: Mix, cues: Cue[]) {
    this.tracks = new Map(Object.entries(tracks));
    this.mix = mix;
    const fades: Fades = new Map();
    for (const cue of cues) this.obey(cue, fades);
    this.reconcile(fades);
  }

  /** Ends the one-shots. A loop that waits for one starts with the next update. */
  hush() {
    for (const shot of this.shots.keys()) shot.stop(HUSH_FADE);
    this.shots.clear();
  }

  private obey(cue: Cue, fades: Fades) {
    const track = this.tracks.get(cue.track);
    const named = (id: string) =>
      id === cue.track || (cue.action === "stop" && cue.track === "all");
    const gives = (id: string) => cue.action === "crossfade" && this.isMusic(id);
    const fade = cue.fade ?? (cue.action === "crossfade" ? CROSSFADE : null);
    for (const id of this.tracks.keys()) {
      if (!named(id) && !gives(id)) continue;
      fades.set(id, fade === null ? (fades.get(id) ?? null) : Math.max(fade, 0));
    }

    const level = (track?.volume ?? 1) * Math.min(Math.max(cue.volume ?? 1, 0), 1);
    for (const shot of this.shots.keys()) {
      if (cue.action === "volume" && named(shot.track)) shot.turnTo(level, fade ?? VOLUME_FADE);
      if ((cue.action === "stop" && named(shot.track)) || gives(shot.track)) {
        shot.stop(this.fadeOut(shot.track, fades));
        this.shots.delete(shot);
      }
    }
    if (track && !track.loops && (cue.action === "play" || cue.action === "crossfade")) {
      this.shoot(cue.track, { level, fade: fade ?? track.fade_in, loop: false }, cue.chain);
    }
  }

  private shoot(id: string, playing: Playing, chain: string | null) {
    const shot = this.start(id, playing);
    this.shots.set(shot, chain);
    void shot.done.then((outcome) => {
      this.shots.delete(shot);
      const next = chain === null ? undefined : this.tracks.get(chain);
      if (chain === null || !next || outcome === "stopped") return;
      if (next.loops) this.reconcile(new Map());
      else this.shoot(chain, { level: next.volume, fade: next.fade_in, loop: false }, null);
    });
  }

  private reconcile(fades: Fades) {
    const { loops } = this.mix;
    const held = new Set(this.shots.values());
    const leaving = [...this.loops.values()].filter(
      ({ loop }) => !loops.some(({ track }) => track === loop.track),
    );
    const arriving = loops.filter(({ track }) => !this.loops.has(track) && !held.has(track));

    // Music with neither a cue nor a fade of its own crosses at the pace of the other music.
    const shared = Math.max(
      0,
      ...leaving.map(({ loop }) => (this.isMusic(loop.track) ? loop.fade_out : 0)),
      ...arriving.map((loop) => (this.isMusic(loop.track) ? loop.fade_in : 0)),
    );
    const fade = (id: string, own: number) =>
      fades.get(id) ?? (own || (this.isMusic(id) && !fades.has(id) ? shared : 0));

    const old = new Map(leaving.map(({ voice, loop }) => [voice, fade(loop.track, loop.fade_out)]));
    for (const { loop } of leaving) this.loops.delete(loop.track);
    for (const loop of loops) {
      const playing = this.loops.get(loop.track);
      playing?.voice.turnTo(loop.volume, fades.get(loop.track) ?? VOLUME_FADE);
      if (playing) playing.loop = loop;
    }
    const fresh = arriving.map((loop) => this.startLoop(loop, fade(loop.track, loop.fade_in)));

    const order = JSON.stringify(this.mix.playlist);
    if (order !== this.listed?.order) {
      const { voice, pause } = this.listed ?? {};
      clearTimeout(pause);
      if (voice) old.set(voice, fade(voice.track, this.tracks.get(voice.track)?.fade_out ?? 0));
      this.listed = { order };
      this.playListed(0, 0, fade);
      if (this.listed?.voice) fresh.push(this.listed.voice);
    }
    this.handOver(old, fresh);
  }

  /** Old music fades once the new has loaded, or a crossfade would be a fade, a hole and a fade. */
  private handOver(old: Map<Sounding, number>, fresh: Sounding[]) {
    const isMusic = ({ track }: Sounding) => this.isMusic(track);
    const next = fresh.find(isMusic);
    if (next || [...old.keys()].some(isMusic)) this.release?.();
    for (const [voice, fade] of old) {
      if (next && isMusic(voice)) continue;
      voice.stop(fade);
      old.delete(voice);
    }
    if (!next || !old.size) return;
    const release = (this.release = () => {
      clearTimeout(patience);
      for (const [voice, fade] of old) voice.stop(fade);
      old.clear();
    });
    const patience = setTimeout(release, LONGEST_WAIT_MS);
    void next.begun.then(release);
  }

  private startLoop(loop: Loop, fade: number) {
    const repeats = this.tracks.get(loop.track)?.loops ?? true;
    const voice = this.start(loop.track, { level: loop.volume, fade, loop: repeats });
    this.loops.set(loop.track, { voice, loop });
    // Forgotten, it is tried again with the next update.
    void voice.done.then((outcome) => outcome === "failed" && this.loops.delete(loop.track));
    return voice;
  }

  private playListed(place: number, failures: number, fade = (_id: string, own: number) => own) {
    const { listed } = this;
    const { playlist } = this.mix;
    const id = playlist[place % playlist.length];
    const track = id === undefined ? undefined : this.tracks.get(id);
    if (!listed || id === undefined || !track) return;
    if (failures >= playlist.length) return void (this.listed = undefined);
    listed.voice = this.start(id, {
      level: track.volume,
      fade: fade(id, track.fade_in),
      loop: false,
    });
    void listed.voice.done.then((outcome) => {
      if (listed !== this.listed) return;
      if (outcome === "failed") this.playListed(place + 1, failures + 1);
      else listed.pause = setTimeout(() => this.playListed(place + 1, 0), this.mix.gap * 1000);
    });
  }

  private isMusic(id: string) {
    return this.tracks.get(id)?.type === "bgm";
  }

  private fadeOut(id: string, fades: Fades) {
    return fades.get(id) ?? this.tracks.get(id)?.fade_out ?? 0;
  }
}
