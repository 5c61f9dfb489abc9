"""Adding rules and buttons."""

import re
from typing import Any

from ....runtime.canon.terms import COMMON_ENGLISH
from .playtests import Threshold, playtest_of
from .questions import SPAN
from .reading import NUMBER, Level, bare, like, number, quoted, sentence
from .sketch import Sketch, UnableError
from .things import add_number

_ENDS = (
    r"\b(?:(?:story|game|it) (?:ends|is over)|end the (?:story|game)|game over|(?:player"
    r"|you) (?:dies?|wins?|starves?|loses?$))"
)
_NOTIFIES = (
    r"^(?:notify|warn|show|tell the player|display)\b(?: the player)?(?: an? (?:warning"
    r"|notice|message))?(?: that| saying)?:? ?"
)
_DOWN = r"los(?:e|es)|drops?|falls?|go(?:es)? down|decreases?|subtract|drains?|reduce|lower"
_UP = r"gains?|gets?|rises?|go(?:es)? up|increases?|add|grows?|raise|restore"
_OPPOSITE = {"<=": ">", "<": ">=", ">=": "<", ">": "<="}
_SPOKEN = {"<=": "{} or less", "<": "below {}", ">=": "{} or more", ">": "above {}"}


async def add_rule(sketch: Sketch, when: Level | str, words: str) -> None:
    if not words:
        raise UnableError("It does not say what should happen then.")
    threshold = await _threshold(sketch, when) if isinstance(when, Level) else None
    trigger = str(threshold or when)
    pieces = re.split(r",? and (?:then )?", words)
    # "Describes whispers and shadows" is one consequence.
    pieces = pieces if any(map(_is_for_the_engine, pieces[1:])) and not quoted(words) else [words]
    # Nothing is narrated after an ending, so what leads to it is a part of its text.
    if like(_ENDS, words) and not any(_change(each) or like(_NOTIFIES, each) for each in pieces):
        pieces = [words]
    then = [await _consequence(sketch, piece, threshold) for piece in pieces]
    name = f"{threshold.id} {'low' if '<' in threshold.sign else 'high'}" if threshold else ""
    if not name and isinstance(then[0], str) and trigger.startswith("every"):
        name = f"{then[0].split()[0]} over time"
    name = name or " ".join([w for w in re.findall(r"\w+", trigger) if w not in COMMON_ENGLISH][:4])
    id = sketch.add("rules", name, {"when": trigger, "then": then})
    sketch.done.append(f"Added the rule `{id}`, on `{trigger}`.")
    if trigger.startswith("story shows"):
        sketch.notes.append(f"`{id}` waits for the referee to see it happen, and it may miss it.")
    if not threshold:
        return
    if lasting := any(isinstance(each, dict) and "instruct" in each for each in then):
        back = threshold._replace(sign=_OPPOSITE[threshold.sign])
        undoing = sketch.add("rules", f"{id} ends", {"when": str(back), "then": [{"withdraw": id}]})
        sketch.done.append(f"Added `{undoing}`, which withdraws its instruction on `{back}`.")
    start = sketch.variable(threshold.id)["start"]
    if text := playtest_of(threshold, start, then, withdrawn=lasting):
        sketch.done.append(f"Wrote the playtest `{sketch.add_playtest(id, text)}`.")


async def add_purchase(sketch: Sketch, item: str, price: int, currency: str) -> None:
    item = bare(item)
    money = await _number(sketch, currency)
    lists = (id for id, each in sketch.world.variables.items() if each.type == "list")
    bag = sketch.variable_in("inventory bag") or next(lists, "")
    bag = bag or sketch.add("variables", "inventory", {"name": "Inventory", "start": []})
    button = {"label": f"Buy {item} ({price} {currency})", "if": f"{money} >= {price}"}
    id = sketch.add("actions", f"buy {item}", button)
    then = [f"{money} -= {price}", f'{bag} += "{item}"']
    sketch.add("rules", id, {"when": f"action {id}", "then": then})
    sketch.done.append(f"Added the button `{id}`, which takes {price} `{money}` and fills `{bag}`.")


async def _number(sketch: Sketch, words: str) -> str:
    id = sketch.variable_in(words) or await add_number(sketch, bare(words).lower())
    if type(sketch.variable(id).get("start")) not in (int, float):
        raise UnableError(f"`{id}` is not a number.")
    return id


async def _threshold(sketch: Sketch, level: Level) -> Threshold:
    sketch.latest = id = await _number(sketch, level.subject)
    settings, sign, value = sketch.variable(id), level.sign, level.value
    if value is None and (value := settings.get("max" if ">" in sign else "min")) is None:
        raise UnableError(f"`{id}` has no such bound. Give a number.")
    if sketch.is_new(id):
        settings |= {"min": min(settings["min"], value)}
        settings |= {"max": max(settings["max"], value)} if "max" in settings else {}
    low, high = settings.get("min"), settings.get("max")
    if (low is not None and value < low) or (high is not None and value > high):
        raise UnableError(f"The bounds of `{id}` keep it from reaching {value}.")
    # Bounds clamp, so nothing ever goes past them.
    if value == low and ">" not in sign:
        sign = "<="
    elif value == high and "<" not in sign:
        sign = ">="
    # A new variable's start is only a guess, and gives way to the rule.
    middle = (low + high) / 2 if low is not None and high else None
    pivot = middle if middle and sketch.is_new(id) else settings["start"]
    threshold = Threshold(id, sign or ("<=" if value < pivot else ">="), value)
    if sketch.is_new(id) and threshold.holds(settings["start"]):
        # It would fire as the story opens.
        settings["start"] = low if ">" in threshold.sign else high or 2 * value + 10
    return threshold


def _is_for_the_engine(words: str) -> bool:
    return bool(like(_ENDS, words) or like(_NOTIFIES, words) or _change(words))


def _change(words: str) -> tuple[str, str, int] | None:
    verb, amount = rf"\b(?:(?P<down>{_DOWN})|{_UP})", rf"(?P<amount>{NUMBER})"
    found = (
        like(rf"{verb} {amount} (?:to |from )?(?P<what>\w+)", words)
        or like(rf"^{verb} (?P<what>[\w' ]+?) by {amount}", words)
        or like(rf"^(?P<what>[\w' ]+?) (?:should )?{verb} (?:by )?{amount}", words)
    )
    return found and (found["what"], "-=" if found["down"] else "+=", number(found["amount"]))


async def _consequence(sketch: Sketch, words: str, threshold: Threshold | None) -> Any:
    if change := _change(words):
        return f"{await _number(sketch, change[0])} {change[1]} {change[2]}"
    if like(_ENDS, words):
        told = re.sub(r"^end the (story|game)", r"the \1 ends", words, flags=re.I)
        return {"end": quoted(words) or sentence(told)}
    if (cue := like(_NOTIFIES, words)) and (told := quoted(words) or words[cue.end() :]):
        return {"notify": sentence(told)}
    if not threshold:
        return {"notify" if cue else "tell": sentence(words)}
    state = f"{threshold.id.replace('_', ' ')} is {_SPOKEN[threshold.sign].format(threshold.value)}"
    if cue:
        return {"notify": sentence(state)}
    spans = ["condition"] if like(r"\bnarrat", words) else ["event", "condition"]
    if await sketch.asker.choose(SPAN, words, spans) == "event":
        return {"tell": f"This happens now: {words}."}
    return {"instruct": f"While {state}, {words}."}
