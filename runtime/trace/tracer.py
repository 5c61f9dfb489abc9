"""A step is pure, so it is traced by playing it again with a log. Play pays nothing for it."""

from dataclasses import replace

from ...rules import Log
from ...spec.keywords import fold
from ..asking import refused
from ..canon.annotations import Pin, Summary
from ..engine import Engine
from ..errors import RefusedError
from ..line import Line
from ..steps import Step
from ..store import Store
from .directives import directive_traces
from .entries import entry_traces
from .model import Trace
from .prompts import Prompts, prompt_trace
from .rules import rule_traces

MOST_LISTED = 300


def trace(store: Store, story: str, step: str, find: str = "") -> Trace:
    """It blocks. With `find`, only the entries and rules whose id or name holds it are listed."""
    if (line := store.line_to(story, step)) is None:
        raise refused("Tracing", "this story has no such step")
    head, log = line.head, Log()
    world, setup = store.played_with(step), store.setup(story)
    engine = Engine(world, replace(setup, version=line.state.version), log)
    again = _play_again(engine, line)

    def wanted(id: str, name: str) -> bool:
        return fold(find.strip()) in fold(f"{id}\n{name}")

    # The log is read first, since building prompts with the same engine adds to it.
    directives = directive_traces(world, log)
    rules = [rule for rule in rule_traces(world, log, again) if wanted(rule.id, rule.name)]
    of_directives = [refusal for done in log.effects + log.rulings for refusal in done.refused]

    noted, before = _noted(store, story), None
    prompts = Prompts(engine, noted)
    prompt, state = prompts.again(setup, line)
    if prompt and line.earlier:
        reply = line.earlier.latest_reply()
        if (older := store.played_with(reply.head.id)) is not world:
            prompts = Prompts(Engine(older, setup), noted)
        before = prompts.again(setup, reply)[0]
    ids = [id for id, entry in world.entries.items() if wanted(id, entry.name)]
    entries = entry_traces(world, ids, prompt, state, MOST_LISTED) if prompt else []

    recorded = head.narration.prompted.checksum if head.narration else 0
    exact = (again.changes, again.fired) == (head.changes, head.fired)
    exact &= recorded == (prompt.prompted.checksum if prompt else 0)
    return Trace(
        step=head.id,
        kind=head.kind,
        turn=line.state.turn,
        said=head.label or head.said,
        raw="\n".join(head.narration.parts) if head.narration else "",
        exact=exact,
        prompt=prompt and prompt_trace(prompt, before, head),
        entries=entries,
        directives=directives,
        rules=rules[:MOST_LISTED],
        more_entries=len(ids) - len(entries) if prompt else 0,
        more_rules=max(len(rules) - MOST_LISTED, 0),
        refused=[refusal for refusal in head.refused if refusal not in of_directives],
    )


def _play_again(engine: Engine, line: Line) -> Step:
    head, before = line.head, line.earlier
    if before is None:
        index = min(line.state.greeting, len(engine.greetings) - 1)
        raw = head.narration.parts[0] if head.narration else ""
        return engine.greet(index, (), None if raw == engine.greetings[index].text else raw).head
    if head.narration:
        return engine.finish_turn(before, head.inputs, head.narration).head
    try:
        again = engine.take(before, head.inputs[0])
    except RefusedError:
        return head
    return head if again is before else again.head


def _noted(store: Store, story: str) -> dict[str, str]:
    annotations = store.annotations.of(story)
    return {each.id: each.body.text for each in annotations if isinstance(each.body, Summary | Pin)}
