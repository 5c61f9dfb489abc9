"""The narrator that the server uses, and how far it is from being ready."""

import asyncio
from pathlib import Path

from ...runtime.events import Failure
from ...runtime.models import (
    PRESETS,
    Connection,
    Model,
    ModelError,
    ModelSettings,
    Progress,
    list_models,
    open_model,
    try_model,
)
from ...runtime.models.settings import tidy_key
from .protocol.models import ModelChoice, ModelProgress, ModelStatus, PresetCard


class ChosenModel:
    def __init__(self, data_dir: Path, override: Connection | None) -> None:
        self._settings = ModelSettings(data_dir)
        # From the command line. It holds until the user chooses in the browser.
        self._override = override
        self._opened_for: tuple[Connection, str | None] | None = None
        self._opening: asyncio.Task[Model | ModelError] | None = None
        self._progress: Progress | None = None
        self._remark = ""
        self._closing: set[asyncio.Task[None]] = set()

    async def get(self) -> Model:
        """The model, once it is ready. One that failed to open is tried again."""
        if isinstance(self._outcome(), ModelError):
            self._put_away()
        while True:
            if (opening := self._prepare()) is None:
                raise ModelError(
                    "no-model", "No model has been chosen yet.", "Choose one to go on."
                )
            # Unlike awaiting it, this leaves a download running when the player stops the reply.
            await asyncio.wait([opening])
            if opening is self._opening:
                if isinstance(model := opening.result(), ModelError):
                    raise model
                return model

    def status(self) -> ModelStatus:
        try:
            self._prepare()
            presets, outcome = self._presets(), self._outcome()
        except ModelError as error:
            presets, outcome = [], error
        connection = self._opened_for[0] if self._opened_for else None
        failure = Failure.of(outcome) if isinstance(outcome, ModelError) else None
        model = None if isinstance(outcome, ModelError) else outcome
        waiting = "preparing" if connection else "unchosen"
        progress = self._progress if outcome is None else None
        return ModelStatus(
            state="failed" if failure else "ready" if model else waiting,
            name=model.name if model else connection.model if connection else "",
            preset=connection.preset if connection else None,
            base_url=connection.address if connection else None,
            embedded=bool(connection and not connection.address),
            progress=progress and ModelProgress.model_validate(progress, from_attributes=True),
            remark=self._remark,
            failure=failure,
            presets=presets,
        )

    async def choose(self, choice: ModelChoice) -> None:
        connection, key = self._read(choice)
        if connection.address:
            model = await open_model(connection, key)
            try:
                await try_model(model)
            finally:
                await model.close()
        self._settings.choose(connection, choice.key or None)
        self._override = None
        if isinstance(self._outcome(), ModelError):
            self._put_away()

    async def names(self, choice: ModelChoice) -> list[str]:
        return await list_models(*self._read(choice))

    async def close(self) -> None:
        self._put_away()
        await asyncio.gather(*self._closing)

    def _read(self, choice: ModelChoice) -> tuple[Connection, str | None]:
        connection = Connection.checked(**choice.model_dump(exclude={"key"}))
        return connection, tidy_key(choice.key) or self._settings.key_for(connection)

    def _presets(self) -> list[PresetCard]:
        return [
            PresetCard(
                id=id,
                label=preset.label,
                base_url=preset.base_url or "",
                needs_key=preset.needs_key,
                has_key=bool(
                    preset.base_url and self._settings.key_for(Connection(model="", preset=id))
                ),
            )
            for id, preset in PRESETS.items()
        ]

    def _outcome(self) -> Model | ModelError | None:
        return self._opening.result() if self._opening and self._opening.done() else None

    def _prepare(self) -> asyncio.Task[Model | ModelError] | None:
        """Start opening what the settings name now, unless that is under way."""
        connection = self._override or self._settings.connection()
        wanted = (connection, self._settings.key_for(connection)) if connection else None
        if wanted != self._opened_for:
            self._put_away()
            self._opened_for = wanted
            self._opening = asyncio.create_task(self._open(*wanted)) if wanted else None
        return self._opening

    async def _open(self, connection: Connection, key: str | None) -> Model | ModelError:
        try:
            return await open_model(connection, key, self._note)
        except ModelError as error:
            return error

    def _note(self, progress: Progress) -> None:
        if progress.lasting:
            self._remark = progress.label
        else:
            self._progress = progress

    def _put_away(self) -> None:
        async def close(opening: asyncio.Task[Model | ModelError]) -> None:
            opening.cancel()
            await asyncio.wait([opening])
            if not opening.cancelled() and not isinstance(model := opening.result(), ModelError):
                await model.close()

        if self._opening:
            task = asyncio.create_task(close(self._opening))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)
        self._opening = self._opened_for = self._progress = None
        self._remark = ""
