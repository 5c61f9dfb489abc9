"""Which voices start and stop, by the same rules as the browser's `conductor.ts`."""

import time
from collections.abc import Callable, Sequence

from ...audio import Loop, Mix
from ...runtime.events import TrackView
from ...spec.effects import Cue
from .voice import Voice

_CROSSFADE = 2
_QUICK_FADE = 0.3
# How long old music plays on while the music that replaces it loads.
_LONGEST_WAIT = 5

# The tracks that the cues of one update name, each with the fade asked for, if any.
_Fades = dict[str, float | None]


class Conductor:
    """`start` takes a track's id, a level, a fade and whether to loop."""

    def __init__(
        self, tracks: dict[str, TrackView], start: Callable[[str, float, float, bool], Voice]
    ) -> None:
        self.tracks = tracks
        self._start = start
        self._mix = Mix((), (), 0)
        self._loops: dict[str, tuple[Voice, Loop]] = {}
        # One-shots, each with the track that waits for it to end.
        self._shots: dict[Voice, str | None] = {}
        # Music that has left the mix, with its fade, and what it waits for until when.
        self._leaving: dict[Voice, float] = {}
        self._awaited: tuple[Voice, float] | None = None
        self._order: tuple[str, ...] = ()
        self._listed: Voice | None = None
        self._place = self._failures = 0
        self._next_at: float | None = None

    def follow(self, mix: Mix, cues: Sequence[Cue]) -> None:
        self._mix = mix
        fades: _Fades = {}
        for cue in cues:
            self._obey(cue, fades)
        self._reconcile(fades)

    def hush(self) -> None:
        for shot in self._shots:
            shot.stop(_QUICK_FADE)
        self._shots.clear()

    def lasting(self) -> list[Voice]:
        return [voice for voice, _ in self._loops.values()]

    def start_anew(self, voice: Voice) -> None:
        """For a voice whose sound has been replaced."""
        voice.stop(_QUICK_FADE)
        self._loops = {id: held for id, held in self._loops.items() if held[0] is not voice}
        self._reconcile({})

    def tick(self) -> None:
        for shot in [shot for shot in self._shots if shot.outcome]:
            chain = self._shots.pop(shot) or ""
            if shot.outcome == "stopped" or not (track := self.tracks.get(chain)):
                continue
            if track.loops:
                self._reconcile({})
            else:
                self._shots[self._start(chain, track.volume, track.fade_in, False)] = None
        now = time.monotonic()
        if self._awaited and (not self._awaited[0].loading or now >= self._awaited[1]):
            self._release()
        if self._listed and self._listed.outcome:
            failed = self._listed.outcome == "failed"
            self._failures = self._failures + 1 if failed else 0
            self._listed, self._place = None, self._place + 1
            self._next_at = now + (0 if failed else self._mix.gap)
        if self._next_at is not None and now >= self._next_at:
            self._play_listed(lambda _, own: own)

    def _obey(self, cue: Cue, fades: _Fades) -> None:
        track, crossing = self.tracks.get(cue.track), cue.action == "crossfade"
        fade = _either(cue.fade, _CROSSFADE) if crossing else cue.fade
        everything = cue.action == "stop" and cue.track == "all"
        touched = {
            id
            for id in self.tracks
            if id == cue.track or everything or (crossing and self._is_music(id))
        }
        for id in touched:
            fades[id] = fades.get(id) if fade is None else max(fade, 0)
        level = (track.volume if track else 1) * min(max(_either(cue.volume, 1), 0), 1)
        for shot in [shot for shot in self._shots if shot.id in touched]:
            if cue.action == "volume":
                shot.turn_to(level, _either(fade, _QUICK_FADE))
            elif cue.action == "stop" or (crossing and self._is_music(shot.id)):
                shot.stop(_either(fades[shot.id], shot.track.fade_out))
                del self._shots[shot]
        if track and not track.loops and cue.action in ("play", "crossfade"):
            shot = self._start(cue.track, level, _either(fade, track.fade_in), False)
            self._shots[shot] = cue.chain

    def _reconcile(self, fades: _Fades) -> None:
        wanted = {loop.track: loop for loop in self._mix.loops if loop.track in self.tracks}
        leaving = [self._loops.pop(id) for id in list(self._loops) if id not in wanted]
        taken = {*self._loops, *self._shots.values()}
        arriving = [loop for id, loop in wanted.items() if id not in taken]
        # Music with neither a cue nor a fade of its own crosses at the pace of the other music.
        paces = [loop.fade_out for _, loop in leaving if self._is_music(loop.track)]
        paces += [loop.fade_in for loop in arriving if self._is_music(loop.track)]

        def fade(id: str, own: float) -> float:
            shares = self._is_music(id) and id not in fades
            return _either(fades.get(id), own or (max(paces, default=0) if shares else 0))

        old = {voice: fade(loop.track, loop.fade_out) for voice, loop in leaving}
        for id, (voice, _) in self._loops.items():
            voice.turn_to(wanted[id].volume, _either(fades.get(id), _QUICK_FADE))
            self._loops[id] = voice, wanted[id]
        fresh = []
        for loop in arriving:
            id = loop.track
            voice = self._start(id, loop.volume, fade(id, loop.fade_in), self.tracks[id].loops)
            self._loops[id] = voice, loop
            fresh.append(voice)
        order = tuple(id for id in self._mix.playlist if id in self.tracks)
        if order != self._order:
            if self._listed:
                old[self._listed] = fade(self._listed.id, self._listed.track.fade_out)
            self._order, self._listed, self._place, self._failures = order, None, 0, 0
            self._play_listed(fade)
            fresh += [self._listed] if self._listed else []
        self._hand_over(old, fresh)

    def _hand_over(self, old: dict[Voice, float], fresh: list[Voice]) -> None:
        """Old music fades once the new has loaded, or a crossfade would have a hole in it."""
        coming = next((voice for voice in fresh if self._is_music(voice.id)), None)
        if coming or any(self._is_music(voice.id) for voice in old):
            self._release()
        for voice, fade in old.items():
            if coming and self._is_music(voice.id):
                self._leaving[voice] = fade
                self._awaited = coming, time.monotonic() + _LONGEST_WAIT
            else:
                voice.stop(fade)

    def _release(self) -> None:
        for voice, fade in self._leaving.items():
            voice.stop(fade)
        self._leaving, self._awaited = {}, None

    def _play_listed(self, fade: Callable[[str, float], float]) -> None:
        self._next_at = None
        if self._failures < len(self._order):
            id = self._order[self._place % len(self._order)]
            if track := self.tracks.get(id):
                self._listed = self._start(id, track.volume, fade(id, track.fade_in), False)

    def _is_music(self, id: str) -> bool:
        return id in self.tracks and self.tracks[id].type == "bgm"


def _either(asked: float | None, usual: float) -> float:
    return usual if asked is None else asked
