"""The route for a file that is dropped on the page."""

import asyncio
import re
from dataclasses import replace
from pathlib import PureWindowsPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from ...runtime.events import Failure
from ...runtime.imports import Arrival, import_file, story_from
from ...runtime.report import notes_of
from ...spec.loading.limits import MAX_ARCHIVE_BYTES
from ...spec.problems import LoadError, Problem
from ...spec.saving.names import is_safe
from .protocol.library import Imported, ImportNote, StoryCard
from .spaces import Own, Space
from .uploads import uploaded

_STATUS = {"no-such-world": 404, "too-large": 413, "unwritable": 500}


router = APIRouter()
# One at a time, so that a chat that is dropped twice becomes one story.
_turn = asyncio.Lock()


async def _describe(space: Space, arrival: Arrival) -> Imported:
    world = await asyncio.to_thread(space.shelf.card, space.shelf.id_of(arrival.path))
    story = None
    if arrival.waiting:
        id = await story_from(arrival.waiting, world.id, space.store, space.data_dir)
        row = await asyncio.to_thread(space.store.catalog.summary, id)
        story = StoryCard.model_validate(row, from_attributes=True)
    by_kind = notes_of(arrival.notes)
    notes = [ImportNote(kind=kind, text=text) for kind in by_kind for text in by_kind[kind]]
    return Imported(kind=arrival.kind, world=world, story=story, notes=notes)


@router.post("/api/imports", response_model=Imported)
async def import_upload(
    space: Own, request: Request, name: str = "", into: str = ""
) -> Imported | Response:
    try:
        host = space.shelf.path(into) if into else None
        async with uploaded(request, MAX_ARCHIVE_BYTES, "1 GB", _harmless(name)) as file, _turn:
            arrival = await space.shelf.in_turn(
                import_file, file, space.data_dir, None, host, space.shelf.paths()
            )
            return await _describe(space, arrival)
    except LoadError as error:
        return _failure([p for p in error.problems if p.severity == "error"])


def _harmless(name: str) -> str:
    """As much of the name as any disk can hold: it is all the name that a lorebook may have."""
    path = PureWindowsPath(re.sub(r'[\0-\x1f\x7f<>:"|?*]', " ", name))
    stem = path.stem.strip(" .~").encode(errors="ignore")[:150].decode(errors="ignore").strip()
    ending = path.suffix if re.fullmatch(r"\.[A-Za-z0-9]{1,8}", path.suffix) else ""
    return (stem if is_safe(stem) else "Untitled") + ending


def _failure(problems: list[Problem]) -> JSONResponse:
    """In words alone: a problem's file is a path on the server."""
    placed = (replace(p, message=f"Line {p.line}: " * (p.line > 1) + p.message) for p in problems)
    lines = [f"{problem.message} {problem.hint}".strip() for problem in placed]
    more = [f"There are {len(lines) - 10:,} more."] * (len(lines) > 10)
    failure = Failure(code=problems[0].code, message="\n".join([*lines[:10], *more]))
    return JSONResponse(failure.model_dump(), _STATUS.get(failure.code, 422))
