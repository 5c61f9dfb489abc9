"""A world as a V3 character card, in a PNG with its media."""

import io
import json
from pathlib import Path, PurePosixPath
from typing import Any

from ..loading.png import ASSET, SIGNATURE, STAND_IN, read_png, with_texts
from ..package import Package
from ..problems import LoadError, Place, Problem
from ..world import World
from .writing import write_checked

_SIZE = (400, 600)
_ACCENT = "#8a3324"


def write_card(package: Package, path: Path) -> list[Problem]:
    """Returns what other apps will not run, and what a card cannot hold."""
    from ..formats.tavern import to_card

    world = package.world
    files = {name: read() for name, read in package.media.items()}
    card, problems = to_card(world)
    picture = _as_png(files.get(world.cover))
    if picture == files.get(world.cover):
        files.pop(world.cover, None)
    chunks = _carry(files, world, card["data"])
    if picture is None:
        picture, chunks[STAND_IN] = _plain(world.theme.accent or _ACCENT), b"1"
    v2 = card | {"spec": "chara_card_v2", "spec_version": "2.0"}
    chunks = {"chara": _json(v2), "ccv3": _json(card), **chunks}
    write_checked(with_texts(picture, chunks), path)
    losses = {
        "Other apps will show a plain picture: the cover is not one that a PNG can be made of.": (
            world.cover and STAND_IN in chunks
        ),
        "A card holds no playtests. A zip does.": package.tests,
        "A card holds no chat. A zip does.": package.chat,
    }
    lost = (message for message, applies in losses.items() if applies)
    return [*problems, *(Problem("will-not-run", message, "", "warning") for message in lost)]


def _json(data: Any) -> bytes:
    # JavaScript reads no NaN, and writes null for it.
    finite = json.loads(json.dumps(data), parse_constant=lambda _: None)
    return json.dumps(finite, ensure_ascii=False).encode()


def _carry(files: dict[str, bytes], world: World, card: dict[str, Any]) -> dict[str, bytes]:
    """A chunk for each file, and its place among the card's `assets`."""
    numbers = {name: number for number, name in enumerate(files)}
    uses = dict.fromkeys((*_listed_as(at, name), name) for at, name, _ in world.sources())
    for kind, title, name in (use for use in uses if use[2] in files):
        ending = PurePosixPath(name).suffix.lower().lstrip(".")
        asset = {"type": kind, "uri": f"__asset:{numbers[name]}", "name": title, "ext": ending}
        # A chunk's name is too short for a path, and cannot spell most of them.
        card.setdefault("assets", []).append(asset | {"path": name})
    return {f"{ASSET}{numbers[name]}": content for name, content in files.items()}


def _listed_as(at: Place, name: str) -> tuple[str, str]:
    if at[0] == "speakers" and at[2] == "faces":
        return "emotion", str(at[3])
    if at[0] == "backgrounds":
        return "background", str(at[1])
    return "other", PurePosixPath(name).stem


def _as_png(cover: bytes | None) -> bytes | None:
    from PIL import Image, ImageOps

    try:
        if cover and cover.startswith(SIGNATURE) and not (png := read_png(cover, "")).cut_off:
            return png.picture
        with Image.open(io.BytesIO(cover or b""), formats=("JPEG", "WEBP", "GIF", "AVIF")) as image:
            return _encoded(ImageOps.exif_transpose(image).convert("RGBA"))
    except (LoadError, OSError, ValueError, SyntaxError, KeyError, Image.DecompressionBombError):
        return None


def _plain(accent: str) -> bytes:
    from PIL import Image, ImageOps

    return _encoded(ImageOps.colorize(Image.linear_gradient("L").resize(_SIZE), accent, "#16120f"))


def _encoded(image: Any) -> bytes:
    written = io.BytesIO()
    image.save(written, "PNG")
    return written.getvalue()
