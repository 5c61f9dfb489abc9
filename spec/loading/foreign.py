"""From another engine's data to a world, at the cost of no more than what is malformed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Protocol

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ..checks import check_world
from ..formats.translation import Foreign, Translation
from ..package import Package
from ..problems import FormatError, Place, Problem
from ..values import MAX_NESTING
from ..world import FORMAT, World
from .containers import Opened
from .document import as_warnings, limit_entries, refuse_errors
from .files import Carried
from .limits import refusal
from .media import find_media
from .salvage import holder_of, unshared
from .spelling import respelled
from .validation import explain, place_of


class Importer(Protocol):
    def recognises(self, data: Any) -> bool: ...
    def kind(self, data: Any) -> str: ...
    def translate(self, foreign: Foreign, /) -> Translation: ...


# The keys by which a card or a lorebook says what it is, whatever else it holds.
_TAVERN_SIGNS = {"spec", "lorebookVersion", "kind", "char_name", "first_mes"}


def read_foreign(opened: Opened) -> tuple[Package, str] | None:
    """The world of another engine's JSON, and the kind of file that it is. None for any other."""
    translated = _translate(opened)
    return translated and (_package(opened, translated[1]), translated[0])


def _package(opened: Opened, translation: Translation) -> Package:
    document = opened.document
    limit_entries(translation.world, document)
    world, repairs = mend(translation.world, opened.name)
    media, findings = find_media(
        world, Carried({**opened.assets, **translation.media, **opened.media})
    )
    findings += [found for found in check_world(world) if not translation.has_told(found)]
    # It played in its own engine, and its author may not be here to mend it.
    if any(finding.severity == "error" for finding in findings):
        world = world.model_copy(update={"lenient": True})
    found = in_source([*repairs, *as_warnings(findings)], document.data)
    read = [_last_counts(p) if p.code == "duplicate-key" else p for p in document.problems]
    located = replace(document, problems=read).locate([*translation.problems, *found])
    return Package(world, media, {}, refuse_errors(located), translation.chat)


def _last_counts(twice: Problem) -> Problem:
    return replace(twice, code="repaired", hint="The last one counts.", severity="warning")


def _translate(opened: Opened) -> tuple[str, Translation] | None:
    data, file = respelled(opened.document.data), opened.document.file
    keys = data if isinstance(data, dict) else {}
    if str(keys.get("format")).replace(".", "").isdigit():
        return None
    limit_entries(data, opened.document)
    from ..formats import tavern, yumina

    importers: list[Importer] = (
        [tavern, yumina] if keys.keys() & _TAVERN_SIGNS else [yumina, tavern]
    )
    # One line of JSON lines reads as JSON.
    for read in (data, [data]):
        if importer := next((each for each in importers if each.recognises(read)), None):
            foreign = Foreign(read, opened.name, opened.picture, opened.assets)
            try:
                return importer.kind(read), importer.translate(foreign)
            except FormatError as error:
                raise refusal(error.code, error.message, error.hint, file) from None
            except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError) as error:
                message = f"Part of this file has a shape that cannot be read: {error!r:.200}."
                raise refusal("bad-value", message, "Export it again.", file) from error
    if what := tavern.setting_of(data):
        message = f"This file holds SillyTavern's own settings ({what}), and nothing to play."
        hint = "Give a card, a lorebook, regex scripts or a chat."
        raise refusal("unknown-format", message, hint, file)
    return None


def mend(data: dict[str, Any], name: str) -> tuple[World, list[Problem]]:
    """The world without whatever does not validate, and a note of each loss."""
    data, problems = unshared(data), list[Problem]()
    essentials = {"format": FORMAT, "name": name.strip() or "Untitled"}
    # A round may cost a part a key that it needs, so that the next takes the part.
    for _ in range(MAX_NESTING):
        data |= {key: data.get(key) or value for key, value in essentials.items()}
        try:
            return World.model_validate(data), problems
        except ValidationError as error:
            faults = {_fault(each, data): each for each in error.errors(include_url=False)}
        # From the end, so that taking an item from a list moves none that is still to go.
        for place in sorted(faults, key=lambda at: [(type(k) is str, k) for k in at], reverse=True):
            if outcome := _drop(data, place):
                why = _why(faults[place], data)
                message = f"`{'.'.join(str(key)[:60] for key in place)}` {outcome}. {why}"
                problems.append(Problem("repaired", message, "", "warning", place))
    return World.model_validate(essentials), [Problem("bad-value", "It cannot be translated.")]


def _fault(error: ErrorDetails, data: Any) -> Place:
    place = place_of(error, data)
    return place[:-1] if error["type"] == "missing" else place


def _why(error: ErrorDetails, data: Any) -> str:
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, FormatError):
        return cause.message
    if error["type"] == "extra_forbidden":
        return "It has no meaning there."
    return explain(error, place_of(error, data)).message


def _drop(data: dict[str, Any], place: Place) -> str:
    holder, key = holder_of(data, place)
    if holder is None or (isinstance(holder, dict) and key not in holder):
        return ""
    if place[0] == "variables" and len(place) == 2 and _has(holder[key], "start"):
        del holder[key]["start"]
        return "has lost its starting value"
    # What waited for something must not begin to happen all the time.
    if key == "if":
        holder[key] = "false"
        return "is never true"
    del holder[key]
    if place[0] == "entries" and place[2:3] == ("keywords",):
        entry = data["entries"][place[1]]
        if not entry.get("keywords"):
            entry["enabled"] = False
    return "is left out"


def _has(part: Any, key: str) -> bool:
    return isinstance(part, dict) and key in part


def in_source(problems: Iterable[Problem], data: Any) -> list[Problem]:
    """Problems of the translated world, placed at the foreign parts that have the same ids."""
    problems = list(problems)
    by_id: dict[str, list[Place]] = {}
    level: list[tuple[Place, Any]] = [((), data)] if problems else []
    for _ in range(5):
        level = [
            ((*place, key), item)
            for place, holder in level
            for key, item in (holder.items() if isinstance(holder, dict) else enumerate(holder))
            if item and isinstance(item, (dict, list))
        ]
        for place, item in level:
            if isinstance(item, dict):
                for id in {str(item[key]) for key in ("id", "uid") if key in item}:
                    by_id.setdefault(id, []).append(place)

    def moved(at: Place) -> Place:
        found = [place for key in at[1:3] if type(key) is str for place in by_id.get(key, ())]
        return next((place for place in found if at[0] in place), found[0] if found else at)

    return [replace(problem, at=moved(problem.at)) for problem in problems]
