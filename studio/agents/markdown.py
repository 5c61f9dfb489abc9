"""Reading a Markdown file with front matter, from a folder that no name or link leads out of."""

import re
from typing import TypeVar

from pydantic import BaseModel

from ...spec.loading import Document, load_model, read_yaml
from ...spec.loading.files import Folder
from ...spec.loading.limits import refusal
from ...spec.loading.text import decode_prose
from ...spec.problems import FormatError

Head = TypeVar("Head", bound=BaseModel)

_MOST_BYTES = 2**20
_OPENING = re.compile(r"\s*^-{3,}[ \t\xa0]*\n", re.M)
_CLOSING = re.compile(r"^(?:-{3,}|\.{3})[ \t\xa0]*$", re.M)


def read_bytes(folder: Folder, name: str) -> bytes:
    """Raises `LoadError`, as do the others here."""
    file = folder.label(name)
    try:
        reader = folder.reader(name)
    except FormatError:
        message, hint = "This is a link that leads out of its folder.", "Copy the file itself in."
        raise refusal("outside-folder", message, hint, file) from None
    if reader is None:
        raise refusal("unreadable", "There is no such file.", "Check its name.", file)
    if len(data := reader()) > _MOST_BYTES:
        raise refusal("too-large", "The file passes the limit of 1 MB.", "Shorten it.", file)
    return data


def read_text(folder: Folder, name: str) -> str:
    return decode_prose(read_bytes(folder, name), folder.label(name))


def read_markdown(folder: Folder, name: str, head: type[Head]) -> tuple[Head, str, Document]:
    """Its front matter, its text, and the way to a key's line."""
    text, file = read_text(folder, name), folder.label(name)
    if not (opening := _OPENING.match(text)):
        hint = "Begin with a line of `---`, then the settings, then another line of `---`."
        raise refusal("bad-yaml", "The file has no front matter.", hint, file)
    above = opening[0].count("\n")
    if not (closing := _CLOSING.search(text, opening.end())):
        message, hint = "The front matter is never closed.", "End it with a line of `---`."
        raise refusal("bad-yaml", message, hint, file, above)
    # Empty lines stand in for those above, so that problems have the file's line numbers.
    settings = "\n" * above + text[opening.end() : closing.start()]
    loaded = load_model(settings.encode(), file, head)
    if not (body := text[closing.end() :].strip()):
        message, line = "There is no text under the front matter.", settings.count("\n") + 1
        raise refusal("empty-file", message, "Write the instructions there.", file, line)
    return loaded, body, read_yaml(settings.encode(), file)
