"""Finding the pictures, sounds and playtests that come with a world."""

import posixpath
import re
from pathlib import PurePosixPath

from ..problems import FormatError, Problem, did_you_mean
from ..sound import BUILTIN
from ..world import World
from .files import DATA_SUFFIXES, Files, Reader, inside
from .limits import MAX_TEXT_BYTES

_PICTURES = (".png", ".apng", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".svg")
_SOUNDS = (".mp3", ".ogg", ".oga", ".opus", ".wav", ".flac", ".m4a", ".aac", ".webm", ".mp4")
_VIDEOS = (".mp4", ".webm", ".ogv", ".mov")
_FONTS = (".woff2", ".woff", ".ttf", ".otf")
# Only these are served, so a world saved beside private files cannot name one as its cover.
ENDINGS = {
    "picture": (*_PICTURES, *_VIDEOS),
    "sound": _SOUNDS,
    "any": tuple(dict.fromkeys((*_PICTURES, *_SOUNDS, *_VIDEOS, *_FONTS))),
}
# Each hint lists a folder.
_MOST_HINTS = 50
_ADDRESS = re.compile(r"@?[a-z][a-z0-9+.-]+:|//|www\.", re.IGNORECASE)


def find_media(world: World, files: Files) -> tuple[dict[str, Reader], list[Problem]]:
    media: dict[str, Reader] = {}
    problems: list[Problem] = []
    for at, name, use in world.sources():
        try:
            # The browser loads these, once the player agrees.
            if not name.lower().startswith("https://"):
                media[name] = _reader(name, use, files, len(problems) < _MOST_HINTS)
        except FormatError as error:
            severity = "error" if error.code == "outside-folder" else "warning"
            problems.append(Problem(error.code, error.message, error.hint, severity, at))
    return media, problems


def _reader(name: str, use: str, files: Files, hinted: bool) -> Reader:
    if _ADDRESS.match(name):
        message = f"'{name[:80]}' is an address, and only https addresses are loaded."
        raise FormatError("remote-media", message, "Save the file in the world's folder.")
    reader = files.reader(name)
    if PurePosixPath(name).suffix.lower() not in ENDINGS[use]:
        hint = f"Use a file that ends in one of: {', '.join(ENDINGS[use])}."
        if use == "sound":
            hint += f" A built-in sound is written `{BUILTIN}rain`."
        raise FormatError("bad-media", f"'{name[:80]}' is not a file that can be used here.", hint)
    if reader is None:
        near = files.names(posixpath.dirname(inside(name))) if hinted else []
        hint = did_you_mean(name, near[:200])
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
