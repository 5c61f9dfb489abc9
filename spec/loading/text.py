"""From bytes as editors save them to text. Every line keeps its number."""

import codecs
import re

from ..problems import LoadError
from .fences import unfenced_data, unfenced_prose
from .limits import MAX_TEXT_BYTES, refusal, too_much_text

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = (
    (b"{\\rtf", "rich text"),
    (b"%PDF", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\x1f\x8b", "compressed with gzip"),
)
_CUT = re.compile(rb"[\xc2-\xf4][\x80-\xbf]{0,2}")


def decode(data: bytes, file: str) -> str:
    """The text of a YAML or JSON file."""
    return unfenced_data(_text(data, file, "a YAML or JSON file"), file)


def decode_prose(data: bytes, file: str, encoding: str | None = None) -> str:
    """The text of a Markdown or plain text file."""
    return unfenced_prose(_text(data, file, "Markdown or plain text", encoding))


def characters(data: bytes, file: str, encoding: str | None = None) -> str:
    """Every character as it was saved, but for a byte-order mark. Raises `LoadError`."""
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        # JSON that is cut off inside a character is refused for being cut off.
        if _CUT.fullmatch(data, error.start) and before.lstrip("\ufeff").startswith(("{", "[")):
            return before.removeprefix("\ufeff")
        # Guessing among the older encodings would garble names without a word of warning.
        line = plain_ends(before).count("\n") + 1
        raise not_encoded(encoding, file, line) from None


def not_encoded(encoding: str, file: str, line: int) -> LoadError:
    name = encoding.upper().removesuffix("-LE").removesuffix("-BE")
    message = f"Line {line} is not {name} text: the file has another encoding."
    hint = "Save it as UTF-8 (Save As, then Encoding, in most editors)."
    return refusal("bad-encoding", message, hint, file, line)


def plain_ends(text: str) -> str:
    """A file that was converted twice ends its lines with CR CR LF."""
    if "\r\r\n" in text:
        text = re.sub(r"(?<!\r)\r++\n", "\n", text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _text(data: bytes, file: str, wanted: str, encoding: str | None = None) -> str:
    if len(data) > MAX_TEXT_BYTES:
        raise too_much_text(file)
    if kind := next((kind for start, kind in _NOT_TEXT if data.startswith(start)), None):
        message = f"This file is {kind}, and not plain text."
        raise refusal("bad-encoding", message, f"Give {wanted}, saved as UTF-8.", file)
    text = plain_ends(characters(data, file, encoding))
    # Files joined by `cat` have a mark on later lines too, and DOS ends a file with Ctrl-Z.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n").rstrip("\x1a\0")


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096].rstrip(b"\0")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 16 <= len(head):
        return "utf-8"
    return "utf-16-be" if even > odd else "utf-16-le"
