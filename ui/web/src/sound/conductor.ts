import type { Cue, Loop, Mix, TrackView } from "../protocol";
import type { Playing, Voice } from "./voice";

const CROSSFADE = 2;
const VOLUME_FADE = 0.3;

export type Sounding = Pick<Voice, "track" | "done" | "turnTo" | "stop">;
/** The fades that the cues of one update ask for, by track. */
type Fades = Map<string, number>;

/** Decides which voices start and stop. It makes no sound itself. */
export class Conductor {
  private tracks = new Map<string, TrackView>();
  private mix: Mix = { loops: [], playlist: [], gap: 0 };
  private loops = new Map<string, { voice: Sounding; loop: Loop }>();
  /** One-shots, each with the track that waits for it to end. */
  private shots = new Map<Sounding, string | null>();
  private listed?: { order: string; voice?: Sounding; pause?: ReturnType<typeof setTimeout> };

  constructor(private start: (track: string, playing: Playing) => Sounding) {}

  follow(tracks: Record<string, TrackView>, mix: Mix, cues: Cue[]) {
    this.tracks = new Map(Object.entries(tracks));
    this.mix = mix;
    const fades: Fades = new Map();
    for (const cue of cues) this.obey(cue, fades);
    this.reconcile(fades);
  }

  private obey(cue: Cue, fades: Fades) {
    const track = this.tracks.get(cue.track);
    const named = (id: string) =>
      id === cue.track || (cue.action === "stop" && cue.track === "all");
    const gives = (id: string) => cue.action === "crossfade" && this.tracks.get(id)?.type === "bgm";
    const fade = cue.fade ?? (cue.action === "crossfade" ? CROSSFADE : null);
    for (const id of this.tracks.keys()) {
      if (fade !== null && (named(id) || gives(id))) fades.set(id, Math.max(fade, 0));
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
    const wanted = new Set(this.mix.loops.map(({ track }) => track));
    for (const [id, { voice, loop }] of this.loops) {
      if (wanted.has(id)) continue;
      voice.stop(fades.get(id) ?? loop.fade_out);
      this.loops.delete(id);
    }
    const held = new Set(this.shots.values());
    for (const loop of this.mix.loops) {
      const voice = this.loops.get(loop.track)?.voice;
      voice?.turnTo(loop.volume, fades.get(loop.track) ?? VOLUME_FADE);
      if (voice) this.loops.set(loop.track, { voice, loop });
      else if (!held.has(loop.track)) this.startLoop(loop, fades.get(loop.track) ?? loop.fade_in);
    }

    const order = JSON.stringify(this.mix.playlist);
    if (order === this.listed?.order) return;
    clearTimeout(this.listed?.pause);
    this.listed?.voice?.stop(this.fadeOut(this.listed.voice.track, fades));
    this.listed = { order };
    this.playListed(0, 0);
  }

  private startLoop(loop: Loop, fade: number) {
    const repeats = this.tracks.get(loop.track)?.loops ?? true;
    const voice = this.start(loop.track, { level: loop.volume, fade, loop: repeats });
    this.loops.set(loop.track, { voice, loop });
    // Forgotten, it is tried again with the next update.
    void voice.done.then((outcome) => outcome === "failed" && this.loops.delete(loop.track));
  }

  private playListed(place: number, failures: number) {
    const { listed } = this;
    const { playlist } = this.mix;
    const id = playlist[place % playlist.length];
    const track = id === undefined ? undefined : this.tracks.get(id);
    if (!listed || id === undefined || !track) return;
    if (failures >= playlist.length) return void (this.listed = undefined);
    listed.voice = this.start(id, { level: track.volume, fade: track.fade_in, loop: false });
    void listed.voice.done.then((outcome) => {
      if (listed !== this.listed) return;
      if (outcome === "failed") this.playListed(place + 1, failures + 1);
      else listed.pause = setTimeout(() => this.playListed(place + 1, 0), this.mix.gap * 1000);
    });
  }

  private fadeOut(id: string, fades: Fades) {
    return fades.get(id) ?? this.tracks.get(id)?.fade_out ?? 0;
  }
}
