"""Changing, renaming and removing the parts that a world has."""

import re

from ....runtime.canon.terms import terms_of
from ....spec.saving import slug
from ....spec.triggers import Becomes
from ...editing.edits import RemoveEdit, RenameEdit
from ..context import Ranking
from .playtests import Threshold, playtest_of
from .questions import PART
from .reading import NUMBER, like, number, numbers
from .sketch import Sketch, UnableError

_GROUPS = {
    "rules": "rule",
    "variables": "variable|stat|meter",
    "actions": "action|button",
    "entries": "entry|character|place",
}
_SETTINGS = {
    "max_change": r"max.change|at a time|at once|a turn",
    "max": r"max|maximum|cap|capped|limit|upper|ceiling|top|at most|up to|above|exceed",
    "min": r"min|minimum|floor|lower bound|at least|down to|below",
    "start": r"starts?|starting|begins?|initial",
}
_MOST_CANDIDATES, _MOST_PLAYTESTS = 5, 3


def change_setting(sketch: Sketch, id: str, words: str) -> None:
    if type(sketch.variable(id).get("start")) not in (int, float):
        raise UnableError(f"`{id}` is not a number.")
    keys = [key for key, cue in _SETTINGS.items() if like(rf"\b(?:{cue})\b", words)]
    span = like(rf"({NUMBER}) ?(?:to|and|-|–) ?({NUMBER})", words)
    new: dict[str, int]
    if span and not keys:
        new = dict(zip(("min", "max"), sorted(map(number, span.groups())), strict=True))
    elif len(keys) == 1 or "max_change" in keys:
        new = {
            keys[0]: number(to[1]) if (to := like(rf"to ({NUMBER})", words)) else numbers(words)[0]
        }
    else:
        raise UnableError(f"Say one thing at a time: the start, minimum or maximum of `{id}`.")
    now = sketch.variable(id) | new
    start = min(max(now["start"], now.get("min", now["start"])), now.get("max", now["start"]))
    if "start" in new and start != new["start"]:
        raise UnableError(f"The bounds of `{id}` do not allow that start.")
    for key, value in (new | ({"start": start} if start != now["start"] else {})).items():
        sketch.set(id, key, value)
        sketch.done.append(f"Set `{key}` of `{id}` to {value}.")
    sketch.latest = id


async def remove(sketch: Sketch, words: str) -> None:
    group, id = await _part(sketch, words)
    sketch.edit(RemoveEdit(op="remove", at=[group, id]))
    sketch.done.append(f"Removed `{id}` from the {group}.")
    for other, rule in sketch.world.rules.items() if group == "rules" else ():
        if rule.model_dump(mode="json", exclude_unset=True).get("then") == [{"withdraw": id}]:
            sketch.edit(RemoveEdit(op="remove", at=[group, other]))
            sketch.done.append(f"Removed `{other}`, which only withdrew its instruction.")


async def rename(sketch: Sketch, words: str, name: str) -> None:
    group, id = await _part(sketch, words)
    to = slug(name).replace("-", "_")
    if group == "variables" and sketch.world.variables[id].name:
        sketch.set(id, "name", name.capitalize())
    sketch.edit(RenameEdit(op="rename", at=[group, id], to=to))
    sketch.done.append(f"Renamed `{id}` to `{to}`.")


def add_playtests(sketch: Sketch, words: str) -> list[str]:
    """For the rules on a level that the words name, or else for the first few."""
    texts, rules = {}, sketch.world.rules
    for id, rule in rules.items():
        written = rule.model_dump(mode="json", exclude_unset=True)
        level = re.fullmatch(r"(\w+) ?([<>]=?) ?(-?\d{1,9})", str(written["when"][0]))
        variable = level and sketch.world.variables.get(level[1])
        if level and variable and isinstance(rule.forms[0], Becomes) and not rule.condition:
            threshold, start = Threshold(level[1], level[2], int(level[3])), variable.start
            if isinstance(start, int | float):
                texts[id] = playtest_of(threshold, start, written["then"], withdrawn=False)
    ranked = Ranking({id: rule.model_dump_json() for id, rule in rules.items()}).best(words)
    ids = [id for id in ranked or rules if texts.get(id)][:_MOST_PLAYTESTS]
    if not ids:
        raise UnableError("In small steps I can test only a rule such as `health <= 0`.")
    files = [sketch.add_playtest(id, texts[id]) for id in ids]
    sketch.done += [f"Wrote the playtest `{file}`, from what its rule says now." for file in files]
    return files


async def _part(sketch: Sketch, words: str) -> tuple[str, str]:
    cued = [group for group, cue in _GROUPS.items() if like(rf"\b(?:{cue})\b", words)]
    words = re.sub(rf"\b(?:{'|'.join(_GROUPS.values())})\b", "", words, flags=re.I)
    said = set(terms_of(words.replace("_", " ")))
    parts = {
        f"{group}.{id}": (set(terms_of(id.replace("_", " "))), part)
        for group in cued or _GROUPS
        for id, part in getattr(sketch.world, group).items()
    }
    # Every word must be accounted for, or "remove the gore" would remove something.
    names = [name for name, (terms, _) in parts.items() if terms and terms == said]
    if not names and said:
        texts = {
            name: f"{name} {part.model_dump_json(exclude_unset=True)}"
            for name, (_, part) in parts.items()
        }
        whole = {
            n: text for n, text in texts.items() if said <= set(terms_of(text.replace("_", " ")))
        }
        names = Ranking(whole).best(words) if cued else []
        # Of `a` and `a_ends`, it is the first that is meant.
        names = [name for name in names if not any(name.startswith(f"{other}_") for other in names)]
    if not names:
        raise UnableError("I cannot tell which part that is. Give its id.")
    chosen = await sketch.asker.choose(PART, words, names[:_MOST_CANDIDATES])
    group, _, id = chosen.partition(".")
    return group, id
