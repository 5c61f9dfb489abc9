"""What should be playing."""

from dataclasses import dataclass

from ..spec.dice import Dice
from ..spec.effects import Cue
from ..spec.evaluate import holds
from ..spec.sound import Music
from ..spec.state import State
from ..spec.world import World


@dataclass(frozen=True, slots=True)
class Loop:
    track: str
    volume: float
    fade_in: float
    fade_out: float


@dataclass(frozen=True, slots=True)
class Mix:
    """The lasting sound of one moment in a story. It follows from the state alone."""

    loops: tuple[Loop, ...]
    # Played in turn and again from the top, `gap` seconds apart. Empty while other music holds.
    playlist: tuple[str, ...]
    gap: float


def follow(world: World, loops: dict[str, float], cue: Cue) -> dict[str, float]:
    """The state's loops after a cue. Each has a level, which scales its track's own volume."""
    tracks = world.audio.tracks
    if cue.action == "stop":
        return {id: level for id, level in loops.items() if cue.track not in (id, "all")}
    level = 1 if cue.volume is None else min(max(cue.volume, 0), 1)
    if cue.action == "volume":
        return {id: level if id == cue.track else old for id, old in loops.items()}
    music = {id for id, track in tracks.items() if track.type == "bgm"}
    ended = music if cue.action == "crossfade" else set()
    kept = {id: old for id, old in loops.items() if id not in ended}
    if tracks[cue.track].loops:
        return kept | {cue.track: level}
    # The state cannot know when a sound ends, so what comes after it counts as playing already.
    if cue.chain is not None and cue.chain in tracks and tracks[cue.chain].loops:
        return {cue.chain: 1} | kept
    return kept


def mix(world: World, state: State) -> Mix:
    """Conditional music comes before cued music, and both come before the playlist."""
    tracks = world.audio.tracks
    called = _called_for(world, state)
    holder = next((id for id in called if tracks[id].type == "bgm"), None)
    loops: list[Loop] = []
    for id, track in tracks.items():
        outranked = id in called and id not in state.loops
        if track.type == "bgm" and holder and holder != id and (outranked or called[holder].alone):
            continue
        volume = track.volume * state.loops.get(id, 1)
        if id in called:
            loops.append(Loop(id, volume, called[id].fade, called[id].fade))
        elif id in state.loops:
            loops.append(Loop(id, volume, track.fade_in, track.fade_out))
    playlist = world.audio.playlist
    other_music = any(tracks[loop.track].type == "bgm" for loop in loops)
    if playlist is None or other_music or not holds(playlist.condition, state.scope("playlist")):
        return Mix(tuple(loops), (), 0)
    order = [id for id in playlist.tracks if id in tracks]
    if playlist.shuffle:
        dice = Dice(f"{state.seed}:playlist")
        order.sort(key=lambda _: dice.draw())
    return Mix(tuple(loops), tuple(order), playlist.gap)


def _called_for(world: World, state: State) -> dict[str, Music]:
    """The tracks whose conditions hold, by priority and then in the order written."""
    scope = state.scope("music")
    called: dict[str, Music] = {}
    for music in sorted(world.audio.music, key=lambda music: -music.priority):
        track = world.audio.tracks.get(music.track)
        if track and (track.loops or track.type != "sfx") and holds(music.condition, scope):
            called.setdefault(music.track, music)
    return called
