"""The files of a world's folder, by name."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from ..chat import Chat, Exchange
from ..loading.chats import CHAT_FILE
from ..loading.files import Reader, inside
from ..loading.interface import SOURCE_ENDINGS, UI
from ..package import Package
from ..world import World
from .names import Names
from .tidy import keys_of, tidy
from .yamltext import to_yaml

WORLD_FILE = "world.yaml"
REPORT_FILE = "import-report.txt"
Contents = dict[str, Reader]


def contents(package: Package, text: bytes = b"") -> Contents:
    """`text` is the world's own YAML, which is kept as written if it can be."""
    names = Names([WORLD_FILE, CHAT_FILE, REPORT_FILE, *package.tests])
    if text and all(map(Names().claim, {inside(name) for name in package.media})):
        files = {inside(name): read for name, read in package.media.items()}
    else:
        package, text = with_media_in(package, names), b""
        files = dict(package.media)
    data = keys_of(package.world)
    files |= split_interface(data, names) | dict(package.tests)
    if package.chat is not None:
        files[CHAT_FILE] = holding(to_yaml(_chat(package.chat)))
    return {WORLD_FILE: holding(text or to_yaml(data)), **files}


def holding(content: str | bytes) -> Reader:
    return partial(bytes, content.encode() if isinstance(content, str) else content)


def with_media_in(package: Package, names: Names) -> Package:
    """The package with another name for each file whose own is unsafe or taken."""
    return renamed_media(package, {name: names.for_media(name) for name in package.media})


def renamed_media(package: Package, moves: Mapping[str, str]) -> Package:
    moves = {old: new for old, new in moves.items() if old != new}
    if not moves:
        return package

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key == "extras" else moved(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(moved, value))
        return moves.get(value, value) if isinstance(value, str) else value

    media = {moves.get(name, name): read for name, read in package.media.items()}
    return replace(package, world=World.model_validate(moved(tidy(package.world))), media=media)


def split_interface(data: dict[str, Any], names: Names) -> Contents:
    """Moves the interface's source out of `data`. What cannot be a file of its name stays."""
    ui, files = data.get(UI, {}), Contents()
    sources: dict[str, str] = ui.get("files", {})
    entry = ui.get("entry", "index.tsx")
    if entry not in sources:
        return files
    for name, source in list(sources.items()):
        is_text = not source.startswith("\ufeff") and "\0" not in source
        if is_text and name.lower().endswith(SOURCE_ENDINGS) and names.claim(f"{UI}/{name}"):
            files[f"{UI}/{name}"] = holding(sources.pop(name))
    if not sources:
        del ui["files"]
    if not ui:
        del data[UI]
    return files


def _chat(chat: Chat) -> dict[str, Any]:
    def changed(part: Chat | Exchange) -> dict[str, Any]:
        usual = asdict(type(part)())
        return {key: tidy(value) for key, value in asdict(part).items() if value != usual[key]}

    return changed(replace(chat, exchanges=())) | {"exchanges": list(map(changed, chat.exchanges))}
