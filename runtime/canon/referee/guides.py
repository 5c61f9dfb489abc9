"""Reading a guide for what moves its variable, which way, and how far."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ....spec.values import Number, tidy
from .english import FUNCTION_WORDS, NUMBER, capital, read_number, things

_UP = (
    r"ris(?:e|es|ing)|rais(?:e|es|ed)|increas(?:e|es|ed)|grows?|(?:re)?gain(?:s|ed)?|adds?|up"
    r"|restor(?:e|es|ed)|recovers?|improves?|climbs?|boost(?:s|ed)?|builds?|refill(?:s|ed)?"
    r"|replenish(?:es|ed)?|awards?|earn(?:s|ed)?|warms?|higher|(?:give|get|put)s? \w+ back"
)
_DOWN = (
    r"falls?|drops?|los(?:e|es|t)|reduc(?:e|es|ed)|decreas(?:e|es|ed)|fades?|lower(?:s|ed)?|down"
    r"|subtracts?|deducts?|drain(?:s|ed)?|deplet(?:e|es|ed)|declines?|sinks?|shrinks?|costs?"
    r"|erod(?:e|es|ed)|worsens?|cools?|spen[dt]s?|(?:knock|take)s? \w+ off"
)
_ON = r"true|set|on|yes"
_OFF = r"false|clear(?:s|ed)?|unset|reset|off|ends?|removed?|until"
_WHEN = r"for as long as|as long as|each time|every time|whenever|when|while|if|once|until|after|as"
_BECAUSE = r"because of|due to|from|with|for|through|during|upon|on|by|per|in|at"
_SUBJECTS = r"you|your|he|she|it|they|his|her|their|the|an?|some\w*|any\w*|no\w*|there|[A-Z]\w*"
_HELPING = r"it|this|should|will|can|may|must|goes|go|is|(?:bring|push|send|drive)s?(?= it)"
_LEAD = re.compile(r"(?:(?:it|goes|go|is|should|will) )*")
_FILLER = re.compile(r"\b(?:truly|really|actually|successfully|currently|right now|at present) ?")


@dataclass(frozen=True, slots=True)
class Clause:
    # For a flag, whether it becomes true.
    rising: bool
    # A statement that is true of a passage in which this comes about.
    cause: str
    amount: Number | None = None


def number_clauses(guide: str, owner: str) -> list[Clause]:
    """`owner` is whom "he" or "she" stands for, if that is known."""
    moves = rf"\b(?:(?P<up>{_UP})|{_DOWN})\b|(?<![\w)])(?:(?P<plus>\+)|[-−])(?=\d)"
    clauses = []
    for part in _parts(_with_plural(guide), moves):
        leading = re.match(rf"(?i)(?:{_WHEN}) (.+),(.*)", part)
        effect = leading[2] if leading else part
        if move := re.search(moves, effect, re.IGNORECASE):
            before, after = effect[: move.start()], effect[move.end() :]
            cause = _event(leading[1], owner) if leading else _cause(before, after, owner)
            rising = bool(move["up"] or move["plus"])
            clauses.append(Clause(rising, cause, _amount(after) or _amount(before)))
    return clauses


def flag_clauses(guide: str) -> list[Clause]:
    moves = rf"\b(?:(?P<up>{_ON})|{_OFF})\b"
    clauses = []
    for part in _parts(guide, moves):
        if asked := re.fullmatch(r"(?i)(is|are|has|have) (.+?) ((?:\w+ing|\w+ed|\w+)\b.*)\?", part):
            clauses.append(Clause(True, _answered(asked[1], f"{asked[2]} {asked[3]}")))
        elif whether := re.match(r"(?i)(?:\w+ )?whether (?:or not )?(.+)", part):
            clauses.append(Clause(True, _event(whether[1], "")))
        elif until := re.search(r"(?i)\buntil (.+)", part):
            clauses.append(Clause(False, _event(until[1], "")))
        elif move := re.search(moves, re.sub(r"(?i)^set (?=.{0,9}false)", "    ", part), re.I):
            cause = _cause("", part[move.end() :], "")
            clauses.append(Clause(bool(move["up"]), cause))
    # "Off when you aren't" says nothing by itself.
    return [each for each in clauses if each.cause and not re.search(r"(n't|not)\.$", each.cause)]


def _with_plural(guide: str) -> str:
    """In a guide that speaks of things and never of the player, "they" are those things."""
    before = re.split(r"\b(?:they|them)\b", guide)[0]
    plurals = (thing for thing in things(before) if re.search("[^s']s$", thing))
    if re.search(r"(?i)\byour?\b", guide) or not (plural := next(plurals, "")):
        return guide
    return re.sub(r"\b(?:they|them)\b", lambda _: f"the {plural}", guide)


def _parts(guide: str, moves: str) -> Iterator[str]:
    """A sentence is cut where it turns to another move."""
    for sentence in re.split(r"(?<=\?)\s+|[.;!](?:\s+|$)|\n\s*[-*] |\n\n", guide[:2000]):
        part, *rest = re.split(r"(,? (?:and|but|while|whereas|or) |, )", " ".join(sentence.split()))
        for at in range(0, len(rest), 2):
            joint, piece = rest[at : at + 2]
            move = re.search(moves, piece, re.IGNORECASE)
            opens = move and ("," in joint or _LEAD.fullmatch(piece[: move.start()]))
            if (
                opens and re.search(moves, part, re.I) and not re.match(r"(?i)if\b[^,]*$", part)
            ) or joint in (", while ", ", but ", ", whereas "):
                yield part
                part = piece
            else:
                part += joint + piece
        yield part


def _cause(before: str, after: str, owner: str) -> str:
    if found := re.search(rf"(?i)\b(?:{_WHEN}) (.+)", after):
        return _event(found[1], owner)
    if found := re.search(r"\b(?:people|those|anyone|someone) who (.+)", after):
        return _event(f"you {found[1].replace('their ', 'your ')}", owner)
    if found := re.search(
        rf"(?i)\b(?:{_BECAUSE}) (?![\d+−-])(?!about|up to|a (?:point|bit))(.+)", after
    ):
        return _topic(found[1])
    subject = re.sub(rf"(?i)\b(?:{_HELPING})\b|[:=]", "", before)
    return _topic(subject) if re.search(r"\w{3}", subject) else ""


def _event(clause: str, owner: str) -> str:
    clause = _FILLER.sub("", re.sub(r" ?\(.*?\)", "", clause)).strip(" ,?")
    first = clause.partition(" ")[0]
    if first == "they":
        clause = f"you{clause[4:]}"
    elif first in ("he", "she") and owner:
        clause = owner + clause[len(first) :]
    elif re.fullmatch(r"[a-z]+(?:ed|(?<!th)ing|en)|hurt|hit|struck|caught|in|at", first):
        clause = f"you are {clause}"
    elif not re.fullmatch(_SUBJECTS, first.partition("'")[0]) and " " not in clause:
        return _topic(clause)
    if owner[:1].isupper():
        clause = re.sub(r"\b(?:him|them)\b|\bher\b(?=$| (?:or|and)\b)", lambda _: owner, clause)
    return f"{capital(clause)}."


def _topic(phrase: str) -> str:
    phrase = re.sub(r" ?\(.*?\)| that you \w+", "", phrase).strip(" ,")
    return f"This is about {phrase[:1].lower()}{phrase[1:]}." if phrase else ""


def _answered(verb: str, rest: str) -> str:
    """ "Is", "the door open" to "The door is open."."""
    words = rest.split()
    if words[0] == "you":
        return f"You {'are' if verb.lower() in ('is', 'are') else 'have'} {' '.join(words[1:])}."
    verbal = (at for at, word in enumerate(words) if at and re.search("(ing|ed)$", word))
    linking = (at for at, word in enumerate(words) if at and word in FUNCTION_WORDS)
    at = min(next(verbal, len(words) - 1), next(linking, len(words) - 1))
    return f"{capital(' '.join([*words[:at], verb.lower(), *words[at:]]))}."


def _amount(text: str) -> Number | None:
    """The one that is named, or one from the lower half of a range."""
    text = re.split(rf"(?i)\b(?:{_WHEN})\b", text)[0].replace("a point", "1")
    named = [read_number(each) for each in NUMBER.findall(text)[:2]]
    if len(named) == 2 and named[0] < named[1]:
        amount = named[0] + (named[1] - named[0]) / 3
        return round(amount) if isinstance(sum(named), int) else tidy(round(amount, 2))
    return named[0] if named else None
