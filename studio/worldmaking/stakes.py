"""What the player can win and lose: a goal, and gauges that end the story when they run out."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from ...spec.keywords import matcher_for
from .setting import Atlas

# A mood, and the accent that goes with it.
ACCENTS = {
    "sea": "#2b6f8a",
    "forest": "#3f7447",
    "fire": "#b4532a",
    "night": "#5a4f9e",
    "blood": "#9c2f3c",
    "gold": "#94701c",
    "steel": "#526577",
    "blossom": "#a8487a",
}


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Gauge(_Part):
    name: str
    icon: str = ""
    # A threat rises to its ending. Anything else falls to it.
    threat: bool = False
    guide: str
    # What the narrator is told while the ending is near.
    near_end: str
    ending: str


class Goal(_Part):
    # Of the count of steps towards it.
    name: str
    aim: str
    guide: str
    ending: str


class Stakes(_Part):
    goal: Goal
    gauges: tuple[Gauge, ...]
    mood: str


class _Stock(NamedTuple):
    icon: str
    guide: str
    near_end: str
    # Words of a premise that call for it.
    cues: str = ""
    threat: bool = False


STOCK = {
    "health": _Stock(
        "❤️",
        "Falls 5-20 when the player is hurt. Rises 5-15 with rest or care.",
        "The player is badly hurt. Show pain and weakness in all that they do.",
    ),
    "resolve": _Stock(
        "🕯️",
        "Falls 5-15 with each setback or loss. Rises 5-15 with a success or a kindness.",
        "The player is close to giving up. Show their weariness, and offer one small hope.",
    ),
    "sanity": _Stock(
        "🧠",
        "Falls 5-20 when the player meets something uncanny. Rises 5-10 with rest or company.",
        "The player's mind is failing. Get one small thing wrong in each reply, without remark.",
        "horror haunt* ghost* mad madness dream* nightmare* curse* 怪談 幽霊 呪 恐怖 鬼 诅咒",
    ),
    "supplies": _Stock(
        "🎒",
        "Falls 5-10 with each day or journey. Rises 10-20 when the player finds or buys stores.",
        "The player's stores are nearly gone. Show hunger and thirst.",
        "desert* voyage* surviv* winter* waste* expedition* caravan* 砂漠 航海 旅 沙漠 生存",
    ),
    "standing": _Stock(
        "👑",
        "Falls 5-20 when the player gives offence. Rises 5-15 when they are seen to do well.",
        "The player is nearly an outcast. People are curt, and refuse favours.",
        "court* guild* noble* school* academy village* kingdom* 宮廷 学園 王国 宫廷 学院",
    ),
    "suspicion": _Stock(
        "👁️",
        "Rises 5-20 when the player is seen prying or breaking a rule. Falls 5-10 if they lie low.",
        "The player is being watched. Show followers, questions and locked doors.",
        "rule* spy spies heist* thie* empire* secret* forbid* rebel* 支配 密偵 帝国 统治 间谍",
        threat=True,
    ),
}
_MOOD_CUES = {
    "sea": "sea* ocean* drown* island* ship* river* tide* 海 島 岛",
    "forest": "forest* wood* jungle* garden* tree* 森 林",
    "night": "night* moon* dream* ghost* star* magic* 夜 月 魔",
    "blood": "war wars horror vampire* murder* 血 戦 战",
    "steel": "machine* robot* space* factory cyber* 機械 机械 宇宙",
    "gold": "desert* empire* king* trade* 砂漠 沙漠 王",
}


def stock_stakes(
    atlas: Atlas, gauges: Iterable[str] = (), mystery: str = "", mood: str = ""
) -> Stakes:
    """What is not given is chosen by the premise's words."""
    told, words = f"{atlas.premise} {atlas.tone}", atlas.words
    cued = (id for id, stock in STOCK.items() if _cued(stock.cues, told))
    chosen = list(dict.fromkeys((*gauges, *cued, "health", "resolve")))[:2]
    mystery = mystery or next(iter(mysteries(atlas)))
    return Stakes(
        goal=Goal(
            name=words.progress,
            aim=words.aim.format(mystery),
            guide=f"Rises by 1 when the player learns something new and important about {mystery}.",
            ending=words.won.format(mystery),
        ),
        gauges=tuple(_gauge(STOCK[id], *words.gauges[id]) for id in chosen),
        mood=mood or next((id for id, cues in _MOOD_CUES.items() if _cued(cues, told)), "fire"),
    )


def mysteries(atlas: Atlas) -> list[str]:
    """What a story here could be about. The player is already in the first place."""
    return [each.name for each in atlas.central(7) if each is not atlas.start] or [atlas.title]


def _gauge(stock: _Stock, name: str, ending: str) -> Gauge:
    return Gauge(
        name=name,
        icon=stock.icon,
        threat=stock.threat,
        guide=stock.guide,
        near_end=stock.near_end,
        ending=ending,
    )


def _cued(cues: str, text: str) -> bool:
    return bool(cues and matcher_for(tuple(cues.split()), True).find(text))
