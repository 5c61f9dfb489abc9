"""Who the prose brings in, against who the contract has."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ahocorasick_rs import AhoCorasick

from ....runtime.canon.findings import Finding
from ....spec.keywords import fold
from ...style.passage import excerpt, length_of, sentence_at
from ...style.phrases import Phrases
from .case import Case, listed, warning

_ROLL_CALL = 5


def names(case: Case) -> Iterator[Finding]:
    lexicon, text = case.lexicon, case.passage.text
    contract, ledger = case.contract, case.standing.ledger
    speakers = _found(lexicon.speakers if lexicon else (), case)
    named = speakers + _found(lexicon.names if lexicon else (), case)
    places = dict(reversed(named))
    counts = Counter(name for name, _ in set(named))

    planned = _among(places, [contract.model_dump_json()])
    cast = set(map(ledger.id_of, (contract.viewpoint, *contract.cast)))
    absent = [
        (name, at)
        for name, at in speakers
        if name not in planned and (who := ledger.entity(name)) and who.id not in cast
    ]
    if absent:
        who = listed(name for name, _ in absent)
        message = f"The contract's cast does not have {who}, who speaks."
        repair = f"Give the lines of {who} to someone in the cast, or cut them."
        yield warning("unplanned-name", message, sentence_at(text, absent[0][1]), repair)

    # A name that passes once is scenery.
    new = [name for name in dict(named) if counts[name] > 1 and name not in planned]
    known = _among(new, _established(case)) if new else ()
    if new := [name for name in new if name not in known]:
        message = f"Neither the contract nor the book so far has {listed(new)}."
        repair = f"Leave {listed(new)} unnamed, or use someone whom the reader knows."
        yield warning("unplanned-name", message, sentence_at(text, places[new[0]]), repair)

    yield from _roll_call(case, Phrases([*contract.cast, *contract.introduces, *places]))


def _roll_call(case: Case, everyone: Phrases) -> Iterator[Finding]:
    met: set[str] = set()
    for paragraph in case.passage.paragraphs:
        hits = everyone.find(paragraph)
        # A name and a surname, side by side, are one person.
        ends = {hit.at + len(hit.words) + 1 for hit in hits if hit.words.isascii()}
        fresh = {fold(hit.words) for hit in hits if hit.at not in ends} - met
        met |= fresh
        if len(fresh) >= _ROLL_CALL and length_of(paragraph) < len(fresh) * case.units(15):
            message = f"One paragraph brings in {len(fresh)} names."
            repair = "Bring each in when they do something that matters."
            yield warning("roll-call", message, excerpt(paragraph), repair)
            return


def _found(patterns: Iterable[re.Pattern[str]], case: Case) -> list[tuple[str, int]]:
    common = case.lexicon.not_names if case.lexicon else ()
    matches = (match for each in patterns for match in each.finditer(case.passage.text))
    return [(match[1], match.start(1)) for match in matches if match[1].lower() not in common]


def _established(case: Case) -> list[str]:
    origin, steering = case.standing.origin, case.steering
    return [
        *case.standing.ledger.names(),
        *case.standing.recent,
        *(f"{each.name} {each.text}" for each in origin.lore),
        case.sitting.engine.model_dump_json(),
        steering.premise,
        steering.intent,
        steering.focus,
    ]


def _among(wanted: Iterable[str], texts: Iterable[str]) -> set[str]:
    """Part of a word will do, since a false alarm is worse than a miss."""
    names = list(wanted)
    found = AhoCorasick([fold(each) for each in names]).find_matches_as_indexes(
        "\n".join(texts).casefold(), overlapping=True
    )
    return {names[index] for index, _, _ in found}
