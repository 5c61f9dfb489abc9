"""What a small model is asked. Each answer is one of a few words, or a line or two."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....runtime.canon.proposing import Proposer, UnfitError, read_json
from ....runtime.models.model import Message, ModelError
from ....spec.values import whole


class Question(NamedTuple):
    """A small model follows examples, and not instructions."""

    task: str
    examples: Mapping[str, str]


THING = Question(
    "Say what each thing is in a game: number, list, word, creature, place, item or story.",
    {
        "mana": "number",
        "dragons": "creature",
        "inventory": "list",
        "a rusty dagger": "item",
        "reputation": "number",
        "a harbour": "place",
        "a pirate adventure": "story",
        "weather": "word",
        "a witch": "creature",
        "a magic ring": "item",
        "fuel": "number",
    },
)
METER = Question(
    "Sort each meter of a game: strength, trouble, money or relationship.",
    {
        "fear": "trouble",
        "stamina": "strength",
        "coins": "money",
        "trust": "relationship",
        "willpower": "strength",
        "thirst": "trouble",
        "credits": "money",
        "friendship": "relationship",
        "life": "strength",
        "battery": "strength",
    },
)
CAUSE = Question(
    "Finish each sentence about a story game in a few words.",
    {
        "Fuel goes down when": "the engine runs",
        "Fear goes up when": "the player sees something frightening",
        "Money goes down when": "the player buys something",
        "Trust goes down when": "the player lies or breaks a promise",
        "Stamina goes up when": "the player rests",
    },
)
DESCRIPTION = Question(
    "Describe each part of a story game in two sentences.",
    {
        "The setting of a heist in a casino": "The Meridian is a casino on a river boat, with a "
        "vault below the waterline. Its owner trusts nobody, and every dealer is a spy.",
        "Odo, a ferryman": "Odo is a stooped ferryman who hums as he rows. He knows every secret "
        "on the river, and sells them cheaply.",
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
    "Say whether each event in a story happens once, or lasts.",
    {
        "the guards burst in": "once",
        "the player is weak and slow": "lasts",
        "everyone treats the player coldly": "lasts",
        "he reveals his name": "once",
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
        def read(said: str) -> str:
            answer = read_json(said).get("answer")
            if not isinstance(answer, str) or (options and answer not in options):
                raise UnfitError(f'"answer" must be {" or ".join(options) or "text"}.')
            return " ".join(whole(answer).split())

        task = question.task
        if not question.examples:
            task += f' Answer as {{"answer": X}}, where X is one of {json.dumps(options)}.'
        talk = [Message(role="system", content=task)]
        for asked, answer in question.examples.items():
            talk.append(Message(role="user", content=asked))
            talk.append(Message(role="assistant", content=json.dumps({"answer": answer})))
        talk.append(Message(role="user", content=about))
        shape = {"type": "string"} | ({"enum": list(options)} if options else {})
        schema = {"type": "object", "properties": {"answer": shape}, "required": ["answer"]}
        try:
            held = schema | {"additionalProperties": False}
            return await self._proposer.propose(talk, read, most, schema=held)
        except ModelError as error:
            if error.code != "unfit-answer":
                raise
            self.unusable += 1
            return ""
