"""What rules and reactions do: actions, system paths and emitted events, as native verbs."""

from typing import Any

from .draft import Draft
from .fields import Fields, Json, free, written
from .macros import message
from .terms import Term, negated
from .triggers import named
from .writes import IdleError, change, term, write

_STYLES = {"info": None, "achievement": "success", "success": "success"}
_STYLES |= {"warning": "warning", "danger": "danger", "error": "danger"}
_SWITCHES = {"@prompt.entry.": "entries", "@vars.enabled.": "variables"}
_SWITCHES |= {"@worldbooks.on.": "books", "@rules.disabled.": "rules"}
# Those that follow the entries go last, where a change leaves the prompt's front as it was.
_POSITIONS: dict[str, Json] = {
    "top": {"place": "top", "priority": 1},
    "before_char": {"place": "top"},
    "after_char": {"priority": 1},
    "auto": {},
    "depth": {},
    "bottom": {"priority": -1},
}


def effects(draft: Draft, rule: Fields, id: str) -> list[Any]:
    """The `then` of a rule or a reaction. One effect that can do nothing costs only itself."""
    lines: list[Any] = []
    # The last two lists are the older shape, whose items have no `type`.
    for key, usual in (
        ("actions", ""),
        ("then", "set"),
        ("effects", "modify-variable"),
        ("audioEffects", "play-audio"),
    ):
        for effect in rule.parts(key):
            try:
                lines += _effect(draft, effect, effect.text("type", usual), id)
            except IdleError as error:
                effect.will_not_run(f"An effect is skipped: {error}.")
                effect.keep_all()
    if template := rule.text("notificationTemplate"):
        lines.append({"tell": message(draft, rule, template)})
    return lines


def _effect(draft: Draft, effect: Fields, type: str, rule: str) -> list[Any]:
    match type:
        case "modify-variable":
            return write(draft, effect, effect.text("variableId"))
        case "set" if effect.text("path").startswith("@"):
            effect.value("operation")
            return _system(draft, effect, effect.text("path"))
        case "set":
            return write(draft, effect, effect.text("path"))
        case "emit":
            return _emit(draft, effect.part("event"), rule)
        case "inject-directive":
            return [_instruct(draft, effect, effect.text("directiveId"))]
        case "remove-directive":
            return [{"withdraw": _needed(effect, "directiveId")}]
        case "send-context":
            return [_tell(draft, effect)]
        case "toggle-entry":
            return _switch(draft, "entries", effect.text("entryId"), effect.flag("enabled"))
        case "toggle-rule":
            return _switch(draft, "rules", effect.text("ruleId"), effect.flag("enabled"))
        case "notify-player":
            return [_notify(draft, effect)]
        case "play-audio":
            return [_cue(draft, effect)]
        case "start-timer":
            return [_start_timer(effect)]
        case "cancel-timer" | "pause-timer" | "resume-timer":
            return [{type.replace("-", "_"): _timer(effect)}]
    raise IdleError(f"'{type[:40]}' is not something that a rule can do")


def _system(draft: Draft, effect: Fields, path: str) -> list[Any]:
    value = effect.data.get("value")
    for prefix, group in _SWITCHES.items():
        if path.startswith(prefix):
            on = effect.flag("value") != (group == "rules")
            return _switch(draft, group, path.removeprefix(prefix), on)
    if (id := path.removeprefix("@prompt.directive.")) != path:
        if isinstance(value, dict):
            return [_instruct(draft, effect.part("value"), id)]
        if effect.value("value") in (False, None, ""):
            return [{"withdraw": id}]
        return [written({"instruct": message(draft, effect, _needed(effect, "value")), "id": id})]
    match path:
        case "@audio.stop" if value in (None, "", True, "all"):
            effect.value("value")
            return [{"stop": "all"}]
        case "@audio.bgm" | "@audio.sfx" | "@audio.ambient" | "@audio.stop":
            return [{"stop" if path == "@audio.stop" else "play": _track(draft, effect, "value")}]
        case "@prompt.context" | "@ai.context":
            return [{"tell": message(draft, effect, _needed(effect, "value"))}]
        case "@ui.notification":
            return [{"notify": message(draft, effect, _needed(effect, "value"))}]
        case "@timer.start":
            return [_start_timer(effect.part("value"))]
        case "@timer.pause" | "@timer.resume" | "@timer.cancel":
            held = isinstance(value, dict)
            timer = _timer(effect.part("value")) if held else _needed(effect, "value")
            return [{f"{path.removeprefix('@timer.')}_timer": timer}]
    raise IdleError(f"`{path[:60]}` does nothing in Yumina either")


