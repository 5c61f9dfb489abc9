"""Finding the pictures, sounds and playtests that come with a world."""

import posixpath
import re
from pathlib import PurePosixPath

from ..problems import FormatError, Place, Problem, did_you_mean
from ..sound import BUILTIN
from ..world import World
from .files import DATA_SUFFIXES, Files, Reader, inside
from .limits import MAX_TEXT_BYTES

# Only these are served, so a world saved beside private files cannot name one as its cover.
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".svg")
_SOUNDS = (".mp3", ".ogg", ".oga", ".opus", ".wav", ".flac", ".m4a", ".aac", ".webm", ".mp4")
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+:|//|www\.", re.IGNORECASE)


def find_media(world: World, files: Files) -> tuple[dict[str, Reader], list[Problem]]:
    uses: list[tuple[str, Place, tuple[str, ...]]] = [(world.cover, ("cover",), _PICTURES)]
    for id, track in world.audio.tracks.items():
        if not track.sound.startswith(BUILTIN):
            uses.append((track.sound, ("audio", "tracks", id, "sound"), _SOUNDS))
    media: dict[str, Reader] = {}
    problems: list[Problem] = []
    for name, at, suffixes in uses:
        try:
            if name:
                media[name] = _reader(name, suffixes, files)
        except FormatError as error:
            severity = "error" if error.code == "outside-folder" else "warning"
            problems.append(Problem(error.code, error.message, error.hint, severity, at))
    return media, problems


def _reader(name: str, suffixes: tuple[str, ...], files: Files) -> Reader:
    if _ADDRESS.match(name):
        message = f"'{name[:80]}' is an address, and a world's addresses are never fetched."
        raise FormatError("remote-media", message, "Save the file in the world's folder.")
    reader = files.reader(name)
    if PurePosixPath(name).suffix.lower() not in suffixes:
        hint = f"Use a file that ends in one of: {', '.join(suffixes)}."
        if suffixes is _SOUNDS:
            hint += f" A built-in sound is written `{BUILTIN}rain`."
        raise FormatError("bad-media", f"'{name[:80]}' is not a file that can be used here.", hint)
    if reader is None:
        hint = did_you_mean(name, files.names(posixpath.dirname(inside(name))))
        message = f"The world's folder has no file '{name[:80]}', so it is left out."
        raise FormatError("missing-media", message, hint or "Add it, or correct the name.")
    return reader


def find_tests(files: Files) -> tuple[dict[str, Reader], list[Problem]]:
    tests: dict[str, Reader] = {}
    problems: list[Problem] = []
    for name in files.names("tests"):
        try:
            if name.lower().endswith(DATA_SUFFIXES) and (
                read := files.reader(name, MAX_TEXT_BYTES)
            ):
                tests[name] = read
        except FormatError as error:
            problems.append(Problem(error.code, error.message, error.hint))
    return tests, problems
