"""From bytes as editors save them to text. Every line keeps its number."""

import codecs
import re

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
_FENCED = re.compile(r"^(`{3,}|~{3,})[ \t]*\w*[ \t]*\n(.*?)(?:^\1[ \t]*$|\Z)", re.M | re.S)
_TOP_KEY = re.compile(r"^[a-z_]+:", re.M)


def decode(data: bytes, file: str) -> str:
    """The text of a YAML or JSON file."""
    return _unfenced(decode_text(data, file, "a YAML or JSON file"))


def decode_text(data: bytes, file: str, wanted: str) -> str:
    if len(data) > MAX_TEXT_BYTES:
        raise too_much_text(file)
    if kind := next((kind for start, kind in _NOT_TEXT if data.startswith(start)), None):
        message = f"This file is {kind}, and not plain text."
        raise refusal("bad-encoding", message, f"Give {wanted}, saved as UTF-8.", file)
    encoding = encoding_of(data)
    try:
        # JSON that is cut off inside a character is refused for being cut off.
        whole = not data.lstrip(codecs.BOM_UTF8).startswith((b"{", b"["))
        text = codecs.getincrementaldecoder(encoding)().decode(data, final=whole)
    except UnicodeDecodeError as error:
        # Guessing among the older encodings would garble names without a word of warning.
        line = data[: error.start].decode(encoding).count("\n") + 1
        message = f"This line is not {encoding[:6].upper()} text: the file has another encoding."
        hint = "Save it as UTF-8 (Save As, then Encoding, in most editors)."
        raise refusal("bad-encoding", message, hint, file, line) from None
    text = re.sub(r"\r+\n?", "\n", text) if "\r\r\n" in text else re.sub(r"\r\n?", "\n", text)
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


def _unfenced(text: str) -> str:
    """What is inside a code fence, for a file pasted from a chat with the words around it."""
    if ("```" not in text and "~~~" not in text) or not (found := _FENCED.search(text)):
        return text
    if _TOP_KEY.search(text[: found.start()] + text[found.end() :]):
        return text
    return "\n" * text.count("\n", 0, found.start(2)) + found[2]
