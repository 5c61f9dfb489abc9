"""The text chunks in which a PNG carries a card or a world."""

import base64
import binascii
import os
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .limits import MAX_ARCHIVE_FILES, MAX_TEXT_BYTES, refusal

SIGNATURE = b"\x89PNG\r\n\x1a\n"
ASSET = "chara-ext-asset_:"
# Marks a picture that was made for a card, and is no cover.
STAND_IN = "taleloom-stand-in"
# The first of these that can be read is the one that counts.
_KEYWORDS = ("yumina", "ccv3", "chara")
_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")
# For all compressed chunks together: the most text there may be, in base64.
_MOST_INFLATED = MAX_TEXT_BYTES * 4 // 3 + 4
# So many packed bytes are unpacked at a time, and deflate makes at most so many of each.
_STEP, _MOST_RATIO = 1024, 1032


@dataclass(slots=True)
class Png:
    # Without the chunks below, so that a card is not kept a second time inside its own cover.
    picture: bytes = b""
    # By keyword, best first. A damaged one is empty.
    texts: dict[str, bytes] = field(default_factory=dict)
    assets: dict[str, bytes] = field(default_factory=dict)
    stand_in: bool = False
    cut_off: bool = False


def read_png(data: bytes, file: str) -> Png:
    png, picture, room = Png(cut_off=True), bytearray(SIGNATURE), _MOST_INFLATED
    for kind, whole in _chunks(data):
        png.cut_off = kind != b"IEND"
        keyword, _, text = whole[8:-4].partition(b"\0") if kind in _TEXT_CHUNKS else (b"",) * 3
        name = keyword.decode("latin-1").strip()
        asset = re.fullmatch(r"chara-ext-asset_:?(.+)", name, re.IGNORECASE)
        if not asset and name.lower() not in (*_KEYWORDS, STAND_IN):
            picture += whole
            continue
        compressed = kind == b"zTXt" or (kind == b"iTXt" and text[:1] == b"\1")
        if kind != b"tEXt":
            text = text[1:] if kind == b"zTXt" else text[2:].split(b"\0", 2)[-1]
        if compressed:
            text, size = _inflated(text, room + 1)
            if (room := room - size) < 0:
                message = "The PNG's text passes the limit of 64 MB when unpacked."
                raise refusal("too-large", message, "Export it as CHARX or as a zip.", file)
        if asset:
            png.assets[f"__asset:{asset[1]}"] = _unwrapped(text)
        elif text or name.lower() not in png.texts:
            png.texts[name.lower()] = _unwrapped(text)
        if len(png.assets) > MAX_ARCHIVE_FILES:
            message = f"The PNG passes the limit of {MAX_ARCHIVE_FILES:,} files."
            raise refusal("too-large", message, "Leave out what the card does not use.", file)
    png.picture = bytes(picture)
    png.stand_in = STAND_IN in png.texts
    png.texts = {keyword: png.texts[keyword] for keyword in _KEYWORDS if keyword in png.texts}
    return png


def holds_card(data: bytes) -> bool:
    texts = (whole for kind, whole in _chunks(data) if kind in _TEXT_CHUNKS)
    keywords = (whole[8:88].partition(b"\0")[0].decode("latin-1") for whole in texts)
    return data.startswith(SIGNATURE) and any(k.strip().lower() in _KEYWORDS for k in keywords)


def is_only_a_picture(path: Path) -> bool:
    """Whether it is a PNG with no card, such as a cover. The pixels are not read."""
    with suppress(OSError), path.open("rb") as file:
        if file.read(len(SIGNATURE)) != SIGNATURE:
            return False
        while len(head := file.read(16)) == 16 and head[4:8].isalpha():
            keyword = head[8:].partition(b"\0")[0].decode("latin-1").lower()
            if head[4:8] in _TEXT_CHUNKS and keyword in _KEYWORDS:
                return False
            file.seek(int.from_bytes(head[:4]) - 4, os.SEEK_CUR)
        return True
    return False


def with_texts(picture: bytes, texts: dict[str, bytes]) -> bytes:
    """The picture with each text in base64, in a chunk before its last."""
    chunks = [whole for kind, whole in _chunks(picture) if kind != b"IEND"]
    for keyword, text in texts.items():
        chunks.append(_chunk(b"tEXt", keyword.encode("latin-1") + b"\0" + base64.b64encode(text)))
    return b"".join([SIGNATURE, *chunks, _chunk(b"IEND", b"")])


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each whole chunk, with its type. Checksums are ignored, since some card tools skip them."""
    start = len(SIGNATURE)
    while start + 12 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, start)
        end = start + length + 12
        if end > len(data) or not kind.isalpha():
            return
        yield kind, data[start:end]
        if kind == b"IEND":
            return
        start = end


def _inflated(packed: bytes, most: int) -> tuple[bytes, int]:
    """The text, and how much was unpacked. A damaged one is empty, but its work counts too."""
    unpacker, pieces, size = zlib.decompressobj(), list[bytes](), 0
    for start in range(0, len(packed), _STEP):
        try:
            pieces.append(unpacker.decompress(packed[start : start + _STEP]))
        except zlib.error:
            return b"", size + min(len(packed) - start, _STEP) * _MOST_RATIO
        if (size := size + len(pieces[-1])) >= most:
            return b"", size
        if unpacker.eof:
            break
    return b"".join(pieces), size


def _unwrapped(text: bytes) -> bytes:
    """Base64 as any tool writes it: wrapped, unpadded or URL-safe. Other text is left alone."""
    letters = text.translate(bytes.maketrans(b"-_", b"+/"), b" \t\r\n\0").rstrip(b"=")
    try:
        return base64.b64decode(letters + b"=" * (-len(letters) % 4), validate=True)
    except binascii.Error:
        return text
