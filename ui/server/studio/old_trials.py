"""Erasing the stories that tried out a draft."""

import asyncio
import time
from contextlib import suppress

from ....runtime.errors import NoSuchStoryError
from ....runtime.store.catalog import TRIAL
from .workshop import Workshop

_KEPT_SECONDS = 7 * 24 * 60 * 60


async def erase_trials(shop: Workshop, world: str, *, kept: int) -> None:
    """All but this world's latest, and those of any world that have lain too long."""
    trials = await asyncio.to_thread(shop.store.catalog.trials)
    surplus = [each for each in trials if each.world == TRIAL + world][kept:]
    for trial in trials:
        if trial in surplus or trial.played_at < time.time() - _KEPT_SECONDS:
            with suppress(NoSuchStoryError):
                await shop.stories.delete(shop, trial.id)
                await asyncio.to_thread(shop.store.catalog.purge, trial.id)
