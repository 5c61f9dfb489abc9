"""A file past each limit of the design, with the words that its refusal must hold."""

import json
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from support.foreign_files import chunk, png, text_chunk, zipped

from .families import HEAD, each

MB = 2**20


def holding(content: Callable[[], str | bytes]) -> Callable[[Path], object]:
    def write(path: Path) -> None:
        made = content()
        path.write_bytes(made if isinstance(made, bytes) else made.encode())

    return write


def sparse(start: bytes, size: int) -> Callable[[Path], object]:
    def write(path: Path) -> None:
        with path.open("wb") as file:
            file.write(start)
            file.truncate(size)

    return write


def bomb(name: str, megabytes: int, method: int, claimed: int = 0) -> Callable[[Path], object]:
    def write(path: Path) -> None:
        with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
            with archive.open(name, "w") as member:
                for _ in range(megabytes):
                    member.write(bytes(MB))
            if claimed:
                archive.infolist()[0].file_size = claimed

    return write


def deflated(megabytes: int) -> bytes:
    packer = zlib.compressobj(1)
    return b"".join(packer.compress(b"A" * MB) for _ in range(megabytes)) + packer.flush()


def vast_directory() -> bytes:
    """Two million files, though the end of the zip owns up to one."""
    one = zipped({"a": ""})
    start, end = one.index(b"PK\1\2"), one.index(b"PK\5\6")
    directory = one[start:end] * 2_000_000
    size = len(directory).to_bytes(4, "little")
    return one[:start] + directory + one[end : end + 12] + size + one[end + 16 :]


def laughs(line: str) -> str:
    levels = (line.replace("№", str(n + 1)).replace("@", f"*a{n}") for n in range(30))
    return HEAD + "extras:\n  a0: &a0 {a: ha}\n" + "".join(levels)


def lorebook(entries: int) -> str:
    return json.dumps({"entries": [{"keys": ["k"], "content": "t"}] * entries})


DEFLATE = zipfile.ZIP_DEFLATED
LIMITS: dict[str, tuple[str, Callable[[Path], object], str]] = {
    "text of 2 GB": ("a.yaml", sparse(b"format", 2048 * MB), "64 MB"),
    "aliases, 9^30": (
        "a.yaml",
        holding(lambda: laughs("  a№: &a№ [" + "@, " * 9 + "]\n")),
        "64 MB",
    ),
    "merges, 2^30": ("a.yaml", holding(lambda: laughs("  a№: &a№ {<<: @, b№: @}\n")), "64 MB"),
    "a long text by alias": (
        "a.yaml",
        holding(lambda: f"{HEAD}author: &a {'x' * MB}\ntags: [{'*a, ' * 9999}]"),
        "64 MB",
    ),
    "YAML nested 10^6 deep": ("a.yaml", holding(lambda: HEAD + "extras: " + "[" * MB), "64 levels"),
    "YAML lists 10^6 deep": ("a.yaml", holding(lambda: HEAD + "tags:\n" + "- " * MB), "64 levels"),
    "JSON nested 10^6 deep": ("a.json", holding(lambda: '{"a":' * MB), "64 levels"),
    "a card nested 65 deep": (
        "a.png",
        holding(lambda: png(text_chunk("chara", b"[" * 65 + b"]" * 65))),
        "64 levels",
    ),
    "100,001 entries, YAML": (
        "a.yaml",
        holding(lambda: HEAD + "entries:\n" + each("  e№: t\n", 100_001)),
        "100,000",
    ),
    "3 million entries, YAML": (
        "a.yaml",
        holding(lambda: HEAD + "entries:\n" + each("  e№: t\n", 3_000_000)),
        "100,000",
    ),
    "100,001 entries, lorebook": ("a.json", holding(lambda: lorebook(100_001)), "100,000"),
    "100,001 entries, card": (
        "a.json",
        holding(
            lambda: f'{{"name": "a", "first_mes": "a", "character_book": {lorebook(100_001)}}}'
        ),
        "100,000",
    ),
    "20 million values, JSON": (
        "a.json",
        holding(lambda: f'{{"name": "a", "extras": [{"[]," * 20_000_000}0]}}'),
        "2,000,000",
    ),
    "a variable of 30 MB": (
        "a.yaml",
        holding(lambda: f"{HEAD}variables:\n  a: {'x' * 30 * MB}"),
        "1 MB",
    ),
    "a slow pattern": (
        "a.yaml",
        holding(lambda: HEAD + "entries:\n  a: {text: t, keywords: ['/(a|aa)+$/']}"),
        "50 ms",
    ),
    "zip of 1.1 GB": ("a.zip", bomb("a.png", 1100, DEFLATE), "1 GB"),
    "zip, text of 900 MB": ("a.zip", bomb("world.yaml", 900, DEFLATE), "64 MB"),
    "zip, 900 MB of no known kind": ("a.zip", bomb("a", 900, DEFLATE), "64 MB"),
    "zip that hides 900 MB": ("a.zip", bomb("world.yaml", 900, DEFLATE, 99), "damaged"),
    "zip that hides 600 MB in bzip2": (
        "a.zip",
        bomb("world.yaml", 600, zipfile.ZIP_BZIP2, 99),
        "compression",
    ),
    "zip of 10,001 files": (
        "a.zip",
        holding(lambda: zipped(dict.fromkeys(map(str, range(10_001)), ""))),
        "10,000",
    ),
    "zip of 2 million files": ("a.zip", holding(vast_directory), "10,000"),
    "PNG of 2 GB": ("a.png", sparse(png(), 2048 * MB), "1 GB"),
    "PNG, text of 1 GB": (
        "a.png",
        holding(lambda: png(chunk(b"zTXt", b"chara\0\0" + deflated(1024)))),
        "64 MB",
    ),
    "PNG, 1,000 texts of 60 MB": (
        "a.png",
        holding(lambda: png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(b"A" * 60 * MB)) * 1000)),
        "64 MB",
    ),
    "PNG, 1,000 damaged texts of 60 MB": (
        "a.png",
        holding(
            lambda: png(
                chunk(b"zTXt", b"chara\0\0" + zlib.compress(b"A" * 60 * MB)[:-4] + b"abcd") * 1000
            )
        ),
        "64 MB",
    ),
    "PNG of 10,001 assets": (
        "a.png",
        holding(lambda: png(*(text_chunk(f"chara-ext-asset_:{n}", b"a") for n in range(10_001)))),
        "10,000",
    ),
}