def _emit(draft: Draft, event: Fields, rule: str) -> list[Any]:
    type = _needed(event, "type")
    match type:
        case "ai:context":
            lines = [_tell(draft, event)]
        case "ui:notification":
            lines = [_notify(draft, event)]
        case "audio:play":
            lines = [_cue(draft, event)]
        case "ui:moment":
            lines = [_moment(draft, event, rule)]
        case "action:fired":
            return [{"emit": f"action:{_needed(event, 'actionId')}"}]
        case _:
            lines = []
    if lines and not any(type.startswith(name.removesuffix("*")) for name in draft.awaited):
        return lines
    given = [key for key, value in event.data.items() if key != "type" and value is not None]
    fields = {key: term(draft, event, event.value(key)).source for key in given}
    return [*lines, written({"emit": type, "with": fields})]


def _moment(draft: Draft, event: Fields, rule: str) -> Json:
    title, text = event.text("title"), event.text("message")
    card = {"notify": message(draft, event, text)}
    card |= written({"title": message(draft, event, title), "image": draft.source(event, "image")})
    album = draft.variable(event.text("collect"), by_name=True)
    if album is None or album.kind != "list":
        event.keep("collect")
        return card
    # Only a rule can ask whether the card has been collected.
    id = free(f"{rule}-moment", draft.rule_ids.keys() | draft.rules.keys())
    item = Term(term(draft, event, title or text, as_text=True).source, "text")
    draft.rules[id] = {
        "when": named("event", id),
        "if": negated(f"has({album.source}, {item.source})"),
        "then": [*change(album, "push", item), card],
    }
    return {"emit": id}


def _needed(part: Fields, key: str) -> str:
    if not (text := part.text(key)):
        raise IdleError(f"it has no `{key}`")
    return text


def _tell(draft: Draft, part: Fields) -> Json:
    if part.text("role", "system") != "system":
        part.keep("role")
    return {"tell": message(draft, part, _needed(part, "message"))}


def _notify(draft: Draft, part: Fields) -> Json:
    text = message(draft, part, _needed(part, "message"))
    return {"notify": text} | written({"style": _STYLES[part.choice("style", _STYLES, "info")]})


def _instruct(draft: Draft, part: Fields, id: str) -> Json:
    text, lasts = message(draft, part, _needed(part, "content")), part.flag("persistent", True)
    placing = _POSITIONS[part.choice("position", _POSITIONS, "auto")]
    turns = part.count("duration") or (None if lasts else 1)
    return {"instruct": text} | written({"id": id, "turns": turns}) | placing


def _switch(draft: Draft, group: str, id: str, on: bool) -> list[Any]:
    known = {"entries": draft.entries, "variables": draft.variables, "rules": draft.rule_ids}
    if id not in known.get(group, draft.book_ids):
        raise IdleError(f"it switches '{id[:60]}', which is not among the world's {group}")
    if group == "books" and id not in draft.switchable:
        raise IdleError(f"the worldbook '{id[:60]}' is not one that rules can switch")
    ids = draft.rule_ids[id] if group == "rules" else [id]
    return [{"enable" if on else "disable": f"{group}.{one}"} for one in ids]


def _track(draft: Draft, part: Fields, key: str) -> str:
    if (id := part.text(key)) not in draft.tracks:
        raise IdleError(f"no track has the id '{id[:60]}'")
    return id


def _cue(draft: Draft, part: Fields) -> Json:
    action = part.choice("action", ("play", "stop", "crossfade", "volume"), "play")
    track, fade = _track(draft, part, "trackId"), part.number("fadeDuration", 0)
    if action == "stop":
        return written({"stop": track, "fade": fade})
    if action == "volume":
        part.repaired("A rule that sets a track's volume plays the track at that volume.")
    keys = {"play": track, "volume": part.number("volume", 0, 1)}
    keys |= {"crossfade": 1 if fade is None else fade} if action == "crossfade" else {"fade": fade}
    if part.data.get("chainTo") in list(draft.tracks):
        keys["chain"] = part.text("chainTo")
    return written(keys)


def _timer(part: Fields) -> str:
    return part.text("timerId") or part.text("id") or _needed(part, "name")


def _start_timer(part: Fields) -> Json:
    name, seconds = _timer(part), part.number("duration", 0.1, 1e9)
    if seconds is None:
        raise IdleError("a timer has no `duration`")
    keys = {"start_timer": name, "seconds": seconds, "repeat": part.flag("repeat")}
    return written(keys, repeat=False)
