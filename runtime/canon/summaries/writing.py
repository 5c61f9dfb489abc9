"""Asking for one summary, and judging it."""

import re
from collections.abc import Sequence

from ...prompt.briefing import block
from ...prompt.tokens import count_tokens
from ..proposing import Proposer, UnfitError, asking
from ..prose import whole_sentences
from ..terms import terms_of

_JOB = (
    "You keep the record of an interactive story, whose player is {player}. Summarise the part"
    " that you are given, in its own language, in the past tense and in at most {words} words."
    " Keep names, promises, discoveries, and what was gained or lost. Add nothing, do not go on"
    " with the story, and write only the summary."
)
_ASK = "Summarise what happened in this part of the story, in at most {words} words."
# A small model loses the beginning of anything longer, and any model the middle.
_MOST_READ_SMALL, _MOST_READ = 1200, 24_000
_INSTRUCTIONS = 250
# The share of a summary's words that must come from what it summarises.
_GROUNDED, _GROUNDED_SMALL = 0.35, 0.6
_SHORTEST = 20

_LABEL = re.compile(
    r"\A(?:[#*\s]*(?:summary|あらすじ|要約|摘要|总结)[*\s]*(?:[:：]|\n)[*\s]*)|</?\w[\w-]*>", re.I
)
_CHATTY = re.compile(
    r"\A\W*(?:(?:sure|certainly|of course|okay|absolutely)[,!.:]|here(?:['’]s| is| are)\b"
    r"|(?:i['’]m |i am )?sorry\b|i (?:can['’]?t|cannot|will|['’]ll|apologi[sz]e)\b"
    r"|はい[、。]|もちろん|以下[はが是]|好的[，！。]|当然[，！。可]|抱歉|申し訳)"
    r"|\bas an ai\b|\blanguage model\b"
    r"|(?:\A|[.!?\n][^\S\n]*)(?:let me know|would you like|i hope this|what (?:do|will) you do)",
    re.I,
)


async def most_read(writer: Proposer, length: int) -> int:
    """In tokens. It leaves room for an answer, and a repair of that."""
    room = await writer.context() - _INSTRUCTIONS - 5 * length
    return max(min(room, _MOST_READ_SMALL if writer.small else _MOST_READ), 2 * length)


async def summarise(writer: Proposer, texts: Sequence[str], length: int, player: str) -> str:
    """Of about `length` tokens. Raises `ModelError`."""
    source = _shortened("\n\n".join(texts), await most_read(writer, length))
    words = max(min(length, count_tokens(source) // 2) // 2, 15)
    question = block("part", source), _ASK.format(words=words)
    messages = asking(_JOB.format(player=player, words=words), "\n\n".join(question))
    known, least = f"{player} {source}", _GROUNDED_SMALL if writer.small else _GROUNDED

    def read(answer: str) -> str:
        return judged(answer, known, length, least)

    # A larger model may think first.
    most = length if writer.small else 2 * length + 1024
    return await writer.propose(messages, read, most, temperature=0.3)


def judged(answer: str, source: str, length: int, grounded: float = _GROUNDED) -> str:
    """The summary in an answer, without a last sentence that was cut off."""
    text = _LABEL.sub("", answer).strip()
    if 2 * len(whole := whole_sentences(text)) > len(text):
        text = whole
    terms = set(terms_of(text))
    if len(text.encode()) < _SHORTEST or not terms:
        raise UnfitError("The summary is empty, or nearly.")
    if _CHATTY.search(text):
        raise UnfitError("The summary talks to the reader, and should only say what happened.")
    if count_tokens(text) > 1.5 * length:
        raise UnfitError("The summary is far too long.")
    if len(terms & set(terms_of(source))) < grounded * len(terms):
        raise UnfitError("The summary tells of things that are not in this part of the story.")
    return text


def _shortened(text: str, most: int) -> str:
    """One message may be longer than the model can read. Its middle is left out."""
    if (tokens := count_tokens(text)) <= most * 1.1:
        return text
    half = len(text) * most // tokens // 2
    return f"{text[:half]} […] {text[-half:]}"
