"""Putting an agent to work on its model."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from ...runtime.canon.proposing import Proposer, proposer
from ...runtime.models.model import ModelError
from ...runtime.models.roles import Lineup, ModelSource
from ...runtime.steps import Usage
from .agent import Agent

Hire = Callable[[Agent], AbstractAsyncContextManager[Proposer]]


class Crew:
    def __init__(self, models: ModelSource, spend: Callable[[Usage], None]) -> None:
        self._models = models
        self._spend = spend
        # For the user: each agent that did not get the connection that it names, once.
        self.notes: list[str] = []

    def hire(self, agent: Agent) -> AbstractAsyncContextManager[Proposer]:
        return proposer(self.lineup(agent), self._spend)

    def lineup(self, agent: Agent) -> Lineup:
        usual = self._models(agent.model_role)
        if not agent.model:
            return usual
        why = f"No connection is called {agent.model!r}."
        try:
            if usual.on:
                return usual.on(agent.model)
        except ModelError as error:
            why = f"{error.message} {error.hint}"
        note = f"The agent {agent.name} uses the {agent.model_role}'s model. {why}"
        self.notes += [note] * (note not in self.notes)
        return usual
