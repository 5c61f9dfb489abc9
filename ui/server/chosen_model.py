"""The models that the server uses, and how far the narrator is from being ready."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from ...runtime.events import Failure
from ...runtime.models import Connection, Model, ModelError, ModelSettings, try_model
from ...runtime.models.pool import Keyed, Pool
from ...runtime.models.roles import ROLES, Lineup, ModelRole
from ...runtime.models.settings import Choices
from .protocol.models import ModelProgress, ModelStatus, ModelTrial, StandIn


class _Named(NamedTuple):
    name: str
    keyed: Keyed


class _Wanted(NamedTuple):
    choices: Choices
    roles: dict[ModelRole, _Named]
    fallback: _Named | None


class ChosenModels:
    def __init__(self, settings: ModelSettings, override: Connection | None) -> None:
        self.settings = settings
        # From the command line. It narrates until the user chooses in the browser.
        self.override = override
        self._pool = Pool()
        self._stand_in: StandIn | None = None

    def lineup(self, role: ModelRole) -> Lineup:
        choices, roles, fallback = self._wanted()

        @asynccontextmanager
        async def chosen() -> AsyncIterator[Model]:
            async with self._lease(lambda wanted: wanted.roles.get(role)) as model:
                yield model
            self._stand_in = None

        @asynccontextmanager
        async def stand_in(cause: ModelError) -> AsyncIterator[Model]:
            assert fallback
            told = StandIn(name=fallback.name, instead_of=roles[role].name, cause=Failure.of(cause))
            try:
                async with self._lease(lambda wanted: wanted.fallback) as model:
                    self._stand_in = told
                    yield model
            except ModelError:
                self._stand_in = None
                raise

        helps = fallback and role in roles and fallback.keyed != roles[role].keyed
        return Lineup(chosen, stand_in if helps else None, choices.narration)

    def status(self) -> ModelStatus:
        """Asking starts the narrator loading. A fallback is not opened until it is needed."""
        try:
            narrator = self._wanted().roles.get("narrator")
        except ModelError as error:
            return ModelStatus(state="failed", failure=Failure.of(error))
        progress = self._pool.progress()
        shown = progress and ModelProgress.model_validate(progress, from_attributes=True)
        if narrator is None:
            return ModelStatus(state="unchosen", progress=shown)
        opening = self._pool.start(narrator.keyed)
        outcome = opening.outcome
        failure = Failure.of(outcome) if isinstance(outcome, ModelError) else None
        return ModelStatus(
            state="failed" if failure else "ready" if outcome else "preparing",
            name=narrator.name,
            progress=shown,
            remark=opening.remark,
            failure=failure,
            stand_in=self._stand_in,
        )

    def narrator_chosen(self) -> None:
        """The saved choice holds from now on, and has another try if it failed to open."""
        self.override = self._stand_in = None
        if narrator := self._wanted().roles.get("narrator"):
            self._pool.start(narrator.keyed, retry=True)

    async def test(self, keyed: Keyed) -> ModelTrial:
        async with self._pool.lease(self._pool.start(keyed, retry=True)) as model:
            trial = await try_model(model)
            return ModelTrial(
                text=trial.text,
                seconds=trial.seconds,
                context=await model.context_size(),
                remarks=list(trial.remarks),
            )

    def refresh(self) -> None:
        """Lets go of models that the settings no longer name."""
        with suppress(ModelError):
            self._wanted()

    async def close(self) -> None:
        await self._pool.close()

    def _wanted(self) -> _Wanted:
        choices = self.settings.read()

        def named(name: str, connection: Connection) -> _Named:
            return _Named(name, Keyed(connection, self.settings.key_for(connection)))

        roles: dict[ModelRole, _Named] = {}
        for role in ROLES:
            if self.override and (role == "narrator" or role not in choices.roles):
                roles[role] = named(self.override.model, self.override)
            elif name := choices.name_for(role):
                roles[role] = named(name, choices.connections[name])
        name = choices.fallback
        fallback = named(name, choices.connections[name]) if name else None
        self._pool.keep({each.keyed for each in (*roles.values(), fallback) if each})
        return _Wanted(choices, roles, fallback)

    @asynccontextmanager
    async def _lease(self, pick: Callable[[_Wanted], _Named | None]) -> AsyncIterator[Model]:
        """A reply that waits for a download goes to another model, if one is chosen meanwhile."""
        while named := pick(self._wanted()):
            opening = self._pool.start(named.keyed, retry=True)
            await opening.settled()
            if self._pool.holds(opening):
                async with self._pool.lease(opening) as model:
                    yield model
                return
        raise ModelError("no-model", "No model has been chosen yet.", "Choose one to go on.")
