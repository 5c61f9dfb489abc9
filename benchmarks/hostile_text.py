"""Whether any text can crash or hold up directives, expressions, macros or patterns.

usage: python benchmarks/hostile_text.py [growth] [limits] [fuzz]

growth  Awkward texts at two sizes, ten times apart. Linear work takes 10 times as long, and
        quadratic work 100 times. The target is under 25.
limits  A world at each limit and far beyond it, loaded and played for a turn. At the limit nothing
        may be refused, and beyond it a message must name the limit.
fuzz    Hypothesis, with the tests' properties on many more cases.

Times are processor time. Each case runs in a process of its own, with capped memory and time.
"""

import asyncio
import gc
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import yaml

sys.path.insert(0, str(Path(__file__).parent))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import hostile_cases as cases

from support import fuzzing
from taleloom.directives import ReplyParser
from taleloom.runtime.playtest import Script, StepError, play
from taleloom.spec.evaluate import evaluate
from taleloom.spec.expressions import Expression
from taleloom.spec.loading import load_world
from taleloom.spec.macros import expand
from taleloom.spec.patterns import Pattern
from taleloom.spec.problems import FormatError, LoadError
from taleloom.spec.triggers import Trigger
from taleloom.spec.values import BadValueError

SIZE, MOST_GROWTH = 9000, 25
# A shorter time counts as this, since it is mostly noise.
SHORTEST = 0.001
MEMORY, SECONDS = 2**30, 10
FUZZ_CASES = 5000


class CappedError(Exception):
    """The work crashed, or ran out of memory or time."""


def capped(work: Callable[[], Any], seconds: int = SECONDS) -> tuple[Any, float]:
    """Its result and its time. A fresh process also has nothing left in the parsers' caches."""

    def run(sender: Connection) -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        began = time.process_time()
        try:
            sender.send((work(), time.process_time() - began))
        except Exception as error:
            sender.send(" ".join([repr(error)[:200], *getattr(error, "__notes__", ())]))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=run, args=(sender,))
    process.start()
    sender.close()
    try:
        answer = receiver.recv()
    except EOFError:
        answer = f"ended by a signal; it had {seconds} s"
    process.join()
    if isinstance(answer, str):
        raise CappedError(answer)
    return answer


def read_reply(text: str, chunk: int = sys.maxsize) -> None:
    parser = ReplyParser(fuzzing.CAPTURING)
    for at in range(0, len(text), chunk):
        parser.feed(text[at : at + chunk])
    parser.finish()


def work_out(text: str) -> None:
    with suppress(FormatError, BadValueError):
        evaluate(Expression(text).tree, fuzzing.scope())


def read_trigger(text: str) -> None:
    with suppress(FormatError):
        Trigger(text)


def check_and_expand(text: str) -> None:
    fuzzing.checked(entries={"e": text})
    expand(text, fuzzing.scope(), {})


def search(pattern: str, text: str = "") -> None:
    with suppress(FormatError, BadValueError):
        Pattern(pattern).matches(text or "b" * len(pattern))


def growth() -> bool:
    languages: dict[str, tuple[Callable[[str], None], dict[str, cases.Family]]] = {
        "replies, whole": (read_reply, cases.REPLIES),
        "replies, 8 characters at a time": (partial(read_reply, chunk=8), cases.REPLIES),
        "expressions": (work_out, cases.EXPRESSIONS),
        "triggers": (read_trigger, cases.TRIGGERS),
        "macros": (check_and_expand, cases.TEMPLATES),
        "patterns": (search, cases.PATTERNS),
    }
    for bomb in cases.BOMBS:
        languages[f"/{bomb}/"] = partial(search, bomb), {"a long run": cases.Family("", "a", "!")}
    print(f"{f'From {SIZE:,} to {SIZE * 10:,} characters':32} families  slowest  most growth")
    good = True
    for language, (read, families) in languages.items():
        read("[coins: +1]")  # Builds the parser.
        gc.freeze()
        rows = []
        for name, family in families.items():
            try:
                rows.append((*grown(read, family), name))
            except CappedError as error:
                good = missed(f"{language}, {name}: {error}")
        for ratio, seconds, name in rows:
            if ratio > MOST_GROWTH:
                good = missed(f"{language}, {name}: {ratio:.0f}×, {seconds:.2f} s")
        if rows:
            (ratio, _, name), slowest = max(rows), max(row[1] for row in rows)
            print(f"{language:32} {len(rows):8} {slowest * 1000:5.0f} ms {ratio:5.1f}× {name}")
    return good


def grown(read: Callable[[str], None], family: cases.Family) -> tuple[float, float]:
    """The ratio and the longer time, from the best of a few runs at each size."""
    short, long = (
        min(capped(partial(read, family.text(size)))[1] for _ in range(2))
        for size in (SIZE, SIZE * 10)
    )
    return long / max(short, SHORTEST), long


def complaints(limit: cases.Limit, size: int) -> list[str]:
    """All that is refused, or said of a limit, as the world loads and plays a turn."""
    keys = limit.make(size)
    step = {"say": keys.pop("say", "Hello."), "reply": keys.pop("reply", "Dust.")}
    said: list[str] = []

    async def turn(path: Path) -> None:
        package = load_world(path)
        said.extend(each.message for each in package.warnings if each.code.startswith("too-"))
        async for played in play(package, Script.model_validate({"steps": [step]})):
            said.extend(refusal.reason for refusal in played.report.refused)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "world.yaml")
        world = {"format": 1, "name": "Hostile", **keys}
        path.write_text(yaml.dump(world, Dumper=yaml.CSafeDumper, width=2**30, sort_keys=False))
        try:
            asyncio.run(turn(path))
        except LoadError as error:
            said += [each.message for each in error.problems if each.severity == "error"]
        except StepError as error:
            said.append(str(error))
    return said


def limits() -> bool:
    print(f"{f'Within {MEMORY >> 20} MB and {SECONDS} s':32} {'at':>14} {'beyond':>20}")
    good = True
    for name, limit in cases.LIMITS.items():
        try:
            (unwanted, at), (said, beyond) = (
                capped(partial(complaints, limit, size)) for size in (limit.at, limit.beyond)
            )
        except CappedError as error:
            good = missed(f"{name}: {error}")
            continue
        message = next((each for each in said if limit.message in each), None)
        if not limit.message:
            message = None if said else "It ends by itself."
        if unwanted or not message:
            good = missed(f"{name}: at the limit {unwanted[:1]}, and beyond it {said[:1]}")
            continue
        sizes = f"{limit.at:7,} {at:4.1f} s {limit.beyond:13,} {beyond:4.1f} s"
        print(f"{name:32} {sizes}  {message if len(message) < 60 else '…' + message[-58:]}")
    return good


def fuzz() -> bool:
    good = True
    for name in fuzzing.PROPERTIES:
        try:
            count, seconds = capped(partial(fuzzing.fuzz, name, FUZZ_CASES), seconds=300)
            print(f"{name.replace('_', ' '):56} {count:6,} cases {seconds:4.0f} s")
        except CappedError as error:
            good = missed(f"{name}: {error}")
    return good


def missed(what: str) -> bool:
    print(f"MISSED {what}")
    return False


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parts = {"growth": growth, "limits": limits, "fuzz": fuzz}
    results = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(0 if all(results) else 1)
