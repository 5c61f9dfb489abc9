"""Tracks, the playlist, and music that follows the story."""

from .conditions import condition, never
from .draft import Draft
from .fields import Fields, Json, free, written
from .rules import timing
from .terms import all_of, any_of, mentions, negated, reference
from .triggers import says

_UNSET = "Music that waits for a turn or a keyword, and names none, never plays."
_TRIGGERS = ("variable", "keyword", "ai-keyword", "turn-count", "session-start")


def take_tracks(draft: Draft, world: Fields) -> None:
    for track in world.parts("audioTracks", "track"):
        id = track.id(draft.tracks, "track")
        type = track.choice("type", ("bgm", "sfx", "ambient"), "bgm")
        track.value("preload")
        keys = {
            "loop": track.flag("loop", type != "sfx"),
            "volume": track.number("volume", 0, 1),
            "fade_in": track.number("fadeIn", 0) or None,
            "fade_out": track.number("fadeOut", 0) or None,
            "max_duration": track.number("maxDuration", 0) or None,
            "ai": track.flag("allowAiControl", True),
            "guide": track.text("aiNote"),
        }
        # One whose sound is out of reach stays, silent, for the rules that cue it.
        draft.tracks[id] = {
            **written({"name": track.text("name")}, name=id),
            "type": type,
            "sound": draft.source(track, "url"),
            **written(keys | {"extras": track.extras()}, loop=type != "sfx", volume=1, ai=True),
        }


def audio(draft: Draft, world: Fields) -> Json:
    playlist = _playlist(draft, world.part("bgmPlaylist"))
    music: list[Json] = []
    fallbacks: list[Json] = []
    for cue in world.parts("conditionalBGM", "music"):
        if (track := cue.text("targetTrackId")) not in draft.tracks:
            cue.will_not_run("Music names a track that is not in the world.", "targetTrackId")
            cue.keep_all()
            continue
        name, test = cue.text("id") or track, _music_test(draft, cue)
        cue.value("name")
        keys = {"track": track, "if": test, "priority": cue.count("priority", low=-999_999_999)}
        keys |= {
            "fade": cue.number("fadeInDuration", 0),
            "alone": cue.flag("stopPreviousBGM", True),
        }
        music.append(written(keys, priority=0, fade=1, alone=True))
        fallback = cue.text("fallback", "default")
        if fallback in draft.tracks and test:
            played = _flag(draft, f"{name}_played")
            _rule(draft, f"{name}-played", {"when": f"({test})", "then": [f"{played} = true"]})
            fallbacks.append({"track": fallback, "if": played})
        elif fallback != "default" and playlist:
            cue.repaired("When conditional music ends, the playlist always resumes.", "fallback")
    lowest = min((cue.get("priority", 0) for cue in music), default=0) - 1
    music += [fallback | {"priority": lowest} for fallback in fallbacks]
    return written({"tracks": draft.tracks, "playlist": playlist, "music": music})


def _playlist(draft: Draft, playlist: Fields) -> Json:
    listed = playlist.texts("tracks")
    tracks = [id for id in listed if id in draft.tracks]
    if tracks != listed:
        playlist.refuse("tracks", "a list of the world's tracks")
    if not (tracks and playlist.flag("autoPlay", True)):
        if tracks:
            playlist.will_not_run("A playlist without `autoPlay` is never started.", "autoPlay")
            playlist.keep_all()
        return {}
    keys = {
        "tracks": tracks,
        "shuffle": playlist.choice("playMode", ("loop", "shuffle", "sequential")) == "shuffle",
        "gap": playlist.number("gapSeconds", 0) or None,
    }
    if playlist.flag("waitForFirstMessage"):
        keys["if"] = f"{draft.built_in('turn', playlist)} > 0"
    return written(keys, shuffle=False)


def _music_test(draft: Draft, cue: Fields) -> str:
    type = cue.choice("triggerType", _TRIGGERS, "variable")
    if type == "variable":
        return condition(draft, cue)
    cue.value("conditionLogic")
    if type in ("keyword", "ai-keyword"):
        return _heard(draft, cue, "player" if type == "keyword" else "narrator")
    turn = draft.built_in("turn", cue)
    if type == "session-start":
        return f"{turn} <= 1"
    at, every = cue.count("atTurn"), cue.count("everyNTurns")
    if not (at or every):
        return never(cue, _UNSET)
    periodic = f"{turn} > 0 and {turn} % {every} == 0" if every else "false"
    return any_of([f"{turn} == {at}" if at else "false", periodic])


def _heard(draft: Draft, cue: Fields, speaker: str) -> str:
    """A flag that holds while the speaker's latest message has one of the keywords."""
    keywords, whole_words = cue.keywords("keywords"), cue.flag("matchWholeWords")
    if not (triggers := says(speaker, keywords)):
        return never(cue, _UNSET)
    name = cue.text("id") or cue.text("targetTrackId")
    flag = _flag(draft, f"{name}_heard")
    _rule(draft, f"{name}-heard", timing(triggers, whole_words) | {"then": [f"{flag} = true"]})
    again = mentions(f"{draft.built_in('event', cue)}.text", keywords, whole_words)
    over = {"if": all_of([flag, negated(again)]), "then": [f"{flag} = false"]}
    _rule(draft, f"{name}-over", timing([f"{speaker} says anything"], True) | over)
    return flag


def _flag(draft: Draft, name: str) -> str:
    id = free(name.replace("-", "_"), draft.variables)
    draft.variables[id] = {"start": False, "ai": "hidden", "player": "hidden"}
    return reference(id)


def _rule(draft: Draft, id: str, rule: Json) -> None:
    draft.rules[free(id, draft.rules)] = rule
