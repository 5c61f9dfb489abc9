"""Adding a premise, things to track, and people, places and items."""

import re
from collections.abc import Collection
from typing import Any

from ....runtime.canon.terms import COMMON_ENGLISH, terms_of
from .questions import CAUSE, DESCRIPTION, MEANS, METER, OPENING, SETTING, SUBJECT, VALUE
from .reading import NUMBER, bare, like, listed, number, numbers, sentence
from .sketch import Sketch, UnableError

_NARRATOR = """\
You narrate {premise}, in the second person and the present tense.
Write two short paragraphs at most. Never speak or decide for {{{{user}}}}.
"""
# Words that settle what a thing is.
_CALLED = {
    "countdown": "countdown|timer|deadline",
    "flag": "flag",
    "list": "inventory|list",
    "number": "variable|stat|meter|counter|bar|score|points",
    "creature": "character|npc|person",
    "place": "place|location",
    "item": "item|entry",
}
_LABELS = (
    r"\b(?:new|variable|stat|meter|counter|bar|flag|list of|character|npc|place|location"
    r"|entry|item)\b"
)
_AMOUNTS = (
    r"\(?\b(?:(?:that |which )?(?:start(?:s|ing)?|go(?:es|ing)) )?(?:from|between|at|of"
    rf"|up to|with)? ?{NUMBER}.*"
)
_LORE, _MOST_ITEMS, _MOST_WORDS = ("creature", "place", "item"), 8, 4
# By sort of meter: where it starts, its top, and what the player does to it.
_METERS = {
    "vital": (100, 100, "regains", "loses"),
    "feeling": (100, 100, "regains", "loses"),
    "trouble": (0, 100, "", ""),
    "money": (20, None, "earns", "spends"),
    "regard": (10, 100, "gains", "loses"),
}
# A small model cannot tell what must be won from what must be kept.
_REGARD = r"affection|love|trust|friendship|loyalty|reputation|favou?r|respect|fame|bond|approval"


async def add_things(sketch: Sketch, verb: str, what: str, counted: Collection[str]) -> None:
    """`counted` has the words that the request compares with a number."""
    # The `and` of a range does not part two things.
    what = re.sub(rf"between ({NUMBER}) and ", r"from \1 to ", what)
    subject, *rest = re.split(r",? (?:with|(?:that |which )?track(?:s|ing)) ", what, maxsplit=1)
    items, tracking = listed(rest[0]) if rest else [], verb == "track"
    if verb in ("make", "create", "write", "build") and await _is_premise(sketch, subject):
        await _premise(sketch, subject)
    elif not tracking and like(r"\b(?:named|called|who)\b|^(?-i:[A-Z])\w+, an? ", subject):
        # What follows `with` is then a part of the description.
        items = [what]
    else:
        items = [*listed(subject), *items]
    # Things that are listed together are of a kind.
    if any(item.lower() in counted for item in items):
        counted = {*counted, *(item.lower() for item in items if not item.endswith("s"))}
    for item in items[:_MOST_ITEMS]:
        try:
            await _thing(sketch, item, tracking, counted)
        except UnableError as why:
            sketch.notes.append(f"“{item}” was not added. {why}")
    if left := items[_MOST_ITEMS:]:
        sketch.notes.append(f"That is too many at once. Ask again for: {', '.join(left)}.")


