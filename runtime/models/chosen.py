"""The models that an interface uses, and how far the narrator is from being ready."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from ..events import Failure
from .aids import Aids
from .automatic import Plan
from .connection import Connection
from .encoders.downloads import download_progress
from .model import Model, ModelError
from .opening import try_image_model, try_model
from .pool import Keyed, Pool
from .roles import Lineup, ModelRole
from .settings import Choices, ModelSettings
from .status import ModelProgress, ModelStatus, ModelTrial, StandIn


class _Named(NamedTuple):
    name: str
    keyed: Keyed


class _Wanted(NamedTuple):
    choices: Choices
    roles: dict[ModelRole, _Named]
    fallback: _Named | None
    by_name: dict[str, _Named]
    plan: Plan
    aids: Aids


class ChosenModels:
    def __init__(self, settings: ModelSettings, override: Connection | None) -> None:
        self.settings = settings
        # From the command line. It narrates until the user chooses in the browser.
        self.override = override
        self._pool = Pool()
        self._stand_in: StandIn | None = None
        # Connections that were asked for by name. They stay open between calls, as a role's does.
        self._asked: set[str] = set()
        self._known: tuple[object, _Wanted] | None = None

    def lineup(self, role: ModelRole, connection: str = "") -> Lineup:
        """With `connection`, that saved one does the job. Raises `ModelError` if it cannot."""
        if connection:
            self.settings.read().require_for(role, connection)
            self._asked.add(connection)
        choices, roles, fallback, by_name, plan, aids = self._wanted()
        own = by_name.get(connection) or roles.get(role)

        def tell(stand_in: StandIn | None) -> None:
            if role == "narrator":
                self._stand_in = stand_in

        @asynccontextmanager
        async def chosen() -> AsyncIterator[Model]:
            def pick(wanted: _Wanted) -> _Named | None:
                # The choice may change while a model loads, and with it what may be spent.
                now = wanted.by_name.get(connection) or wanted.roles.get(role)
                return now if now == own or self._may_use(role, now, wanted) else None

            async with self._lease(pick) as model:
                yield model
            tell(None)

        @asynccontextmanager
        async def stand_in(cause: ModelError) -> AsyncIterator[Model]:
            assert own and fallback

            def pick(wanted: _Wanted) -> _Named | None:
                return wanted.fallback if self._may_use(role, wanted.fallback, wanted) else None

            try:
                async with self._lease(pick) as model:
                    tell(StandIn(name=fallback.name, instead_of=own.name, cause=Failure.of(cause)))
                    yield model
            except ModelError:
                tell(None)
                raise

        helps = own and fallback and fallback.keyed != own.keyed
        helps = helps and fallback and plan.may_use(role, fallback.keyed.connection)
        return Lineup(
            chosen,
            stand_in if helps else None,
            choices.narration,
            aids,
            local=bool(own and own.keyed.connection.local),
            embedded=bool(own and not own.keyed.connection.address),
            paid=bool(own and own.keyed.connection.paid),
            reach=(lambda: own.keyed) if own and role == "illustrator" else None,
            on=lambda name: self.lineup(role, name),
        )

    def status(self) -> ModelStatus:
        """Asking starts the narrator loading. A fallback is not opened until it is needed."""
        try:
            narrator = self._wanted().roles.get("narrator")
        except ModelError as error:
            return ModelStatus(state="failed", failure=Failure.of(error))
        progress = self._pool.progress() or download_progress()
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
        if keyed.connection.images:
            trial = await try_image_model(*keyed)
            return ModelTrial(
                text=trial.text, seconds=trial.seconds, context=None, remarks=list(trial.remarks)
            )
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

    def _may_use(self, role: ModelRole, named: _Named | None, wanted: _Wanted) -> bool:
        return bool(named and wanted.plan.may_use(role, named.keyed.connection))

    def _wanted(self) -> _Wanted:
        """A turn asks several times, so the files are read again only once they have changed."""
        grounds = self.settings.stamp(), self.override, frozenset(self._asked)
        if self._known is None or self._known[0] != grounds:
            self._known = grounds, self._read()
        return self._known[1]

    def _read(self) -> _Wanted:
        choices = self.settings.read()

        def named(name: str, connection: Connection) -> _Named:
            return _Named(name, Keyed(connection, self.settings.key_for(connection)))

        cast = choices.cast(self.override)
        roles: dict[ModelRole, _Named] = {role: named(*each) for role, each in cast.items()}
        name = choices.fallback
        fallback = named(name, choices.connections[name]) if name else None
        by_name = {n: named(n, each) for n, each in choices.connections.items() if n in self._asked}
        used = *roles.values(), *by_name.values(), fallback
        self._pool.keep({each.keyed for each in used if each})
        plan = Plan(choices, self.override)
        return _Wanted(choices, roles, fallback, by_name, plan, plan.aids())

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
