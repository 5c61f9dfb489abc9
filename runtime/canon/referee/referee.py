"""Putting a turn before the judge that suits the model."""

import time
from collections.abc import Mapping
from dataclasses import replace

from ....directives import Reply
from ....rules import awaited_statements
from ....spec.macros import expand
from ....spec.state import State
from ....spec.world import World
from ...steps import Ruling
from ..proposing import Proposer
from .case import Case
from .hearing import hear
from .matters import matters_in


class Referee:
    def __init__(self, world: World) -> None:
        self._world = world

    def has_work(self, state: State, reply: Reply) -> bool:
        """False when there is nothing to ask, so that no model need be opened."""
        matters = matters_in(self._world, state, {}, reply)
        return bool(reply.text) and bool(any(matters) or awaited_statements(self._world, state))

    async def rule(
        self, proposer: Proposer, state: State, cast: Mapping[str, str], said: str, reply: Reply
    ) -> Ruling:
        """`state` is the one after the player's rules ran. Raises `ModelError`."""
        if not self.has_work(state, reply):
            return Ruling()
        began, world = time.monotonic(), self._world

        def plain(text: str) -> str:
            return expand(text, state.scope("referee"), cast)

        statements = {written: plain(written) for written in awaited_statements(world, state)}
        matters = list(matters_in(world, state, cast, reply))
        case = Case(plain("{{user}}"), said, reply.text, matters, statements)
        ruling = await hear(proposer, case)
        return replace(ruling, seconds=round(time.monotonic() - began, 3))
