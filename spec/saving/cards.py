"""A world as a V3 character card: what other apps can read of it, and all of it for Taleloom."""

import io
import json
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from ..loading.limits import MAX_ARCHIVE_BYTES, refusal
from ..loading.png import ASSET, OWN, SIGNATURE, digest, read_png, with_texts
from ..package import Package
from ..problems import LoadError, Problem
from ..world import World
from .contents import contents, with_media_in
from .names import Names
from .writing import write_checked

_SIZE = (400, 600)
_ACCENT = "#8a3324"


def write_card(package: Package, text: bytes, path: Path) -> list[Problem]:
    """Returns what other apps will not run. `text` is the world's own YAML, if it has any."""
    from ..formats.tavern import to_card

    files = {name: read() for name, read in contents(package, text).items()}
    world = with_media_in(package, Names()).world if package.media.keys() - files else package.world
    picture, notes = _picture(world, files.get(world.cover))
    # A cover that is the picture already is not carried twice.
    carried = [name for name in files if (name, files[name]) != (world.cover, picture)]
    uris = {name: f"__asset:{number}" for number, name in enumerate(carried)}
    card, problems = to_card(world)
    _list_assets(card["data"], world, uris)
    v3, v2 = (_json(card | spec) for spec in ({}, {"spec": "chara_card_v2", "spec_version": "2.0"}))
    texts = {"chara": v2, "ccv3": v3}
    index = {"card": digest(texts), "files": {name: uris.get(name, "") for name in files}}
    texts |= {OWN: _json(index)} | {f"{ASSET}{n}": files[name] for n, name in enumerate(carried)}
    if sum(map(len, texts.values())) * 4 // 3 > MAX_ARCHIVE_BYTES:
        raise refusal("too-large", "The card passes the limit of 1 GB.", "Export a zip.", str(path))
    write_checked(with_texts(picture, texts), path)
    return [*problems, *notes]


def _json(data: Any) -> bytes:
    # JavaScript reads no NaN, and writes null for it.
    finite = json.loads(json.dumps(data), parse_constant=lambda _: None)
    return json.dumps(finite, ensure_ascii=False).encode()


def _list_assets(card: dict[str, Any], world: World, uris: dict[str, str]) -> None:
    """After those that the card lists itself, which are addresses."""
    listed = [asset for asset in card.get("assets") or () if isinstance(asset, dict)]
    if not any(asset.get("type") == "icon" for asset in listed):
        listed.insert(0, {"type": "icon", "uri": "ccdefault:", "name": "main", "ext": "png"})
    for kind, name, source in _uses(world):
        if source in uris:
            ending = PurePosixPath(source).suffix.lower().lstrip(".")
            listed.append({"type": kind, "uri": uris[source], "name": name, "ext": ending})
    card["assets"] = listed


def _uses(world: World) -> Iterator[tuple[str, str, str]]:
    for at, source, _ in world.sources():
        if at[0] == "speakers" and at[2] == "faces":
            yield "emotion", str(at[3]), source
        elif at[0] == "backgrounds":
            yield "background", str(at[1]), source
        elif source != world.cover:
            yield "other", PurePosixPath(source).stem, source


def _picture(world: World, cover: bytes | None) -> tuple[bytes, list[Problem]]:
    from PIL import Image, ImageOps

    try:
        if cover and cover.startswith(SIGNATURE) and not (png := read_png(cover, "")).cut_off:
            return png.picture, []
        if cover:
            with Image.open(io.BytesIO(cover), formats=("JPEG", "WEBP", "GIF", "AVIF")) as image:
                return _png(ImageOps.exif_transpose(image).convert("RGBA")), []
    except (LoadError, OSError, ValueError, SyntaxError, KeyError, Image.DecompressionBombError):
        pass
    shade = Image.linear_gradient("L").resize(_SIZE)
    plain = _png(ImageOps.colorize(shade, world.theme.accent or _ACCENT, "#16120f"))
    message = "The cover cannot be made into a PNG, so the card has a plain picture."
    return plain, [Problem("repaired", message, "", "warning")] * bool(world.cover)


def _png(image: Any) -> bytes:
    written = io.BytesIO()
    image.save(written, "PNG")
    return written.getvalue()
