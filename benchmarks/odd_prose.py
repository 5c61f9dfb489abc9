"""Whether long, odd text takes the canon and the studio worse than linear time.

usage: python benchmarks/odd_prose.py

Each reader is given each piece of `ODD`, repeated to two lengths. The table has the piece that took
it longest, in the processor's time. Exits 1 if, for any piece, ten times the length takes over
`MOST_RATIO` times as long, and long enough to tell.
"""

import gc
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from taleloom.runtime.canon.ledger import Assertion, Delta, Ledger, Mention, Source
from taleloom.runtime.canon.observer.chapters import scene_of
from taleloom.runtime.canon.observer.narrow import read_closely
from taleloom.runtime.canon.observer.scene import Scene
from taleloom.runtime.canon.observer.verifying import verify
from taleloom.runtime.canon.proposing import UnfitError, read_json
from taleloom.runtime.canon.quotes import located
from taleloom.runtime.canon.referee import english
from taleloom.runtime.canon.referee.amounts import named_amount
from taleloom.runtime.canon.suggesting import sifted
from taleloom.runtime.canon.summaries.writing import judged
from taleloom.runtime.canon.terms import terms_of
from taleloom.studio.assistant.steps.reading import clauses, quoted
from taleloom.studio.books.callings import people_in, person_meant
from taleloom.studio.books.reviewing.net import caught
from taleloom.studio.books.writing.cleaning import cleaned
from taleloom.studio.worldmaking import plain

LENGTHS, MOST_RATIO, LEAST_SECONDS = (2_000, 20_000), 30, 0.05
ODD = (
    *' \n.a1*"“(<{語',
    *("a ", "Aa ", "1 ", ". ", "A. ", '." A', "a, ", "A.\n", "got ", "if ", "a… ", "A dream. "),
    *("Tomas would walk, and Tomas walks, ", '"Hush," said Mara. ', "Here is chapter ", "好的章"),
)
LEDGER = Ledger()
LEDGER.apply(
    Delta(
        entities=(Mention(name="Mara Voss", kind="person"), Mention(name="Tomas", kind="person")),
        claims=(
            Assertion(subject="Tomas", relation="status", value="dead"),
            Assertion(subject="Sword", relation="status", value="lost"),
            Assertion(value="Hush, the bell sank.", secret="bell", known_by=("Tomas",)),
        ),
    ),
    "origin",
    Source("", 0),
)


def scene(text: str) -> Scene:
    return scene_of(LEDGER, f"Tomas and the Sword. {text}", "Mara Voss", 1)


def refereed(text: str) -> None:
    told = [english.without_speech(each) for each in english.sentences(text)]
    named_amount(told, "coins", bare=True)
    english.as_told(text)


def observed(text: str) -> None:
    facts = [{"quote": quote, "value": "It is so."} for quote in (text, f"{text[-60:]} … nowhere")]
    verify(scene(text), {"facts": facts}, [], "")


READERS: dict[str, Callable[[str], object]] = {
    "An answer's JSON": lambda text: read_json(f'{{"a": {text}'),
    "A quote": lambda text: located(f"{text[:40]} … not in it", text),
    "Search terms": terms_of,
    "A summary": lambda text: judged(text, text, 200),
    "Suggestions": lambda text: sifted([text, *text.split(",")]),
    "The referee": refereed,
    "The observer": observed,
    "The small observer": lambda text: read_closely(scene(text), lambda *_: 0),
    "A chapter's wrapping": lambda text: cleaned(text, "Title"),
    "A chapter's faults": lambda text: [*caught(scene(text), Delta())],
    "A chapter's names": lambda text: (person_meant(LEDGER, text), *people_in(LEDGER, (), text)),
    "A world's text": lambda text: plain.shortened(plain.prose(text), 900),
    "A request": lambda text: (clauses(text), quoted(text)),
}


def seconds(read: Callable[[str], object], piece: str, length: int) -> float:
    text = f"x{piece * (length // len(piece))}x."
    began = time.process_time()
    with suppress(UnfitError):
        read(text)
    return time.process_time() - began


if __name__ == "__main__":
    gc.disable()
    print(f"{'characters':22}{LENGTHS[0]:>11,}{LENGTHS[1]:>11,}")
    held = True
    for name, read in READERS.items():
        seconds(read, "a ", 10)
        timed = {piece: [seconds(read, piece, length) for length in LENGTHS] for piece in ODD}
        missed = [p for p, (a, b) in timed.items() if b > max(MOST_RATIO * a, LEAST_SECONDS)]
        worst = max(timed, key=lambda piece: timed[piece][1])
        times = "".join(f"{each * 1000:8.1f} ms" for each in timed[worst])
        print(f"{name:22}{times}  {worst!r}{f'  MISSED on {missed}' if missed else ''}")
        held &= not missed
    sys.exit(not held)
