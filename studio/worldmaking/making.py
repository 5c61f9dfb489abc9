"""Asking a model for what it can add, and making do without."""

import asyncio
from dataclasses import dataclass

from ...runtime.canon.proposing import Proposer
from ...runtime.models.model import ModelError
from .asking import ask_greeting, ask_stakes, stock_greeting
from .setting import Atlas, Setting
from .stakes import stock_stakes
from .writing import world_files


@dataclass(frozen=True, slots=True)
class Made:
    # By their paths in the world's folder.
    files: dict[str, str]
    # What was left out or done another way, for the creator.
    notes: tuple[str, ...]


async def make_world(proposer: Proposer | None, setting: Setting) -> Made:
    """With no proposer, or where it fails, code makes the stakes and the greeting."""
    atlas = await asyncio.to_thread(Atlas, setting)
    notes, stakes, greeting = list(atlas.notes), stock_stakes(atlas), ""
    if proposer:
        try:
            stakes = await ask_stakes(proposer, atlas)
        except ModelError as error:
            notes.append(f"The goal and the variables are stock ones. {error}")
        try:
            greeting = await ask_greeting(proposer, atlas, stakes)
        except ModelError as error:
            notes.append(f"The greeting is a stock one. {error}")
    greeting = greeting or stock_greeting(atlas, stakes)
    return Made(await asyncio.to_thread(world_files, atlas, stakes, greeting), tuple(notes))
