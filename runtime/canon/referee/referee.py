"""Putting a turn before the judge that suits the model."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from ....directives import Reply
from ....rules import awaited_statements
from ....spec.macros import expand
from ....spec.state import State
from ....spec.world import World
from ...models.model import ModelError
from ...steps import Ruling
from ..proposing import Proposer
from .case import Case
from .english import is_english
from .hearing import hear
from .matters import matters_in
from .quizzing import quiz

if TYPE_CHECKING:
    from .reader import Encoders

# A download that failed is not tried again on every turn.
_SECONDS_TO_RETRY = 600


class Referee:
    def __init__(self, world: World, remark: Callable[[str], None] = lambda _: None) -> None:
        """`remark` is given what the user should hear of."""
        self._world = world
        self._remark = remark
        self._retry_at = 0.0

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
        world = self._world

        def plain(text: str) -> str:
            return expand(text, state.scope("referee"), cast)

        statements = {written: plain(written) for written in awaited_statements(world, state)}
        matters = list(matters_in(world, state, cast, reply))
        case = Case(plain("{{user}}"), said, reply.text, matters, statements)
        encoders = await self._encoders() if proposer.small and self._in_english(case) else None
        began = time.monotonic()
        if encoders:
            ruling = await _infer(encoders, case)
        else:
            ruling = await (quiz if proposer.small else hear)(proposer, case)
        return replace(ruling, seconds=max(round(time.monotonic() - began, 3), 0.001))

    def _in_english(self, case: Case) -> bool:
        language = self._world.language.lower()
        return (not language or language.startswith("en")) and is_english(case.text)

    async def _encoders(self) -> "Encoders | None":
        if time.monotonic() < self._retry_at:
            return None
        from .reader import Encoders

        if megabytes := Encoders.megabytes_to_fetch():
            self._remark(f"The referee is downloading its models, once: {megabytes} MB.")
        try:
            return await asyncio.to_thread(Encoders.open)
        except ModelError as error:
            self._remark(f"{error.message} Until that is put right, the referee will miss more.")
            self._retry_at = time.monotonic() + _SECONDS_TO_RETRY
            return None


async def _infer(encoders: "Encoders", case: Case) -> Ruling:
    from .inferring import infer

    stop = threading.Event()
    try:
        return await asyncio.to_thread(infer, encoders, case, stop)
    finally:
        # A thread cannot be cancelled, and this one would keep the cores from the narrator.
        stop.set()
