"""Greetings, actions and audio."""

from dataclasses import replace

from ..sound import BUILTIN, BUILTIN_SOUNDS
from ..values import Value, a_kind
from .findings import Findings
from .inference import Inference, check_condition
from .macros import check_macros
from .names import Site, look_up
from .shapes import either, exactly
from .variables import check_start
from .wiring import Wiring
from .writes import check_write, is_writable


def check_greetings(findings: Findings) -> None:
    for number, greeting in enumerate(findings.world.greetings):
        site = Site(findings, ("greetings", number))
        check_macros(site.within("text"), greeting.text)
        for written, value in greeting.start.items():
            _check_greeting_start(site.within("start", written), written, value)


def _check_greeting_start(site: Site, written: str, value: Value) -> None:
    world, earlier = site.findings.world, len(site.findings.problems)
    path, shape = world.path_to(written), exactly(value)
    if isinstance(value, list):
        shape = replace(shape, item=either([exactly(item) for item in value]))
    if is_writable(site, path[0]):
        check_write(site, written, look_up(site, path), shape)
    if path[0] in world.variables and len(site.findings.problems) == earlier:
        check_start(site, world.variables[path[0]], path, value, conformed=True)


def check_actions(findings: Findings, wiring: Wiring) -> None:
    strays = wiring.listeners["action"].keys() - findings.world.actions.keys()
    for id, action in findings.world.actions.items():
        site = Site(findings, ("actions", id))
        check_macros(site.within("label"), action.label)
        check_condition(site.within("if"), action.condition, "this button never shows")
        if action.choose:
            kind = Inference(site.within("choose")).shape(action.choose.tree).kind
            if kind not in (None, "list", "object"):
                message = f"`choose` needs a list of options, and this is {a_kind(kind)}."
                site.within("choose").error("type-error", message, "Write `[left, right]`.")
        if not wiring.hearing("action", id) and not findings.lost(id):
            hint = findings.suggest(id, strays)
            hint = hint or f"Add one with `when: action {id}`."
            site.warn("unused-action", f"No rule answers the button '{id}'.", hint)


def check_audio(findings: Findings) -> None:
    audio, site = findings.world.audio, Site(findings, ("audio",))
    for id, track in audio.tracks.items():
        name = track.sound.removeprefix(BUILTIN)
        if name != track.sound and name not in BUILTIN_SOUNDS:
            hint = (
                findings.suggest(name, BUILTIN_SOUNDS) or f"They are: {', '.join(BUILTIN_SOUNDS)}."
            )
            message = f"No built-in sound is called '{name}'."
            site.within("tracks", id, "sound").error("unknown-sound", message, hint)
    for number, id in enumerate(audio.playlist.tracks if audio.playlist else ()):
        check_track(site.within("playlist", "tracks", number), id)
    if audio.playlist:
        check_condition(site.within("playlist", "if"), audio.playlist.condition, "it never plays")
    for number, music in enumerate(audio.music):
        check_track(site.within("music", number, "track"), music.track)
        check_condition(site.within("music", number, "if"), music.condition, "it never plays")


def check_track(site: Site, id: str) -> None:
    site.expect("unknown-track", "track", id, site.findings.world.audio.tracks)
