"""Taking the container off a world: a folder, a zip, a CHARX or a PNG. Content decides which."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from ..problems import FormatError, LoadError, Problem
from .document import Document, read_document
from .files import (
    DATA_SUFFIXES,
    FOREIGN_SUFFIXES,
    WORLD_FILES,
    Files,
    Folder,
    Reader,
    read_file,
)
from .limits import MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES, refusal
from .png import SIGNATURE, holds_card, read_png

_ZIP = (b"PK\3\4", b"PK\5\6")
_JPEG = b"\xff\xd8\xff"
_PICTURES = {"JPEG": _JPEG, "WebP": b"RIFF....WEBP", "GIF": b"GIF8[79]a", "AVIF": b"....ftypavif"}
_WITH_MEDIA = (".png", ".charx", ".zip", ".jpg", ".jpeg")
_CARD = "card.json"
_ORIGINAL = "A picture loses its card when it is converted or resized: download the original file."


@dataclass(frozen=True, slots=True)
class Opened:
    document: Document
    # The name of the file or folder, without its ending.
    name: str
    files: Files
    # Whether `tests/` and `ui/` among the files are its own, and not a neighbour's.
    at_home: bool = False
    # The file as it is written, if it is text.
    text: bytes = b""
    picture: bytes | None = None
    assets: Mapping[str, Reader] = field(default_factory=dict)
    # The assets whose names in the world are known already.
    media: Mapping[str, Reader] = field(default_factory=dict)


def open_path(path: Path) -> Opened:
    if _is_folder(path):
        return _among(Folder(path), str(path), path.resolve().name)
    head = _head(path)
    if head and _is_zip(head, path.name):
        return _in_archive(path, str(path), path.stem)
    data = read_file(path, MAX_ARCHIVE_BYTES if head.startswith(SIGNATURE) else MAX_TEXT_BYTES)
    at_home = path.name.lower() in WORLD_FILES
    return _single(data, str(path), path.stem, Folder(path.parent), at_home)


def _single(data: bytes, file: str, name: str, files: Files, at_home: bool) -> Opened:
    if data.startswith(SIGNATURE):
        return _in_png(data, file, name, files)
    for kind, start in _PICTURES.items():
        if re.match(start, data, re.DOTALL):
            raise refusal("no-card", f"This {kind} picture holds no card.", _ORIGINAL, file)
    return Opened(read_document(data, file), name, files, at_home, data)


def _in_archive(source: Path | bytes, file: str, name: str) -> Opened:
    from .zips import Archive  # Its decompressors are slow to import.

    head = source[:3] if isinstance(source, bytes) else _head(source)
    try:
        archive = Archive(source, file)
    except LoadError as error:
        if head.startswith(_JPEG) and error.problems[0].code == "bad-archive":
            message = "This JPEG picture holds no card, or its card is cut off."
            raise refusal("no-card", message, _ORIGINAL, file) from None
        raise
    return _among(archive, file, name, nested=isinstance(source, bytes))


def _among(files: Files, file: str, name: str, nested: bool = False) -> Opened:
    near = files.names("")
    found = [each for wanted in (*WORLD_FILES, _CARD) for each in near if each.lower() == wanted]
    if not found and not isinstance(files, Folder):
        found = _meant(files)
        if len(found) > 1:
            message = f"The zip has no world.yaml, and {len(found):,} files that could be meant."
            hint = f"Unpack it, and give the files that you want: {_some(found)}."
            raise refusal("no-world", message, hint, file)
        name = PurePosixPath(found[0]).stem if found else name
    try:
        has_media = bool(found) and found[0].lower().endswith(_WITH_MEDIA)
        limit = MAX_ARCHIVE_BYTES if has_media else MAX_TEXT_BYTES
        read = files.reader(found[0], limit) if found else None
    except FormatError as error:
        raise refusal(error.code, error.message, error.hint, file) from None
    if read is None:
        likely = _candidates(near)
        hint = (
            f"Give the file that you want: {_some(likely)}." if likely else "Put the world in it."
        )
        raise refusal("no-world", "There is no world.yaml here.", hint, file)
    data, label = read(), files.label(found[0])
    if _is_zip(data, found[0]) and not nested:
        return _in_archive(data, label, name)
    opened = _single(data, label, name, files, at_home=True)
    if isinstance(files, Folder) and found[0].lower() != _CARD:
        return opened
    members: dict[str, Reader] = {}
    for member in files.walk(""):
        try:
            if member != found[0] and (read := files.reader(member)):
                members[member] = read
        except FormatError:
            continue  # A link. Whatever names it is told that it is missing.
    if found[0].lower() == _CARD:
        opened = _without_neighbours(opened, [name for name in near if name in members], files)
    return replace(opened, assets={**members, **opened.assets})


def _without_neighbours(opened: Opened, beside: list[str], files: Files) -> Opened:
    """A `card.json` makes a CHARX of whatever folder it is in."""
    if not (others := [name for name in beside if _is_export(name, files)]):
        return opened
    message = f"Only {_CARD} is read, and not the files beside it: {_some(others)}."
    note = Problem("left-behind", message, "Import them by their own names.", "warning")
    document = replace(opened.document, problems=[*opened.document.problems, note])
    return replace(opened, document=document)


def _meant(archive: Files) -> list[str]:
    """A YAML world owns the files under it. Another engine's files each stand alone."""
    names = archive.walk("")
    outermost = _candidates(names)
    if any(name.lower().endswith((".yaml", ".yml")) for name in outermost):
        return outermost
    return [name for name in names if _is_export(name, archive)] or outermost


