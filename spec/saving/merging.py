"""What a world gains from a lorebook or a bundle."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..base import Part
from ..keywords import fold
from ..problems import Problem
from ..values import as_json
from ..world import World
from .names import numbered
from .renaming import renamed, renamed_path
from .tidy import keys_of, tidy

# Those that others name come first, so that a part is compared with its references changed.
_GROUPS = (
    "variables", "tracks", "images", "backgrounds", "books",
    "entries", "facts", "secrets", "rules", "captures", "rewrites",
)  # fmt: skip
# `enable: x` looks in all of these.
_SWITCHED = ("books", "entries", "rules")


@dataclass(slots=True)
class Addition:
    # Native data: its mappings join the world's, its lists follow them, and the rest replaces.
    patch: dict[str, Any] = field(default_factory=dict)
    notes: list[Problem] = field(default_factory=list)

    def note(self, code: str, message: str) -> None:
        self.notes.append(Problem(code, message, "", "warning"))


def addition_to(host: World, guest: World) -> Addition:
    """Nothing that the host has already is added again, and nothing of its own is replaced."""
    added = Addition()
    guest = _with_own_subjects(_with_own_scan_depth(guest, host), host)
    renames = _free_ids(host, guest)
    patch: dict[str, Any] = {"settings": dict(_settings(host, guest, added)), "audio": {}}
    for group in _GROUPS:
        parts = {renames[group].get(id, id): part for id, part in _parts(guest, group).items()}
        new = {id: _moved(p, renames) for id, p in parts.items() if id not in _parts(host, group)}
        (patch["audio"] if group == "tracks" else patch)[group] = new
        for old, id in renames[group].items():
            # An entry's or a rule's id means nothing to a player, nor to the narrator.
            if id in new and group in ("variables", "tracks", "images", "backgrounds"):
                added.note("repaired", f"The world has its own '{old}', so this one is '{id}'.")
    for group in ("actions", "speakers"):
        own, theirs = getattr(host, group), getattr(guest, group)
        patch[group] = {id: _moved(part, renames) for id, part in theirs.items() if id not in own}
        for id in (
            id for id in theirs if id in own and _moved(theirs[id], renames) != tidy(own[id])
        ):
            added.note("repaired", f"The world has its own '{id}' in `{group}`, which serves both.")
    patch["invariants"] = _invariants(host, guest, renames)
    for key in ("greetings", "panels", "assets"):
        patch[key] = _lacking(getattr(host, key), getattr(guest, key), renames)
    patch["audio"]["music"] = _lacking(host.audio.music, guest.audio.music, renames)
    for holder, key, own, theirs in (
        (patch["audio"], "playlist", host.audio.playlist, guest.audio.playlist),
        (patch, "ui", host.ui, guest.ui),
    ):
        if theirs and not own:
            holder[key] = tidy(theirs) if key == "ui" else _moved(theirs, renames)
        elif theirs and theirs != own:
            added.note("will-not-run", f"The world keeps its own `{key}`, so this one is left out.")
    if "ui" in patch and renames["variables"]:
        added.note("will-not-run", "The interface's code still uses the variables' old ids.")
    if guest.extras and guest.name not in host.extras:
        patch["extras"] = {guest.name: guest.extras}
    patch["audio"] = {key: value for key, value in patch["audio"].items() if value}
    added.patch = {key: patch[key] for key in World.model_fields if patch.get(key)}
    return added


def patched(data: Any, patch: Any) -> Any:
    if isinstance(data, dict) and isinstance(patch, dict):
        return data | {key: patched(data.get(key), value) for key, value in patch.items()}
    if isinstance(patch, list) and data is not None:
        return [*(data if isinstance(data, list) else [data]), *patch]
    return patch


def _parts(world: World, group: str) -> Mapping[str, Part]:
    return world.audio.tracks if group == "tracks" else getattr(world, group)


def _moved(part: Any, renames: dict[str, dict[str, str]]) -> Any:
    if not isinstance(part, Part) or not any(renames.values()):
        return tidy(part)
    keys = renamed(keys_of(part), renames)
    if part.shorthand == "text" and "start" in keys:
        starts = keys["start"].items()
        keys["start"] = {renamed_path(path, renames["variables"]): value for path, value in starts}
    return tidy(type(part).model_validate(keys))


def _lacking(own: tuple[Any, ...], theirs: tuple[Any, ...], renames: Any) -> list[Any]:
    had = tidy(own)
    return [data for part in theirs if (data := _moved(part, renames)) not in had]


def _invariants(host: World, guest: World, renames: Any) -> dict[str, Any]:
    own, new = tidy(host.invariants), {}
    for id, condition in guest.invariants.items():
        if (moved := renamed(tidy(condition), renames)) not in own.values():
            new[next(name for name in numbered(id, "-") if name not in own | new)] = moved
    return new


def _free_ids(host: World, guest: World) -> dict[str, dict[str, str]]:
    renames: dict[str, dict[str, str]] = {group: {} for group in _GROUPS}
    for group in _GROUPS:
        own, theirs = _parts(host, group), _parts(guest, group)
        rivals = _SWITCHED if group in _SWITCHED else (group,)
        taken = {fold(id) for rival in rivals for id in _parts(host, rival)}
        for id, part in theirs.items():
            for new in numbered(id, "_" if group == "variables" else "-"):
                if new != id:
                    renames[group][id] = new
                if new in own and _moved(part, renames) == tidy(own[new]):
                    break
                if fold(new) not in taken and (new == id or new not in theirs):
                    break
    return renames


def _with_own_scan_depth(guest: World, host: World) -> World:
    """Its entries look as far back as they did, and the host's as far as theirs do."""
    depth = guest.settings.scan_depth
    if depth == host.settings.scan_depth:
        return guest
    entries = {
        id: entry.model_copy(update={"scan_depth": depth})
        if entry.keywords and entry.scan_depth is None
        else entry
        for id, entry in guest.entries.items()
    }
    return guest.model_copy(update={"entries": entries})


