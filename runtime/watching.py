"""Noticing that a world has been saved.

Its files are polled. That sees every editor's way of saving, and works on shared and container
drives, which send no notifications.
"""

import asyncio
import threading
import time
import unicodedata
from collections import Counter
from collections.abc import AsyncGenerator, Hashable, Iterable
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from ..spec.loading import load_world
from ..spec.loading.containers import WORLD_FILES
from ..spec.loading.files import Folder
from ..spec.package import Package
from ..spec.problems import LoadError

_PAUSE = 0.2
# A world of many files is looked at less often, so that watching takes a small share of the time.
_REST = 20

_Stamp = tuple[Path, int, int, int] | None
_Stamps = tuple[list[_Stamp], list[_Stamp]]

_polls: dict[Hashable, asyncio.Task[_Stamps]] = {}
_waiting = Counter[Hashable]()
_read_already = WeakValueDictionary[Hashable, Package | LoadError]()
_reading = threading.Lock()


def stamps(path: Path, media: Iterable[str] = ()) -> _Stamps:
    """What changes when a world's files do. A lone file's `media` lie among other files."""
    if path.name.lower() in WORLD_FILES and path.is_file():
        path = path.parent
    if path.is_dir():
        return [_stamp(path, name) for name in Folder(path).walk("")], []
    return [_stamp(path.parent, path.name)], [_stamp(path.parent, name) for name in media if name]


def saved_at(path: Path, media: Iterable[str] = ()) -> float:
    """When any of a world's files last changed, in seconds since 1970."""
    own, others = stamps(path, media)
    return max((max(stamp[2:]) for stamp in own + others if stamp), default=0) / 1e9


async def versions(path: Path, at_once: bool = False) -> AsyncGenerator[Package | LoadError, None]:
    """The world, or what is wrong with it, after each save from the first asking on.

    With `at_once` it begins with the world as it is, and no save can fall between the two.
    """
    own = (await asyncio.to_thread(stamps, path))[0]
    first = await asyncio.to_thread(
        lambda: _shared(path, own) if at_once or path.is_file() else None
    )
    media = _media(first, []) if first else []
    taken = own, (await asyncio.to_thread(stamps, path, media))[1]
    if at_once and first:
        yield first
    while True:
        own = (await _next_save(path, media, taken))[0]
        version = await asyncio.to_thread(_shared, path, own)
        media = _media(version, media)
        taken = own, (await asyncio.to_thread(stamps, path, media))[1]
        yield version


async def _next_save(path: Path, media: list[str], taken: _Stamps) -> _Stamps:
    """All who wait on the same files share one poll: hundreds of stories may have one world."""
    key = asyncio.get_running_loop(), path, tuple(media), *map(tuple, taken)
    if key not in _polls:
        _polls[key] = asyncio.create_task(_poll(path, media, taken))
    _waiting[key] += 1
    try:
        return await asyncio.shield(_polls[key])
    finally:
        _waiting[key] -= 1
        if not _waiting[key]:
            del _waiting[key]
            _polls.pop(key).cancel()


async def _poll(path: Path, media: list[str], taken: _Stamps) -> _Stamps:
    seen, pause = taken, _PAUSE
    while True:
        await asyncio.sleep(pause)
        began = time.monotonic()
        before, seen = seen, await asyncio.to_thread(stamps, path, media)
        pause = min(max(_PAUSE, _REST * (time.monotonic() - began)), 10 * _PAUSE)
        # It must have stood still for a moment, or half of a save might be read.
        if seen == before != taken:
            return seen


def _shared(path: Path, own: list[_Stamp]) -> Package | LoadError:
    """All who watch a folder share one reading of it. A lone file's stamp leaves out its media."""
    if not path.is_dir():
        return _read(path)
    with _reading:
        if not (version := _read_already.get(key := (path, *own))):
            version = _read_already[key] = _read(path)
    return version


def _read(path: Path) -> Package | LoadError:
    try:
        return load_world(path)
    except LoadError as error:
        return error


def _media(version: Package | LoadError, known: list[str]) -> list[str]:
    """Those that are missing too, since they may be about to come."""
    if isinstance(version, LoadError):
        return known
    return sorted({name for _, name, _ in version.world.sources() if "://" not in name})


def _stamp(folder: Path, name: str) -> _Stamp:
    # A name that came from macOS is decomposed on disk, and composed in a world.
    for spelt in name, unicodedata.normalize("NFD", name):
        with suppress(OSError, ValueError):
            stat = (folder / spelt).stat()
            return folder / name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
    return None