def _is_export(name: str, files: Files) -> bool:
    if not name.lower().endswith(".png"):
        return name.lower().endswith(FOREIGN_SUFFIXES)
    try:
        read = files.reader(name)
        return read is not None and holds_card(read())
    except (FormatError, LoadError):
        return False


def _some(names: list[str]) -> str:
    return ", ".join(f"'{name[:80]}'" for name in names[:3]) + " and others" * (len(names) > 3)


def _candidates(names: list[str]) -> list[str]:
    """The outermost files that could be a world. A picture is one only if nothing else is."""
    for endings in ((*DATA_SUFFIXES, *FOREIGN_SUFFIXES), (".png",), ("",)):
        if found := [name for name in names if name.lower().endswith(endings)]:
            depth = min(name.count("/") for name in found)
            return [name for name in found if name.count("/") == depth]
    return []


def _in_png(data: bytes, file: str, name: str, files: Files) -> Opened:
    png = read_png(data, file)
    failures: list[tuple[str, Problem]] = []
    for keyword, text in png.texts.items():
        try:
            document = _card(text, file)
        except LoadError as error:
            failures.append((keyword, error.problems[0]))
            continue
        notes = [
            f"The PNG's `{bad}` chunk cannot be read, so its `{keyword}` chunk is used."
            for bad, _ in failures
        ]
        notes += ["The PNG is cut off after its card, so it is not the cover."] * png.cut_off
        repairs = [Problem("repaired", note, "", "warning") for note in notes]
        document = replace(document, problems=[*document.problems, *repairs])
        picture = None if png.cut_off or png.stand_in else png.picture
        assets: dict[str, Reader] = {uri: partial(bytes, it) for uri, it in png.assets.items()}
        media = _by_path(assets, document.data)
        return Opened(document, name, files, picture=picture, assets=assets, media=media)
    if failures:
        raise LoadError([failures[0][1]])
    if png.cut_off:
        raise refusal("no-card", "This PNG is cut off before any card.", "Download it again.", file)
    raise refusal("no-card", "This PNG is only a picture: it holds no card.", _ORIGINAL, file)


def _by_path(assets: dict[str, Reader], card: Any) -> dict[str, Reader]:
    """A card that Taleloom exported says what its world calls each asset."""
    match card:
        case {"data": {"assets": list(listed)}}:
            paths = ((a.get("path"), str(a.get("uri"))) for a in listed if isinstance(a, dict))
            return {path: assets[uri] for path, uri in paths if type(path) is str and uri in assets}
    return {}


def _card(text: bytes, file: str) -> Document:
    if text.startswith(b"rcc||"):
        message = "This card is in RisuAI's own encrypted format (rcc), which only RisuAI reads."
        raise refusal("no-card", message, "Export it from there as a V3 PNG or a CHARX.", file)
    if not text.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"[")):
        message = "The card in this PNG is damaged: it is not JSON."
        raise refusal("bad-json", message, "Download it again.", file)
    try:
        text.decode()
    except UnicodeDecodeError as error:
        # The PNG standard has plain text chunks in Latin-1.
        if error.end < len(text):
            text = text.decode("latin-1").encode()
    return read_document(text, file)


def _is_zip(head: bytes, name: str) -> bool:
    """RisuAI puts a CHARX after a JPEG. A damaged zip is known only by its name."""
    if head.startswith((*_ZIP, _JPEG)):
        return True
    other = head.startswith(SIGNATURE) or b"{" in head[:8]
    return not other and name.lower().endswith((".zip", ".charx"))


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False  # Reading it will say why.


def _head(path: Path) -> bytes:
    """Nothing for a pipe, which can be read only once."""
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(16)
    except OSError:
        return b""
