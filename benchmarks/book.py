"""Whether a chapter costs more as its book grows.

usage: python benchmarks/book.py [CHAPTERS]

The model is scripted, so the time is the processor's, with every commit to a real database. Each
chapter has 1,500 words, in which the observer finds eight facts and two events. Exits 1 if the
usual chapter takes over `MOST_CALLS` calls, or if the last chapters cost much more than the second
twenty, by which the prompts have filled their budgets.
"""

import asyncio
import json
import random
import re
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.novelist import answer, begin_book, novelist
from support.troupe import within
from taleloom.runtime.models import Progress
from taleloom.runtime.prompt.tokens import count_tokens
from taleloom.runtime.store import Store
from taleloom.studio.books.books import Books
from taleloom.studio.books.running import run_book

FACTS, WINDOW = 8, 20
MOST_CALLS, MOST_PROMPT_GROWTH, MOST_TIME_GROWTH = 10, 1.15, 1.5


def observant(prompt: str) -> str:
    if not (text := within("narration", prompt)):
        return answer(prompt)
    sentences = random.Random(text).sample(re.findall(r"[A-Z][^.]{40,}\.", text), FACTS)
    facts = [{"quote": each, "value": each, "witnesses": ["Mara"]} for each in sentences]
    events = [{"quote": each, "summary": each, "actors": ["Mara"]} for each in sentences[:2]]
    return json.dumps({"facts": facts, "events": events})


async def measure(chapters: int, folder: str) -> bool:
    with closing(Store(Path(folder, "book.db"))) as store:
        books, id = Books(store.works), await begin_book(store.works, length=1500)
        troupe, seconds, largest, since = novelist(observant), [], [], time.process_time()

        def note(progress: Progress) -> None:
            nonlocal since
            if progress.label == "ready":
                seconds.append(time.process_time() - since)
                largest.append(max(count_tokens(p) for ps in troupe.asked.values() for p in ps))
                troupe.asked.clear()
                since = time.process_time()

        await run_book(store.works, id, troupe, progress=note, chapters=chapters)
        line = books.line(id)
        assert len(line) == chapters, books.head(id).draft.blocks
        for start in dict.fromkeys((0, WINDOW, chapters // 2 - WINDOW, chapters - WINDOW)):
            some = slice(start, start + WINDOW)
            calls = [each.spent.calls for each in line[some]]
            print(
                f"Chapters {start + 1}-{start + WINDOW}: {median(seconds[some]) * 1000:.0f} ms, "
                f"{median(calls):.0f} calls ({max(calls)} at most), "
                f"{median(each.spent.tokens for each in line[some]):,.0f} tokens, "
                f"largest prompt {max(largest[some]):,}"
            )
        began, standing = time.process_time(), books.standing(id)
        next(standing.facts("the toll"))
        opening, claims = time.process_time() - began, len(standing.ledger.truth.claims)
        print(f"Opening it, once for a run: {opening * 1000:.0f} ms, with {claims:,} facts")
        early, late = slice(WINDOW, 2 * WINDOW), slice(-WINDOW, None)
        return (
            median(each.spent.calls for each in line) <= MOST_CALLS
            and max(largest[late]) <= MOST_PROMPT_GROWTH * max(largest[early])
            and median(seconds[late]) <= MOST_TIME_GROWTH * median(seconds[early])
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        chapters = max(int(sys.argv[1]), 2 * WINDOW) if sys.argv[1:] else 200
        sys.exit(not asyncio.run(measure(chapters, scratch)))
