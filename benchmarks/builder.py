"""Builds 500 concepts with a scripted model of fixed latency: once as usual, once a call at a time.

usage: python benchmarks/builder.py [SECONDS_A_CALL]

It measures the builder, and no real model. It exits 1 if a target is missed.
"""

import asyncio
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import fmean
from time import monotonic, process_time

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import inventor
from taleloom.runtime.models.roles import only
from taleloom.runtime.prompt.tokens import count_tokens
from taleloom.runtime.store import Store
from taleloom.studio.builder import Builds, Order, run_build
from taleloom.studio.builder.records import Committed, Planned

CONCEPTS, MOST_CONTEXT, LEAST_SPEEDUP = 500, 0.1, 4


def sometimes_faulty(prompt: str) -> dict[str, object]:
    """One task in ten breaks the style guide at first, so that revision is measured too."""
    concept = inventor.concept(prompt)
    if "5 of" in inventor.goal_of(prompt) and "not accepted" not in prompt:
        concept["definition"] += f" It has a {inventor.BANNED}."
    return concept


def build(store: Store, latency: float, parallel: int | None) -> tuple[str, list[str], float]:
    """Its id, the prompts that asked for a concept, and the seconds that it took."""
    model = inventor.Inventor(latency, concept=sometimes_faulty)
    id = Builds(store.works).create(Order(premise="a drowned city", concepts=CONCEPTS))
    began, worked = monotonic(), process_time()
    asyncio.run(run_build(store.works, id, only(model), parallel=parallel))
    seconds = monotonic() - began
    print(
        f"{model.most_at_once} at once: {len(model.prompts):,} calls in {seconds:.1f} s,"
        f" {process_time() - worked:.1f} s of it on the processor",
        flush=True,
    )
    return id, model.asked("concept"), seconds


def dependencies_held(store: Store, id: str, prompts: list[str]) -> tuple[int, int]:
    """How many of the definitions that the prompts should hold they do hold, and of how many."""
    tasks = {task.goal: task for task in store.works.records(id, Planned)[0].tasks}
    batches = store.works.records(id, Committed)
    written = {each.task: each.concept for batch in batches for each in batch.outcomes}
    held = [
        bool((concept := written[need]) and concept.definition in prompt)
        for prompt in prompts
        for need in tasks[inventor.goal_of(prompt)].needs
    ]
    return sum(held), len(held)


def main(latency: str = "0.1") -> None:
    print(f"A scripted model that answers every call in {latency} s.")
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder, "bench.db"))) as store:
        id, prompts, seconds = build(store, float(latency), None)
        report = Builds(store.works).report(id)
        held, needed = dependencies_held(store, id, prompts)
        speedup = build(store, float(latency), 1)[2] / seconds
    # Whole prompts, with the agent's instructions on both sides.
    sent = fmean(map(count_tokens, prompts))
    everything = sent - report.context_tokens + report.everything_tokens
    results = {
        f"{report.kept} concepts kept, of {report.accepted} accepted": report.kept == CONCEPTS,
        f"A prompt has {sent:,.0f} tokens; with every concept known by then, {everything:,.0f}:"
        f" {sent / everything:.1%}": sent / everything <= MOST_CONTEXT,
        f"{held:,} of {needed:,} dependencies are in their prompts": held == needed >= CONCEPTS,
        f"{speedup:.1f} times the speed of one call at a time": speedup >= LEAST_SPEEDUP,
    }
    for result, met in results.items():
        print("ok    " if met else "MISSED", result)
    print(f"{report.prompt_tokens:,} tokens read, and {report.reply_tokens:,} written.")
    sys.exit(not all(results.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
