"""A world's pictures, sounds and fonts. They go to disk at once, and are no part of a version."""

import re
import shutil
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from ...spec.loading.files import Folder, inside, read_file
from ...spec.loading.limits import MAX_ARCHIVE_BYTES, refusal
from ...spec.loading.media import ENDINGS
from ...spec.problems import FormatError
from ...spec.saving import numbered, slug
from ...spec.saving.writing import beside
from ...spec.world import World
from .errors import refused
from .home import Home
from .views import MediaFile, MediaKind

MAX_MEDIA_BYTES = 100 * 2**20

_SVG = rb"(\xef\xbb\xbf)?(\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE svg[^>\[]*(\[.*?\]\s*)?>)*+<svg[\s>]"
# How each kind of file begins, and the endings that it may have, the usual one first.
_FORMATS: tuple[tuple[bytes, MediaKind, str], ...] = (
    (rb"\x89PNG\r\n\x1a\n", "picture", ".png .apng"),
    (rb"\xff\xd8\xff", "picture", ".jpg .jpeg"),
    (rb"GIF8[79]a", "picture", ".gif"),
    (rb"RIFF....WEBP", "picture", ".webp"),
    (rb"....ftypavi[fs]", "picture", ".avif"),
    (_SVG, "picture", ".svg"),
    (rb"RIFF....WAVE", "sound", ".wav"),
    (rb"OggS.{24}\x80theora", "video", ".ogv"),
    (rb"OggS", "sound", ".ogg .oga .opus"),
    (rb"fLaC", "sound", ".flac"),
    (rb"\xff[\xf0\xf1\xf8\xf9]", "sound", ".aac"),
    (rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]", "sound", ".mp3"),
    (rb"....ftypM4[AB] ", "sound", ".m4a"),
    (rb"....ftypqt  ", "video", ".mov"),
    (rb"....ftyp(iso.|mp4.|avc1|M4V |dash)", "video", ".mp4 .m4a"),
    (rb"\x1a\x45\xdf\xa3", "video", ".webm"),
    (rb"wOF2", "font", ".woff2"),
    (rb"wOFF", "font", ".woff"),
    (rb"OTTO", "font", ".otf"),
    (rb"\x00\x01\x00\x00\x00", "font", ".ttf .otf"),
)
_KINDS: dict[str, MediaKind] = {
    ending: kind for _, kind, endings in reversed(_FORMATS) for ending in endings.split()
}


def media_names(home: Home, world: World) -> list[str]:
    """Of the files beside a lone world, only those that it names are its own."""
    names = _uses(world) if home.lone else Folder(home.folder).walk("")
    return [name for name in names if _file(home, name)]


def list_media(home: Home, world: World) -> list[MediaFile]:
    uses = _uses(world)
    return [_card(home, name, uses.get(name, [])) for name in media_names(home, world)]


def read_media(home: Home, name: str) -> bytes | None:
    return read_file(file, MAX_ARCHIVE_BYTES) if (file := _file(home, name)) else None


def add_media(home: Home, name: str, upload: Path) -> MediaFile:
    """Its content decides its ending, and it replaces no file."""
    require_folder(home)
    with upload.open("rb") as file:
        head = file.read(4096)
    known = (endings for start, _, endings in _FORMATS if re.match(start, head, re.DOTALL))
    if not (endings := next(known, "").split()):
        reason = "it is not a picture, sound, video or font of a kind that browsers can use"
        raise refused("bad-media", f"The file `{name}`", reason)
    given = PureWindowsPath(name)
    ending = given.suffix.lower() if given.suffix.lower() in endings else endings[0]
    home.path("media")
    taken = {each.casefold() for each in Folder(home.folder).names("media")}
    names = (f"media/{stem}{ending}" for stem in numbered(slug(given.stem, "file")))
    name = next(each for each in names if each.casefold() not in taken)
    with beside(home.path(name)) as draft:
        shutil.copyfile(upload, draft)
        draft.rename(home.path(name))
    return _card(home, name, [])


def delete_media(home: Home, name: str) -> None:
    require_folder(home)
    if (file := _file(home, name)) is None:
        raise refusal("missing-media", "The world has no such file.", "", "")
    home.delete(file)


def require_folder(home: Home) -> None:
    if home.lone:
        reason = "this world is a single file. Give it a folder first"
        raise refused("lone-file", "Adding or deleting a file", reason)


def _file(home: Home, name: str) -> Path | None:
    """Only media, and none that is reached through a link."""
    with suppress(FormatError, OSError, ValueError, RuntimeError):
        path = home.folder / inside(name)
        if name.lower().endswith(ENDINGS["any"]) and path.resolve() == path and path.is_file():
            return path
    return None


def _uses(world: World) -> dict[str, list[list[str | int]]]:
    uses: dict[str, list[list[str | int]]] = {}
    for at, name, _ in world.sources():
        with suppress(FormatError):
            uses.setdefault(inside(name), []).append(list(at))
    return uses


def _card(home: Home, name: str, uses: list[list[str | int]]) -> MediaFile:
    kind = _KINDS[name[name.rindex(".") :].lower()]
    return MediaFile(name=name, kind=kind, size=(home.folder / name).stat().st_size, uses=uses)