async def add_number(sketch: Sketch, name: str, phrase: str = "") -> str:
    name = _checked(name)
    sorts = ["regard"] if like(rf"\b(?:{_REGARD})\b", name) else list(_METERS)[:-1]
    sort = await sketch.asker.choose(METER, name, sorts)
    (start, high), low = _METERS[sort][:2], 0
    if span := like(rf"({NUMBER}) ?(?:to|-|–) ?({NUMBER})", phrase):
        low, top = sorted(map(number, span.groups()))
        start, high = low + (top - low) * start // (high or 100), top
        phrase = phrase.replace(span[0], "")
    elif span := like(rf"(?:up to|out of) ({NUMBER})", phrase):
        start, high = number(span[1]) * start // (high or 100), number(span[1])
        phrase = phrase.replace(span[0], "")
    if given := numbers(phrase):
        start, low, high = given[0], min(low, given[0]), high and max(high, given[0])
    guide = await _guide(sketch, name, sort, max(1, (high - low) // 10) if high else None)
    settings = {"start": start, "min": low} | ({"max": high} if high else {})
    settings |= {"show": "bar" if high else "counter"}
    return _track(sketch, name, settings | {"guide": guide})


def add_lore(sketch: Sketch, text: str) -> None:
    """The creator's own sentence, sent always."""
    words = [word for word in re.findall(r"\w+", text.lower()) if word not in COMMON_ENGLISH]
    id = sketch.add("entries", " ".join(words[:2]), sentence(text))
    sketch.done.append(f"Added your words as the entry `{id}`.")


async def _is_premise(sketch: Sketch, subject: str) -> bool:
    if _called(subject) or len(listed(subject)) > 1 or not like(r"^an? ", subject):
        return False
    if not sketch.has("entries") or like(r"\b(?:story|game|world|adventure)\b", subject):
        return True
    return await sketch.asker.choose(SUBJECT, subject, ["story", *_LORE]) == "story"


async def _premise(sketch: Sketch, premise: str) -> None:
    ids = [sketch.add("entries", "narrator", _NARRATOR.format(premise=premise))]
    if setting := await sketch.asker.write(SETTING, premise):
        ids.append(sketch.add("entries", "setting", setting))
    sketch.done.append(f"Added {' and '.join(f'`{id}`' for id in ids)} to the entries.")
    if not sketch.has("greetings"):
        opening = await sketch.asker.write(OPENING, f"{sentence(premise)} {setting}")
        sketch.put("greetings", [opening or f"So begins {premise}."])
        sketch.done.append("Wrote a greeting.")


async def _thing(sketch: Sketch, phrase: str, tracking: bool, counted: Collection[str]) -> None:
    named = like(r"\b(?:named|called|for) [\"“]?((?-i:[A-Z])\w*(?: (?-i:[A-Z])\w*)*|\w+)", phrase)
    plain = re.split(
        r",| (?:who|that|which) ", re.sub(rf"^{NUMBER}[ -](?:turn )?", "", bare(phrase))
    )[0]
    plain = re.sub(_AMOUNTS, "", plain, flags=re.I)
    name = named[1] if named else bare(re.sub(_LABELS, "", plain, flags=re.I))
    if (known := sketch.variable_in(name)) and len(name.split()) == len(known.split("_")):
        raise UnableError(f"The world has `{known}` already.")
    name = _checked(name)
    kinds = _kinds(phrase, name, tracking, counted)
    match await sketch.asker.choose(VALUE, phrase, kinds):
        case "number":
            await add_number(sketch, name.lower(), phrase)
        case "countdown":
            turns = next((n for n in numbers(phrase) if n > 0), 10)
            settings = {"start": turns, "min": 0, "max": turns, "show": "counter", "ai": "read"}
            id = _track(sketch, name, settings)
            sketch.add("rules", f"{id} runs", {"when": "every turn", "then": [f"{id} -= 1"]})
            sketch.done.append(f"`{id}` falls by 1 each turn, from {turns}.")
        case "list":
            guide = "Add what the player gains, and delete what they lose."
            _track(sketch, name, {"start": [], "guide": guide})
        case "flag":
            _track(sketch, name, {"start": False, "guide": _plain_guide(name)})
        case "word":
            _track(sketch, name, {"type": "text", "guide": _plain_guide(name)})
        case _:
            await _entry(sketch, name, phrase)


def _kinds(phrase: str, name: str, tracking: bool, counted: Collection[str]) -> list[str]:
    """What its words and its grammar leave open. The likeliest comes first."""
    if called := _called(phrase):
        return [called]
    if numbers(phrase) or name.lower() in counted:
        return ["number"]
    if not tracking and (phrase != bare(phrase) or phrase[0].isupper()):
        return ["creature"]
    if phrase.endswith("s") and not phrase.endswith("ss"):
        return ["number", "list", *(() if tracking else ["creature"])]
    return ["number", "list", "word"]


def _called(phrase: str) -> str:
    head = re.split(r",| (?:who|that|which|with|named|called) ", phrase)[0]
    return next((kind for kind, cue in _CALLED.items() if like(rf"\b(?:{cue})\b", head)), "")


async def _entry(sketch: Sketch, name: str, phrase: str) -> None:
    told = re.sub(
        r"^(?:an? )?(?:new )?(?:character|npc|place|entry|item)\b,? ?(?:named|called|for)? ",
        "",
        phrase,
    )
    more = await sketch.asker.write(DESCRIPTION, told[:1].upper() + told[1:])
    # The creator's own words stay, since a small model may drop or twist them.
    own = sentence(told) if len(bare(told).split()) > len(name.split()) or not more else ""
    keyword = name if name[0].isupper() else name.split()[-1]
    text = "\n".join(filter(None, (own, more)))
    id = sketch.add("entries", name, {"keywords": [keyword], "text": text})
    sketch.done.append(f"Added the entry `{id}`, which is sent when “{keyword}” comes up.")


def _track(sketch: Sketch, name: str, settings: dict[str, Any]) -> str:
    sketch.latest = id = sketch.add("variables", name, {"name": name.capitalize()} | settings)
    sketch.done.append(f"Added the variable `{id}`.")
    return id


def _checked(name: str) -> str:
    words = name.lower().split()
    if not 0 < len(words) <= _MOST_WORDS or words[0] in COMMON_ENGLISH or words[-1] == "it":
        raise UnableError("I cannot tell what to call it.")
    return " ".join(name.split())


async def _guide(sketch: Sketch, name: str, sort: str, step: int | None) -> str:
    write = sketch.asker.write
    if sort == "trouble":
        # Asked for each alone, a small model says that eating both causes and relieves hunger.
        begun, joint = f"{name.capitalize()} is relieved when", "when"
        down = (await write(CAUSE, begun, 30)).rstrip(".")
        up = down and await write(CAUSE, f"{begun} {down}. But it gets worse when", 30)
    else:
        joint = "with"
        up, down = [await write(MEANS, f"The player {v} {name} by", 30) for v in _METERS[sort][2:]]
    if not (up and down) or terms_of(up) == terms_of(down):
        return _plain_guide(name)
    by = f"by up to {step} " if step else ""
    return f"Rises {by}{joint} {up.rstrip('.')}. Falls {by}{joint} {down.rstrip('.')}."


def _plain_guide(name: str) -> str:
    return f"Update it when the story changes the {name}."
