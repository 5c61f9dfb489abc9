"""A step is pure, so it is traced by playing it again with a log. Play pays nothing for it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from os.path import commonprefix

from ...rules import Log
from ...spec.keywords import fold
from ...spec.state import State
from ...spec.world import World
from ..asking import refused
from ..canon.annotations import Pin, Summary
from ..cast import cast_of
from ..engine import Engine
from ..errors import RefusedError
from ..line import Line
from ..models.model import ContextFullError
from ..prompt import Moment, Prompt, PromptBuilder
from ..prompt.tokens import count_tokens
from ..steps import Setup, Step
from ..store import Store
from .directives import directive_traces
from .entries import entry_traces
from .model import PromptTrace, SectionTrace, Trace
from .rules import rule_traces

MOST_LISTED = 300


def trace(store: Store, story: str, step: str, find: str = "") -> Trace:
    """It blocks. With `find`, only the entries and rules whose id or name holds it are listed."""
    if (line := store.line_to(story, step)) is None:
        raise refused("Tracing", "this story has no such step")
    head, log = line.head, Log()
    world, setup = store.played_with(step), store.setup(story)
    engine = Engine(world, replace(setup, version=line.state.version), log)
    noted = _noted(store, story)
    prompt, state = prompt_again(world, setup, line, noted)
    again = _play_again(engine, line)
    recorded = head.narration.prompted.checksum if head.narration else 0
    exact = (again.changes, again.fired) == (head.changes, head.fired)
    exact &= recorded == (prompt.prompted.checksum if prompt else 0)

    def wanted(id: str, name: str) -> bool:
        return fold(find.strip()) in fold(f"{id}\n{name}")

    ids = [id for id, entry in world.entries.items() if wanted(id, entry.name)]
    entries = entry_traces(world, ids, prompt, state, MOST_LISTED) if prompt else []
    rules = [rule for rule in rule_traces(world, log, again) if wanted(rule.id, rule.name)]
    of_directives = [refusal for done in log.effects + log.rulings for refusal in done.refused]
    return Trace(
        step=head.id,
        kind=head.kind,
        turn=line.state.turn,
        said=head.label or head.said,
        raw="\n".join(head.narration.parts) if head.narration else "",
        exact=exact,
        prompt=prompt and _prompt_trace(prompt, _prompt_before(store, setup, line, noted), head),
        entries=entries,
        directives=directive_traces(world, log),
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


def prompt_again(
    world: World, setup: Setup, line: Line, noted: Mapping[str, str]
) -> tuple[Prompt | None, State]:
    """The prompt of the line's head, if it had one, and the state from which it was built.

    `noted` has the texts of the story's summaries and pins.
    """
    head, before = line.head, line.earlier
    was = head.narration and head.narration.prompted
    if not (before and was and was.window):
        return None, line.state
    engine = Engine(world, replace(setup, version=line.state.version))
    engine.cast = cast_of(world, setup.persona, lambda: datetime.fromtimestamp(was.at or 0))
    turn = engine.start_turn(before, head.inputs)
    moment = Moment(before, turn, head.said, "", was.move, was.at, was.wishes, was.revised)
    moment = moment._replace(party=was.party)
    if was.remembered:
        moment = moment._replace(memory=was.remembered.with_texts(noted))
    try:
        prompt = PromptBuilder(engine).build(moment, was.window.room, was.model, was.directives)
    except ContextFullError:
        return None, turn.state
    return prompt, turn.state


def _noted(store: Store, story: str) -> dict[str, str]:
    annotations = store.annotations.of(story)
    return {each.id: each.body.text for each in annotations if isinstance(each.body, Summary | Pin)}


def _prompt_before(
    store: Store, setup: Setup, line: Line, noted: Mapping[str, str]
) -> Prompt | None:
    assert line.earlier
    reply = line.earlier.latest_reply()
    return prompt_again(store.played_with(reply.head.id), setup, reply, noted)[0]


def _prompt_trace(prompt: Prompt, before: Prompt | None, step: Step) -> PromptTrace:
    pieces, earlier = _laid_out(prompt), _laid_out(before) if before else []
    left = len(commonprefix(["".join(pieces), "".join(earlier)]))
    sections = []
    for section, piece in zip(prompt.sections, pieces, strict=True):
        kind, role, text, entries = section
        reused = min(max(left - (len(piece) - len(text)), 0), len(text))
        counts = {"tokens": count_tokens(text), "reused": reused}
        sections.append(SectionTrace(kind=kind, role=role, text=text, entries=[*entries], **counts))
        left -= len(piece)
    assert prompt.prompted.window and step.narration
    return PromptTrace(
        model=prompt.prompted.model,
        sections=sections,
        tokens=prompt.tokens,
        room=prompt.prompted.window.room,
        reused_tokens=sum(count_tokens(s.text[: s.reused]) for s in sections if s.reused),
        usage=step.narration.usage,
    )


def _laid_out(prompt: Prompt) -> list[str]:
    """Each section after what parts it from the one before, as a chat template would have it."""
    pieces, role = [], None
    for section in prompt.sections:
        pieces.append(("\n\n" if section.role == role else f"\0{section.role}\0") + section.text)
        role = section.role
    return pieces
