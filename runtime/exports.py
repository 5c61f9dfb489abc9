"""A story as a file to take away."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from ..spec.chat import Chat, Exchange
from ..spec.formats.tavern.chat_export import write_chat
from ..spec.saving import slug
from .archive import write_archive
from .cast import cast_of
from .display import speaker
from .inert import defused, escaped
from .steps import Step
from .store import Whole
from .transcript import told, transcript

Format = Literal["markdown", "json", "jsonl"]


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    media_type: str
    content: bytes


def export(whole: Whole, format: Format) -> Export:
    ending, media_type, write = _FORMATS[format]
    name = slug(whole.title or whole.package.world.name, "story")
    return Export(f"{name}.{ending}", media_type, write(whole))


def _markdown(whole: Whole) -> bytes:
    """The line as it reads."""
    world = whole.package.world
    blocks = [f"# {escaped(whole.title or world.name)}"]
    for passage in transcript(whole.line.steps_in(whole.tree), world):
        if passage.step.kind == "action" and passage.said:
            blocks.append(f"> *{escaped(passage.said).strip()}*")
        elif passage.said:
            blocks.append(
                "\n".join(f"> {line}".rstrip() for line in defused(passage.said).splitlines())
            )
        if passage.text:
            name = speaker(world, passage.step.staged)[0] if passage.step.narrated else ""
            blocks += [f"**{escaped(name).strip()}**"] * bool(name) + [defused(passage.text)]
    if ending := whole.line.state.ending:
        blocks += ["---", defused(ending)]
    return ("\n\n".join(blocks) + "\n").encode()


def _chat(whole: Whole) -> bytes:
    world, setup = whole.package.world, whole.setup
    cast = cast_of(world, setup.persona)
    chat = Chat(
        player=cast["user"],
        character=cast["char"] or world.name,
        exchanges=tuple(_exchanges(whole)),
        memory=whole.line.state.memory,
        note=setup.note,
        note_depth=setup.note_depth,
    )
    return write_chat(chat, datetime.now(UTC).replace(microsecond=0)).encode()


def _exchanges(whole: Whole) -> Iterator[Exchange]:
    """The line, with the other variants of each reply as its swipes."""
    families: dict[str, list[Step]] = defaultdict(list)
    for step in whole.tree:
        families[step.family].append(step)
    for passage in transcript(whole.line.steps_in(whole.tree)):
        step, variants = passage.step, families[passage.step.family]
        if passage.said or passage.text:
            replies = [passage.text if each is step else told(each) for each in variants]
            chosen = next(number for number, each in enumerate(variants) if each is step)
            name = speaker(whole.package.world, step.staged)[0] if step.narrated else ""
            kept = tuple(replies) if passage.text else ()
            yield Exchange(passage.said, kept, chosen, name, step.aside)


_FORMATS: dict[Format, tuple[str, str, Callable[[Whole], bytes]]] = {
    "markdown": ("md", "text/markdown", _markdown),
    "json": ("json", "application/json", write_archive),
    "jsonl": ("jsonl", "application/jsonl", _chat),
}
