"""Greetings, entries, actions and audio."""

from dataclasses import replace

from ..paths import parse_path
from ..sound import BUILTIN, BUILTIN_SOUNDS
from ..triggers import Named
from ..values import Value, a_kind
from .findings import Findings
from .inference import Inference, check_condition
from .names import Site, check_macros, look_up
from .shapes import either, exactly
from .variables import check_start
from .writes import check_write


def check_greetings(findings: Findings) -> None:
    for number, greeting in enumerate(findings.world.greetings):
        site = Site(findings, ("greetings", number))
        check_macros(site.within("text"), greeting.text)
        for written, value in greeting.start.items():
            _check_greeting_start(site.within("start", written), written, value)


def _check_greeting_start(site: Site, written: str, value: Value) -> None:
    world, earlier = site.findings.world, len(site.findings.problems)
    root, *inner = (written,) if world.variable_id(written) else parse_path(written)
    path = (world.variable_id(root) or root, *inner)
    shape = exactly(value)
    if isinstance(value, list):
        shape = replace(shape, item=either([exactly(item) for item in value]))
    check_write(site, written, look_up(site, path), shape)
    if path[0] in world.variables and len(site.findings.problems) == earlier:
        check_start(site, world.variables[path[0]], path, value, conformed=True)


def check_entries(findings: Findings) -> None:
    for id, entry in findings.world.entries.items():
        site = Site(findings, ("entries", id))
        check_macros(site.within("text"), entry.text)
        check_condition(site.within("if"), entry.condition, "this entry is never sent")
        if entry.depth is not None and entry.placed != "history":
            message = f"`depth` does not apply to `place: {entry.placed}`."
            site.within("depth").warn("unused-setting", message, "Write `place: history`.")


def check_actions(findings: Findings) -> None:
    forms = [rule.forms[0] for rule in findings.world.rules.values()]
    answered = {form.name for form in forms if isinstance(form, Named) and form.signal == "action"}
    for id, action in findings.world.actions.items():
        site = Site(findings, ("actions", id))
        check_macros(site.within("label"), action.label)
        check_condition(site.within("if"), action.condition, "this button never shows")
        if action.choose:
            kind = Inference(site.within("choose")).shape(action.choose.tree).kind
            if kind not in (None, "list", "object"):
                message = f"`choose` needs a list of options, and this is {a_kind(kind)}."
                site.within("choose").error("type-error", message, "Write `[left, right]`.")
        if id not in answered and not findings.lost(id):
            hint = findings.suggest(id, answered.difference(findings.world.actions))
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
    for number, music in enumerate(audio.music):
        check_track(site.within("music", number, "track"), music.track)
        check_condition(site.within("music", number, "if"), music.condition, "it never plays")


def check_track(site: Site, id: str) -> None:
    tracks = site.findings.world.audio.tracks
    if id not in tracks and not site.findings.lost(id):
        hint = site.findings.suggest(id, tracks) or "Add it under `audio`, in `tracks`."
        site.error("unknown-track", f"No track is called '{id}'.", hint)
