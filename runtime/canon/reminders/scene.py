"""Who is in the scene, and who and what is only spoken of."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ....spec.keywords import fold
from ..canon import Canon
from ..ledger import Ledger
from ..ledger.layer import holding
from ..ledger.relations import DEAD, LOCATED_IN, STATUS
from ..prose import SPEECH
from .names import Names, Naming, evened

_MOST_PASSAGES = 4
_MOST_READ = 4000
_MOST_NEARBY = 24
# How much is read on each side of a name.
_AROUND = 48

_TITLE = r"(?:(?:the|old|young|dr|mrs?|ms|miss|sir|lady|lord|doctor|captain|sister)\.? )*"
_HONORIFIC = "(?:さん|くん|君|ちゃん|様|さま|殿|先生|小姐)?"
_SPOKEN_OF_BEFORE = re.compile(
    r"(?:\b(?:about|(?<!front )of|without|like|remembers?|recalls?|mentions?|imagines?|miss(?:es)?"
    r"|where(?:'s| is)?|(?:looks?|looking|searche?s?|waits?|waiting) for|(?:letter|note) from)"
    rf" {_TITLE}|关于|想起|提到|提起)$",
    re.IGNORECASE,
)
_SPOKEN_OF_AFTER = re.compile(
    r"'s (?!(?:\w+ )?(?:eyes?|face|voice|hands?|fingers?|lips|mouth|smile|gaze|brow|jaw)\b)"
    r"| (?:(?:is|was|has) (?:not here|nowhere|away|gone|left|missing)|isn't here|had\b|once\b)"
    rf"|{_HONORIFIC}(?:の(?![目声顔手瞳])|について|はいない|がいない)|的(?![眼声脸手目])|不在",
    re.IGNORECASE,
)
_ADDRESSED_BEFORE = re.compile(
    r"(?:\b(?:ask|tell|greet|show|give|hand|offer|question|confront|accuse|approach|visit|join"
    r"|follow|call|thank|wake|find|answer|hug|kiss|hello|hi|hey|to|with|at)(?:s|ed|ing)?"
    rf" {_TITLE}|@|[问对跟向和找给叫]|告诉)$",
    re.IGNORECASE,
)
_ADDRESSED_AFTER = re.compile(rf"{_HONORIFIC}(?:に(?!ついて)|へ|と|を(?:呼|訪))")
_CLAUSE_STARTS = re.compile(rf"(?:^|[.,!?\n\"“「*、。] ?){_TITLE}$", re.IGNORECASE)
_CLAUSE_ENDS = re.compile(rf"{_HONORIFIC}(?:[.,:!?\n\"”」、。]|$)")


@dataclass(frozen=True, slots=True)
class Scene:
    """Entities go by id, the most prominent first."""

    player: str
    # Where the player is, if the ledger is kept and knows.
    place: str
    # Without the player and the dead.
    present: list[str]
    # All that is named, present or not.
    named: list[str]
    # The player's message, and the narration that it answers.
    said: str
    narration: str


def scene_of(canon: Canon, names: Names, said: str, happened: Sequence[str], kept: bool) -> Scene:
    """`happened` is what rules have just told. Whereabouts count only if the ledger is `kept`."""
    ledger, chronicle = canon.ledger, canon.chronicle
    start = canon.line.latest_reply().head.depth
    passages = chronicle.passages[chronicle.index(start) :][-_MOST_PASSAGES:]
    told = [each for each in passages if each.part == "text"]
    narration = evened("\n".join([*(each.text for each in told), *happened])[-_MOST_READ:])
    before = evened("\n".join(each.text for each in passages if each.part == "said")[-_MOST_READ:])
    said = evened(said[-_MOST_READ:])
    in_said, in_narration, in_before = names.find(said), names.find(narration), names.find(before)

    player = ledger.player
    here = ledger.truth.find(player, LOCATED_IN) if kept else None
    named = _ids([*in_said, *reversed(in_narration), *in_before])

    def is_elsewhere(id: str, since: int) -> bool:
        there = ledger.truth.find(id, LOCATED_IN)
        if not (here and there) or there.value in (here.value, *_ids(in_said)):
            return False
        return max(here.source.at, there.source.at) >= since

    # Prose that shows someone outweighs an older note that they are somewhere else.
    shown = _ids(reversed(_acting(narration, in_narration)))
    shown = [id for id in shown if not is_elsewhere(id, max(start, 1))]
    addressed = _ids([*_addressed(said, in_said), *_addressed(before, in_before)])
    nearby = holding(ledger.truth.pointing_to(LOCATED_IN, here.value)) if here else ()
    present = [
        *(id for id in addressed if id in shown or not is_elsewhere(id, 0)),
        *(ledger.id_of(each.speaker) for each in told),
        *shown,
        *[claim.subject for claim in nearby if not claim.secret][:_MOST_NEARBY],
    ]
    present = [id for id in dict.fromkeys(present) if id != player and _is_alive(ledger, id)]
    named = [id for id in named if id != player]
    return Scene(player, here.value if here else "", present, named, said, narration)


def _ids(namings: Iterable[Naming]) -> list[str]:
    return list(dict.fromkeys(each.entity.id for each in namings))


def _is_alive(ledger: Ledger, id: str) -> bool:
    status = ledger.truth.find(id, STATUS)
    return id in ledger.entities and not (status and fold(status.value) == DEAD)


def _acting(text: str, namings: list[Naming]) -> list[Naming]:
    """Those that the narration shows, and not those that it, or a character, only speaks of."""
    quoted = [match.span() for match in SPEECH.finditer(text)]
    return [
        each
        for each in namings
        if not any(start < each.start < end for start, end in quoted)
        and not _is_spoken_of(text, each)
        and not _is_common_word(text, each)
    ]


def _addressed(text: str, namings: list[Naming]) -> list[Naming]:
    def is_addressed(each: Naming) -> bool:
        before, after = _around(text, each)
        if _CLAUSE_STARTS.search(before) and _CLAUSE_ENDS.match(after):
            return True
        return bool(_ADDRESSED_BEFORE.search(before) or _ADDRESSED_AFTER.match(after))

    return [each for each in namings if is_addressed(each) and not _is_spoken_of(text, each)]


def _is_spoken_of(text: str, naming: Naming) -> bool:
    before, after = _around(text, naming)
    return bool(_SPOKEN_OF_BEFORE.search(before) or _SPOKEN_OF_AFTER.match(after))


def _is_common_word(text: str, naming: Naming) -> bool:
    """The sun rose, and Rose is not there."""
    written, name = text[naming.start : naming.end], naming.entity.name
    is_proper = written.capitalize() in name.split()
    return written.islower() and is_proper and not _around(text, naming)[0].lower().endswith("the ")


def _around(text: str, naming: Naming) -> tuple[str, str]:
    before = text[max(naming.start - _AROUND, 0) : naming.start]
    return before, text[naming.end : naming.end + _AROUND]
