"""From a path to a checked world."""

from dataclasses import replace
from pathlib import Path

from ..checks import check_world
from ..formats import yumina
from ..package import Package
from ..problems import FormatError, LoadError, Problem
from ..world import World
from .document import Document, read_document, refuse_errors
from .files import DATA_SUFFIXES, WORLD_FILES, Archive, Files, Folder, read_file
from .limits import MAX_ENTRIES, MAX_TEXT_BYTES, refusal
from .media import find_media, find_tests
from .salvage import salvage
from .validation import validate


def load_world(path: Path) -> Package:
    """Loads a file, folder or zip. Raises `LoadError` with every problem if any is an error."""
    document, files, has_tests = _open(path)
    data, problems = document.data, list[Problem]()
    foreign = isinstance(data, dict) and "format" not in data and yumina.recognises(data)
    if foreign:
        data, problems = yumina.translate(data)
    elif document.file.lower().endswith(".json") and not _looks_native(data):
        message = "This JSON is not a world in a format that Taleloom reads."
        hint = "A world of Taleloom's own starts with `format` and `name`."
        raise refusal("unknown-format", message, hint, document.file)
    entries = data.get("entries") if isinstance(data, dict) else None
    if isinstance(entries, dict | list) and len(entries) > MAX_ENTRIES:
        message = f"The world passes the limit of {MAX_ENTRIES:,} entries."
        line = document.line(("entries",))
        raise refusal("too-large", message, "Join or remove some.", document.file, line)
    world, invalid = validate(document, data, World)
    world, unread = salvage(data) if world is None else (world, {})
    if world is None:
        raise LoadError(document.locate([*problems, *invalid]))
    media, findings = find_media(world, files)
    findings += check_world(world, unread)
    if foreign:
        # It played in its own engine, and its author may not be here to mend it.
        findings = [replace(finding, severity="warning") for finding in findings]
    tests, unusable = find_tests(files) if has_tests else ({}, [])
    warnings = refuse_errors(document.locate([*problems, *invalid, *findings, *unusable]))
    return Package(world, media, tests, warnings)


def _looks_native(data: object) -> bool:
    return data is None or (isinstance(data, dict) and ("format" in data or "name" in data))


def _open(path: Path) -> tuple[Document, Files, bool]:
    """The world's text, the files around it, and whether a `tests` folder there is its own."""
    if _is_folder(path):
        files: Files = Folder(path)
    elif _is_zip(path):
        files = Archive(path)
    else:
        document = read_document(read_file(path), str(path))
        return document, Folder(path.parent), path.name.lower() in WORLD_FILES
    near = [name for name in files.names("") if name.lower().endswith(DATA_SUFFIXES)]
    named = [name for wanted in WORLD_FILES for name in near if name.lower() == wanted]
    if not named and isinstance(files, Archive) and len(near) == 1:
        named = near
    try:
        read = files.reader(named[0], MAX_TEXT_BYTES) if named else None
    except FormatError as error:
        raise refusal(error.code, error.message, error.hint, str(path)) from None
    if read is None:
        hint = f"If '{near[0]}' is the world, rename it." if near else "Put the world in that file."
        raise refusal("no-world", "There is no world.yaml here.", hint, str(path))
    return read_document(read(), files.label(named[0])), files, True


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False  # Reading it will say why.


def _is_zip(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) in (b"PK\3\4", b"PK\5\6") or path.suffix.lower() == ".zip"
    except OSError:
        return False
