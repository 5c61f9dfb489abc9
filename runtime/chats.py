"""A conversation that was played elsewhere, as the start of a story."""

from dataclasses import replace

from ..spec.chat import Chat, Exchange
from ..spec.effects import Stage
from ..spec.state import ENGINE, Change
from ..spec.world import Greeting, World
from .engine import Engine
from .line import Line
from .steps import SNAPSHOT_EVERY, Greet, Narration, Say, Step, new_id


def world_for(world: World, chat: Chat) -> World:
    opening, _ = _parted(chat)
    greetings = tuple(Greeting(text=text) for text in opening.replies)
    # A copy would bring along what the world has cached.
    return World.model_validate(world.dump() | {"greetings": greetings})


def steps_of(engine: Engine, chat: Chat) -> tuple[Line, list[Step]]:
    """The line along the chosen swipes, and every step, parents first. No text is interpreted."""
    opening, later = _parted(chat)
    line = _greeting(engine, opening, chat)
    steps = [line.head]
    for exchange in later:
        variants = _variants(line, exchange)
        steps += variants
        line = Line(variants[_chosen(exchange)], line)
    return line, steps


def _parted(chat: Chat) -> tuple[Exchange, tuple[Exchange, ...]]:
    if chat.exchanges and not chat.exchanges[0].said:
        return chat.exchanges[0], chat.exchanges[1:]
    return Exchange(), chat.exchanges


def _greeting(engine: Engine, opening: Exchange, chat: Chat) -> Line:
    """The other greetings are the world's now, so they need no steps."""
    index = _chosen(opening)
    text = opening.replies[index] if opening.replies else ""
    # With no words to read, the engine only gives the variables their starting values.
    start = engine.greet(index, edited="")
    changes = (
        Change("messages", (), start.state.messages, int(bool(text)), ENGINE),
        Change("memory", (), start.state.memory, dict(chat.memory), ENGINE),
    )
    step = replace(
        start.head,
        inputs=(Greet(index),),
        narration=Narration((text,)),
        text=text,
        staged=_staged(opening),
        aside=opening.aside,
        changes=start.head.changes + changes,
        snapshot=start.state.after(changes),
    )
    return Line(step, None)


def _variants(line: Line, exchange: Exchange) -> list[Step]:
    state, depth, family = line.state, len(line), new_id()
    inputs = (Say(exchange.said),) if exchange.said else ()
    variants: list[Step] = []
    for text in exchange.replies or ("",):
        messages = state.messages + bool(exchange.said) + bool(text)
        changes = (
            Change("turn", (), state.turn, state.turn + 1, ENGINE),
            Change("messages", (), state.messages, messages, ENGINE),
        )
        step = Step(
            id=new_id() if variants else family,
            parent=line.head.id,
            depth=depth,
            family=family,
            kind="turn",
            inputs=inputs,
            narration=Narration((text,)),
            text=text,
            staged=_staged(exchange),
            aside=exchange.aside,
            changes=changes,
            snapshot=None if depth % SNAPSHOT_EVERY else state.after(changes),
        )
        variants.append(step)
    return variants


def _chosen(exchange: Exchange) -> int:
    return exchange.chosen if 0 <= exchange.chosen < len(exchange.replies) else 0


def _staged(exchange: Exchange) -> tuple[Stage, ...]:
    return (Stage("speaker", exchange.speaker),) if exchange.speaker else ()