def _with_own_subjects(guest: World, host: World) -> World:
    """A fact that is about its id stays about that when it is given another."""
    facts = {
        id: fact
        if host.facts.get(id, fact) == fact
        else fact.model_copy(update={"subject": fact.subject_or(id)})
        for id, fact in guest.facts.items()
    }
    return guest.model_copy(update={"facts": facts})


def _settings(host: World, guest: World, added: Addition) -> Iterator[tuple[str, Any]]:
    own, theirs = host.settings, guest.settings
    keywords = [keyword for entry in guest.entries.values() for keyword in entry.keywords]
    # A host with no triggered entries loses nothing by the guest's way of waking them.
    free = not any(entry.triggered for entry in host.entries.values())
    reads_names = any("\\x01" in keyword or "\\u0001" in keyword for keyword in keywords)
    wanted = {
        "recursion": theirs.recursion > own.recursion,
        "scan_names": theirs.scan_names and not own.scan_names and (free or reads_names),
        "lore_budget": theirs.lore_budget is not None and own.lore_budget is None and free,
        "lore_share": theirs.lore_share is not None and own.lore_share is None and free,
        "directives": bool(guest.variables) and theirs.directives and not own.directives,
        "state": bool(guest.variables) and own.state == "none" != theirs.state,
    }
    for key in (key for key, is_wanted in wanted.items() if is_wanted):
        value = getattr(theirs, key)
        added.note(
            "repaired", f"`settings.{key}` is now {as_json(value)}, as the new parts expect."
        )
        yield key, value
    if not wanted["lore_budget"] and theirs.lore_budget not in (None, own.lore_budget):
        budget = f"{theirs.lore_budget:,} tokens"
        added.note("will-not-run", f"The new entries share the world's budget, not their {budget}.")
