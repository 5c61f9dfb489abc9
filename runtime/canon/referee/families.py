"""What most worlds keep count of, known by name, and how a story says that it has changed.

The entailment model is far surer of "You get injured" than of "Your health decreases".
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from .matters import Matter


class Sign(NamedTuple):
    statement: str
    # The log odds above which it counts. The model believes some statements more readily.
    bar: float = 0


@dataclass(frozen=True, slots=True)
class Family:
    words: str
    topic: str
    # Any one of them is enough. `{who}` is the person whose feeling it is.
    rises: tuple[Sign, ...]
    falls: tuple[Sign, ...]
    # It shows in what people say.
    speech: bool = False
    # The model sees that a feeling is stirred, but not which way: it finds "She is upset" in tears
    # of joy. It is choosier about good news, so the mean of these decides which way.
    good_news: tuple[Sign, ...] = ()
    more_is_good: bool = True

    def opposite(self, words: str) -> "Family":
        turned = replace(self, words=words, rises=self.falls, falls=self.rises)
        return replace(turned, more_is_good=not self.more_is_good)


MONEY = Family(
    r"money|cash|coins?|gold|silver|copper|credits?|funds|wealth|purse|wallet|savings|currency"
    r"|dollars?|pounds|euros?|yen|crowns|shillings|gp",
    "money, coins, paying, winning",
    (Sign("You receive money.", -1),),
    (Sign("You spend money.", 0), Sign("You lose money.", -2)),
)
_HEALTH = Family(
    r"health|hp|hit ?points|life|vitality",
    "wounds, pain, healing",
    (Sign("Your wounds heal.", -3), Sign("You feel better.", 3)),
    (Sign("You suffer a new injury.", 0.5),),
)
_CALM = Family(
    r"sanity|nerve|composure|calm|courage",
    "fear, horror, comfort",
    (Sign("You are comforted.", 1), Sign("You relax.", 3)),
    (Sign("You are terrified.", 1),),
)
_ENERGY = Family(
    r"energy|stamina|vigou?r",
    "effort, tiredness, rest",
    (Sign("You rest or sleep.", 1),),
    (Sign("You are exhausted.", 1),),
)
_FED = Family(
    r"satiety|fullness|nourishment",
    "food, eating, hunger",
    (Sign("You eat.", 1),),
    (Sign("You are hungry.", 1),),
)
_REGARD = Family(
    r"trust|affection|affinity|love|friendship|fondness|favou?r|goodwill|respect|loyalty|bond"
    r"|relationships?|rapport|approval|romance|attraction|reputation|standing",
    "{who}, feelings",
    (Sign("You and {who} grow closer.", -7.2), Sign("{who} appreciates what you did.", -3.5)),
    (Sign("{who} is disappointed.", -4), Sign("{who} is cold to you.", -4.5)),
    speech=True,
    good_news=(
        Sign("You and {who} grow closer.", -6.4),
        Sign("{who} appreciates what you did.", -6.4),
        Sign("{who} is grateful.", -6.4),
    ),
)
_SUSPICION = Family(
    r"suspicion|distrust|mistrust",
    "{who}, suspicion",
    (Sign("{who} notices something suspicious.", -3),),
    (Sign("{who} was wrong about you.", -5),),
    speech=True,
    good_news=(Sign("{who} was wrong about you.", -4.5),),
    more_is_good=False,
)
_FAMILIES = (
    _SUSPICION,
    _REGARD,
    _REGARD.opposite(r"anger|hostility|resentment|hatred"),
    _HEALTH,
    _HEALTH.opposite(r"wounds|injur(?:y|ies)"),
    _CALM,
    _CALM.opposite(r"fear|stress|dread|panic|terror"),
    _ENERGY,
    _ENERGY.opposite(r"fatigue|exhaustion|tiredness"),
    _FED,
    _FED.opposite(r"hunger"),
    MONEY,
)
_PLACE = r"location|place|room|scene|area|zone|region|whereabouts|where|which\w* part|part of"
_CARRIED = (
    r"inventory|items?|bag|(?:back)?pack|satchel|kit|gear|equipment|belongings|possessions"
    r"|pockets?|carr(?:y|ying|ie[ds])"
)


def family_of(matter: Matter) -> Family | None:
    """A currency may have any name, so its guide counts too."""
    for name in reversed(matter.names):
        if found := next((each for each in _FAMILIES if mentions(name, each.words)), None):
            return found
    opening = matter.guide.partition(".")[0]
    return MONEY if mentions(opening, "money|cash|coins|currency") else None


def is_feeling(name: str) -> bool:
    return any(mentions(name, each.words) for each in _FAMILIES if each.speech)


def is_place(matter: Matter) -> bool:
    return mentions(f"{' '.join(matter.names)} {matter.guide}", _PLACE)


def is_carried(matter: Matter) -> bool:
    return mentions(f"{' '.join(matter.names)} {matter.guide}", f"{_CARRIED}|on you")


def mentions(text: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", text, re.IGNORECASE))
