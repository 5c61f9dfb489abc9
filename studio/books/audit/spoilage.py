"""What makes a text no chapter at all. Only these checks find errors."""

import re
from collections.abc import Iterator

import regex

from ....runtime.canon.findings import Finding
from ...style.measuring import english_share
from ...style.passage import excerpt, length_of, narration_of, sentence_at
from ...style.phrases import Phrases
from .case import LANGUAGES, Case, listed, warning
from .lexicon import lexicon_of

_SCRIPTS = {
    tag: regex.compile("[" + "".join(rf"\p{{{each}}}" for each in scripts.split()) + "]")
    for scripts, tags in LANGUAGES["scripts"].items()
    for tag in tags
}
_MODEL_MARKUP = re.compile(r"</?think(?:ing)?>|<\|\w{1,20}\|>|\[/?INST\]")
# In words: less than this does not show its language.
_TELLING = 40


def length(case: Case) -> Iterator[Finding]:
    found, wanted, unit = length_of(case.text), case.steering.length, case.passage.unit
    if 0.7 <= (share := found / wanted) <= 1.4:
        return
    how = "Play its scenes out in full" if share < 1 else "Cut what changes nothing"
    yield Finding(
        "length",
        f"The chapter has {found:,} {unit}, and should have about {wanted:,}.",
        "",
        f"{how}, to about {wanted:,} {unit}.",
        "warning" if 0.35 <= share <= 3 else "error",
    )


def banned(case: Case) -> Iterator[Finding]:
    hits = Phrases(case.steering.banned).find(case.text)
    first = {hit.phrase: hit for hit in reversed(hits)}
    for hit in sorted(first.values(), key=lambda each: each.at):
        words, quote = listed([hit.words]), sentence_at(case.text, hit.at)
        yield Finding("banned-phrase", f"The book bans {words}.", quote, f"Never write {words}.")


def language(case: Case) -> Iterator[Finding]:
    wanted, passage = case.wanted_language, case.passage
    if case.words < _TELLING or not (script := _SCRIPTS.get(wanted)):
        return
    if wanted in ("zh", "ja"):
        wrong = case.language != wanted
    elif sum(bool(script.match(each)) for each in passage.units) * 2 < len(passage.units):
        wrong = True
    elif wanted == "en":
        # Terse English may have few of the common words but this one.
        share = english_share(passage) + passage.units.count("the") / len(passage.units)
        wrong = case.words >= 2 * _TELLING and share < 0.015
    else:
        wrong = english_share(passage) > 0.1
    theirs, repair = f"the book's language ({wanted})", f"Write all of it in {wanted}."
    if wrong:
        quote = excerpt(max(passage.paragraphs, key=len))
        yield Finding("language", f"The chapter is not in {theirs}.", quote, repair)
        return
    strays = (each for each in passage.narrated if length_of(each) > 12 and not script.search(each))
    if stray := next(strays, None):
        yield warning("language", f"A paragraph is not in {theirs}.", excerpt(stray), repair)


def task_talk(case: Case) -> Iterator[Finding]:
    """A character may say any of this. A model slips into English whatever it writes in."""
    narration = narration_of(case.text)
    lexicons = filter(None, dict.fromkeys((case.lexicon, lexicon_of("en"))))
    patterns = _MODEL_MARKUP, *(pattern for each in lexicons for pattern in each.task)
    if found := next(filter(None, (each.search(narration) for each in patterns)), None):
        yield Finding(
            "task-talk",
            "The writer talks about its task, in place of telling the story.",
            excerpt(found[0].rpartition("\0")[2].strip()),
            "Give the chapter's prose alone, with no preface, note or placeholder.",
        )
