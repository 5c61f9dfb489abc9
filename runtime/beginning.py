"""Making a new story: from a greeting, or from a chat that was played elsewhere."""

from dataclasses import replace

from ..spec.package import Package
from ..spec.values import Value
from .chats import steps_of, world_for
from .engine import Engine
from .steps import Persona, Setup
from .store import Saved, Store, Whole


def begin_story(
    store: Store, package: Package, setup: Setup, source: str, greeting: int
) -> tuple[Saved, Engine]:
    setup = replace(setup, start=_kept(store, package, source) | setup.start)
    if chat := package.chat:
        package = replace(package, world=world_for(package.world, chat))
        persona = Persona(setup.persona.name or chat.player, setup.persona.description)
        setup = replace(setup, persona=persona, from_chat=True)
        if chat.note:
            setup = replace(setup, note=chat.note, note_depth=chat.note_depth)
        engine = Engine(package.world, setup)
        line, tree = steps_of(engine, chat)
    else:
        engine = Engine(package.world, setup)
        line = engine.greet(greeting)
        tree = line.since(0)
    return store.create(Whole(package, source, engine.setup, line, tree)), engine


def _kept(store: Store, package: Package, source: str) -> dict[str, Value]:
    """The variables with `keep: player`, as the player's last story of this world left them."""
    ids = [id for id, variable in package.world.variables.items() if variable.keep == "player"]
    last = store.last_state(source) if ids and source else None
    return {id: last.variables[id] for id in ids if id in last.variables} if last else {}
