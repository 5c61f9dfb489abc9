"""What a word list finds."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ....runtime.canon.findings import Finding
from ...style.passage import sentence_at
from ...style.phrases import Hit, Phrases
from .case import Case, listed, warning
from .dimensions import genres_of


class _Rule(NamedTuple):
    check: str
    message: str
    repair: str
    # It takes this many uses, and this many in 1,000 words.
    least: int = 1
    rate: float = 0
    # Each phrase is counted by itself.
    apart: bool = False
    in_speech: bool = False


# By the name of the list.
_RULES = {
    "hedges": _Rule("hedging", "The narration often hedges", "Say what is so", 4, 6),
    "transitions": _Rule(
        "formulaic-transitions", "A transition recurs", "Let one event cause the next", 3, 1, True
    ),
    "tired": _Rule("word-fatigue", "A tired phrase recurs", "Find the exact detail", 2, 0.6, True),
    "stock": _Rule("stock-vocabulary", "It has stock phrases", "Be particular", 2, 1, False, True),
    "sensitive": _Rule(
        "sensitive-words", "Some publishers refuse", "If it is not needed, do", in_speech=True
    ),
    "meta": _Rule("meta-narration", "The narrator steps out of the story", "Stay in the scene"),
    "sermons": _Rule("sermonising", "The narrator draws the moral", "Leave it to the reader"),
    "jargon": _Rule("report-jargon", "The narration has planning terms", "Show the thing itself"),
    "crowds": _Rule("crowd-reaction", "A crowd reacts as one", "Show what one person does"),
}


def wording(case: Case) -> Iterator[Finding]:
    if not (lexicon := case.lexicon):
        return
    tired = [word for genre in genres_of(case.steering.genre) for word in genre.tired]
    lists = lexicon.phrases | {"tired": Phrases([*lexicon.tired, *tired])}
    passage = case.passage
    for name, rule in _RULES.items():
        hits = lists[name].find(passage.text if rule.in_speech else passage.narration)
        if hits := _too_many(hits, rule, case.words):
            words = listed(hit.words.lower() for hit in hits)
            quote = sentence_at(passage.text, hits[-1].at)
            repair = f"{rule.repair} without {words}."
            yield warning(rule.check, f"{rule.message}: {words}.", quote, repair)


def _too_many(hits: list[Hit], rule: _Rule, words: float) -> list[Hit]:
    limit, counts = max(rule.least, rule.rate * words / 1000), Counter(h.phrase for h in hits)
    return [hit for hit in hits if (counts[hit.phrase] if rule.apart else len(hits)) >= limit]
