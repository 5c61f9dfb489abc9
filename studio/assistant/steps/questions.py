"""What a small model is asked. Each answer is one of a few words, or a line or two."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....runtime.canon.proposing import Proposer, asking, is_unfit
from ....runtime.canon.schemas import TEXT, one_of
from ....runtime.models.model import ModelError


class Question(NamedTuple):
    """A small model follows examples, and not instructions."""

    task: str
    examples: Mapping[str, str]


VALUE = Question(
    "Say what each thing is in a game: number, list, word, creature or place.",
    {
        "mana": "number",
        "dragons": "creature",
        "inventory": "list",
        "reputation": "number",
        "a harbour": "place",
        "weather": "word",
        "a witch": "creature",
        "fuel": "number",
    },
)
SUBJECT = Question(
    "Say what each thing is in a game: story, creature, place or item.",
    {
        "a pirate adventure": "story",
        "a witch": "creature",
        "a harbour": "place",
        "a space thriller": "story",
        "a magic ring": "item",
    },
)
METER = Question(
    "Sort each meter of a game: vital, trouble, money or feeling.",
    {
        "fear": "trouble",
        "stamina": "vital",
        "coins": "money",
        "trust": "feeling",
        "thirst": "trouble",
        "fuel": "vital",
        "friendship": "feeling",
        "credits": "money",
    },
)
MEANS = Question(
    "Finish each sentence about a story game in a few words.",
    {
        "The player loses stamina by": "running or fighting",
        "The player regains stamina by": "resting",
        "The player loses trust by": "lying or being cruel",
        "The player gains trust by": "keeping promises",
        "The player loses warmth by": "falling into icy water",
    },
)
CAUSE = Question(
    "Finish each sentence about a story game in a few words.",
    {
        "Stamina is restored when": "the player rests",
        "Stamina is restored when the player rests. But it is lost when": "the player runs or "
        "fights",
        "Fear is relieved when": "the player finds a safe place",
        "Fear is relieved when the player is safe. But it gets worse when": "a monster appears",
        "Cold is relieved when the player lights a fire. But it gets worse when": "the player goes "
        "a long time without a fire",
        "Trust grows when the player helps. But it is damaged when": "the player is rude or lies",
    },
)
SETTING = Question(
    "Describe the setting of each story in two sentences.",
    {
        "a heist": "A casino floats on the river, with a vault below the waterline. Its owner "
        "trusts nobody.",
        "a western": "A mining town bakes at the end of the railway. The sheriff left on Monday.",
        "a fairy tale": "A cottage stands where three paths meet. Its clocks all run backwards.",
    },
)
DESCRIPTION = Question(
    "Describe each part of a story game in two sentences.",
    {
        "Odo, a ferryman": "Odo is a stooped ferryman who hums as he rows. He knows every secret "
        "on the river, and sells them cheaply.",
        "A mill": "The mill leans over a weedy pond. Its wheel turns at night, though nobody "
        "works there.",
    },
)
OPENING = Question(
    "Write the first scene of each story in two sentences that speak to the player.",
    {
        "A casino on a river boat, with a vault below the waterline.": "You stand at the roulette "
        "table with a stolen key in your sleeve. The guard at the vault door checks his watch.",
        "A ship lost in a southern storm.": "You wake to shouting on deck. The mast is down, and "
        "water is creeping across your cabin floor.",
    },
)
REMARK = Question(
    "Say whether each line tells of a story's world, or is an order to change something.",
    {
        "The queen has no heir": "story",
        "Shorter and darker": "order",
        "Nobody goes out after dark": "story",
        "That is too easy": "order",
    },
)
SPAN = Question(
    "Say whether each line is an event that happens, or a condition that lasts.",
    {
        "the guards burst in": "event",
        "the player is weak and slow": "condition",
        "he reveals his name": "event",
        "everyone treats the player coldly": "condition",
        "she hands over the key": "event",
    },
)
PART = Question("Say which part of a game each line is about.", {})

_MARKUP = re.compile(r"[\[\]{}]")


class Asker:
    """An answer that cannot be used comes back empty, and is counted."""

    def __init__(self, proposer: Proposer) -> None:
        self._proposer = proposer
        self.unusable = 0

    async def choose(self, question: Question, about: str, options: Sequence[str]) -> str:
        """With one option there is nothing to ask. With no usable answer, it is the first."""
        if len(options) == 1:
            return options[0]
        return await self._ask(question, about, options, 40) or options[0]

    async def write(self, question: Question, about: str, most_tokens: int = 90) -> str:
        # In a world, these would be read as directives and macros.
        return _MARKUP.sub("", await self._ask(question, about, (), most_tokens))

    async def _ask(self, question: Question, about: str, options: Sequence[str], most: int) -> str:
        task = question.task
        if not question.examples:
            task += f' Answer as {{"answer": X}}, where X is one of {json.dumps(options)}.'
        talk = asking(task, about, question.examples)
        try:
            return await self._proposer.answer(talk, one_of(options) if options else TEXT, most)
        except ModelError as error:
            if not is_unfit(error):
                raise
            self.unusable += 1
            return ""
