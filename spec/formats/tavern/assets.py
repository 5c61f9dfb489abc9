"""A card's pictures: its icon, emotions and backgrounds, and those that its greetings show."""

import re
from base64 import b64decode
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from ...problems import Place
from ...world import World
from ..translation import Foreign, Reader, Translation
from .fields import Fields, Ids, filled
from .shapes import Json

_ENDINGS = ("png", "jpg", "jpeg", "webp", "gif", "avif", "svg")
EMBEDDED = "embeded://"
_WEB = re.compile(r"https?://", re.IGNORECASE)
_DEFAULT = "ccdefault:"


class Assets:
    def __init__(self, foreign: Foreign, out: Translation) -> None:
        self._foreign = foreign
        self._out = out
        self._ids = Ids()
        # By address.
        self._sources: dict[str, str] = {}
        self._loose: list[str] = []
        # The addresses of the card's assets, by name.
        self._listed: dict[str, str] = {}

    def read(self, card: Fields, character: str) -> Json:
        """The keys of the world that the card's assets fill."""
        cover, faces, backgrounds = "", dict[str, str](), dict[str, Json]()
        listed = [*card.each("assets"), *_risu_assets(card)]
        self._listed = {asset.text("name"): asset.text("uri") for asset in listed}
        for asset in sorted(listed, key=lambda asset: asset.data.get("name") != "main"):
            kind, name, uri = asset.text("type"), asset.text("name"), asset.text("uri")
            if uri == _DEFAULT and kind != "icon":
                continue  # The app's own background, or the player's own picture.
            stem = "cover" if kind == "icon" and not cover else name
            source = self.source(uri, asset.at, stem, asset.text("ext"))
            if not source:
                continue
            if kind == "icon" and not cover:
                cover = source
            elif kind == "emotion":
                faces.setdefault(name or "neutral", source)
            elif kind == "background":
                id = PurePosixPath(source).stem if source in self._out.media else ""
                id = id or self._ids.new(name, "background")
                backgrounds[id] = filled(source=source, default=not backgrounds)
            elif source in self._out.media:
                self._loose.append(source)
        cover = cover or self.source(_DEFAULT, (), "cover")
        if faces or len(backgrounds) > 1:
            message = "Emotions and backgrounds are kept, but nothing chooses between them."
            hint = "With `directives: true` under `settings`, the narrator does."
            self._out.will_not_run(message, (*card.at, "assets"), hint)
        speaker = filled(portrait=cover or faces.get("neutral"), faces=faces)
        speakers = speaker and {Ids().new(character, "character"): {"name": character, **speaker}}
        return filled(cover=cover, speakers=speakers, backgrounds=backgrounds)

    def shown(self, address: str, at: Place) -> str:
        """The source of a picture in a text."""
        source = self.source(
            address, at, "picture" if "data:" in address else PurePosixPath(address).stem
        )
        if source in self._out.media:
            self._loose.append(source)
        return source

    def loose(self) -> list[str]:
        """The files that no key of the world names."""
        return list(dict.fromkeys(self._loose))

    def source(self, uri: str, at: Place, name: str, ending: str = "") -> str:
        """A file of the world's or an address, or "" if there is no such picture."""
        written = uri
        if not (_WEB.match(uri) or reader(self._foreign, uri)):
            # It may be an asset's name, or a path that ends in one.
            uri = self._listed.get(uri) or self._listed.get(PurePosixPath(uri).stem) or uri
        if _WEB.match(uri):
            return "https:" + uri.partition(":")[2]
        if uri in self._sources:
            return self._sources[uri]
        typed = re.match(r"data:\w+/(\w+)", uri)
        ending = typed[1] if typed else PurePosixPath(written[-200:]).suffix or ending
        ending = "png" if uri == _DEFAULT else ending.lower().lstrip(".")
        read = reader(self._foreign, uri)
        if read is None:
            if uri != _DEFAULT:
                self._out.will_not_run(f"The picture '{uri[:60]}' is not in the file.", at)
            return ""
        if ending not in (*_ENDINGS, "", "unknown"):
            self._out.will_not_run(
                f"The asset '{name[:60]}' is not a picture, and is left out.", at
            )
            return ""
        stem = self._ids.new(name.removesuffix(f".{ending}"), "picture")
        source = self._sources[uri] = f"images/{stem}.{ending if ending in _ENDINGS else 'png'}"
        self._out.media[source] = read
        return source


def reader(foreign: Foreign, uri: str) -> Reader | None:
    content = foreign.picture if uri == _DEFAULT else None
    if uri.startswith("data:"):
        header, _, payload = uri.partition(",")
        try:
            encoded = header.endswith(";base64")
            content = b64decode(payload + "==") if encoded else unquote_to_bytes(payload)
        except ValueError:
            return None
    if content:
        return lambda: content
    path = re.sub(r"^embedd?ed://", "", uri)
    return foreign.assets.get(path) or foreign.assets.get(unquote(path))


def write_assets(world: World, links: list[Any]) -> list[Json]:
    """`links` are the assets of the original card that were addresses."""
    character = [s for s in world.speakers.values() if s.name == world.character]
    named = [("icon", "main", world.cover)]
    named += [("emotion", *face) for speaker in character for face in speaker.faces.items()]
    named += [("background", id, each.source) for id, each in world.backgrounds.items()]
    named += [("other", PurePosixPath(source).stem, source) for source in world.assets]
    by_uri = {link["uri"]: link for link in filter(is_link, links)}
    assets = []
    for kind, name, source in named:
        uri = source if "://" in source else _DEFAULT if kind == "icon" else EMBEDDED + source
        ending = "png" if uri == _DEFAULT else PurePosixPath(source).suffix[1:] or "unknown"
        assets.append(by_uri.pop(uri, {"type": kind, "uri": uri, "name": name, "ext": ending}))
    shown = ("icon", "emotion", "background")
    return assets + [link for link in by_uri.values() if link.get("type") not in shown]


def is_link(asset: Any) -> bool:
    uri = asset.get("uri") if isinstance(asset, dict) else None
    return isinstance(uri, str) and uri.startswith(("http://", "https://", _DEFAULT))


def is_own_picture(asset: Any) -> bool:
    """What every card with a cover lists, so that there is no need to remember it."""
    return asset == {"type": "icon", "uri": _DEFAULT, "name": "main", "ext": "png"}


def _risu_assets(card: Fields) -> list[Fields]:
    """Before V3, Risu listed them as [name, address, ending]."""
    extensions = card.data.get("extensions")
    if not isinstance(extensions, dict) or not isinstance(extensions.get("risuai"), dict):
        return []
    risu = card.within("extensions").within("risuai")
    return [
        Fields(dict(zip(("type", "name", "uri"), (kind, *row), strict=False)), risu.at, card.out)
        for key, kind in (("emotions", "emotion"), ("additionalAssets", "other"))
        for row in risu.items(key)
        if isinstance(row, list)
    ]
