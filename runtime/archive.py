"""A whole story, with every branch and its world: as a JSON file, or as a copy."""

import base64
import re
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from ..spec.loading.files import Carried, read_file
from ..spec.loading.limits import MAX_ARCHIVE_BYTES, MAX_TEXT_BYTES, refusal
from ..spec.loading.media import find_media
from ..spec.loading.text import characters, decode, encoding_of
from ..spec.package import Package
from ..spec.problems import LoadError
from ..spec.saving import holding
from ..spec.state import State
from ..spec.world import World
from .canon.annotations import AnyAnnotation
from .events import Checkpoint
from .line import Line
from .steps import Asked, Narration, Revise, Setup, Step, new_id
from .store import Call, Store, Whole

_KEY = "taleloom_story"
# The database adds these up in 64 bits.
_MOST_COUNTED = 2**32
_STATE = TypeAdapter(State)


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    # The version of this format.
    taleloom_story: Literal[1]
    title: str
    source: str
    setup: Setup
    head: str
    steps: list[Step]
    pending: list[Asked]
    checkpoints: list[Checkpoint]
    calls: list[Call]
    annotations: list[AnyAnnotation] = []
    pictures: dict[str, str] = {}
    world: dict[str, Any]
    media: dict[str, str]


def write_archive(whole: Whole) -> bytes:
    media = {name: base64.b64encode(read()).decode() for name, read in whole.package.media.items()}
    file = _File.model_construct(
        taleloom_story=1,
        title=whole.title,
        source=whole.source,
        setup=whole.setup,
        head=whole.line.head.id,
        steps=list(whole.tree),
        pending=list(whole.pending),
        checkpoints=list(whole.checkpoints),
        calls=list(whole.calls),
        annotations=list(whole.annotations),
        pictures={id: base64.b64encode(data).decode() for id, data in whole.pictures.items()},
        world=whole.package.world.dump(),
        media=media,
    )
    return file.model_dump_json().encode()


def read_archive(path: Path) -> Whole | None:
    """None if the file is something else. Raises `LoadError` for one that cannot be played."""
    if (text := _story_text(path)) is None:
        return None
    try:
        file = _File.model_validate_json(text)
        world = World.model_validate(file.world)
        carried = {name: base64.b64decode(content) for name, content in file.media.items()}
        drawn = {id: base64.b64decode(content) for id, content in file.pictures.items()}
        line = _verified(file, world)
    except ValidationError as error:
        raise _unreadable(error, path) from None
    except ValueError as error:
        raise _damaged(str(error), path) from None
    media, _ = find_media(world, Carried({name: holding(data) for name, data in carried.items()}))
    kept = file.steps, file.title, file.pending, file.checkpoints, file.calls, file.annotations
    return Whole(Package(world, media), file.source, file.setup, line, *kept, drawn)


def copy_story(store: Store, id: str) -> str:
    """The copy's id."""
    return add_story(store, store.whole(id))


def add_story(store: Store, whole: Whole) -> str:
    """Store it as a new story. Its steps get new ids, as the old ones may be there already."""
    ids = {old: new_id() for step in whole.tree for old in (step.id, step.family)}

    def renamed(inputs: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(
            replace(input, step=ids.get(input.step, "")) if isinstance(input, Revise) else input
            for input in inputs
        )

    def with_ids(narration: Narration) -> Narration:
        prompted = replace(narration.prompted, revised=renamed(narration.prompted.revised))
        return replace(narration, prompted=prompted)

    tree = {
        ids[step.id]: replace(
            step,
            id=ids[step.id],
            parent=step.parent and ids[step.parent],
            family=ids[step.family],
            inputs=renamed(step.inputs),
            narration=step.narration and with_ids(step.narration),
        )
        for step in whole.tree
    }
    copy = replace(
        whole,
        line=Line.through(tree, ids[whole.line.head.id]),
        tree=list(tree.values()),
        pending=renamed(whole.pending),
        checkpoints=[c.model_copy(update={"step": ids[c.step]}) for c in whole.checkpoints],
        annotations=[replace(each, step=ids[each.step]) for each in whole.annotations],
    )
    return store.create(copy).id


def _story_text(path: Path) -> str | None:
    """With its media, a story may pass the limit on a world's text."""
    try:
        # A pipe can be read only once.
        if not path.is_file():
            return None
        with path.open("rb") as opened:
            head = opened.read(4096)
        encoding = encoding_of(head)
        if not re.search(r"\A[\ufeff\s]*\{|```", head.decode(encoding, "ignore")):
            return None
        data = read_file(path, MAX_ARCHIVE_BYTES)
    except OSError:
        return None
    if f'"{_KEY}"'.encode(encoding) not in data:
        return None
    if len(data) > MAX_TEXT_BYTES:
        return characters(data, str(path))
    return decode(data, str(path))


def _verified(file: _File, world: World) -> Line:
    """The head's line, once every branch is known to lead to a state that this world can have."""
    tree: dict[str, Step] = {}
    states: dict[str, State] = {}
    families: dict[str, str | None] = {}
    for number, step in enumerate(file.steps):
        parent = tree.get(step.parent or "")
        placed = step.depth == (parent.depth + 1 if parent else 0)
        placed &= (parent is None) == (step.parent is None) == (step.kind == "greeting")
        placed &= families.setdefault(step.family, step.parent) == step.parent
        complete = (step.narration or not step.narrated) and (step.inputs or step.kind == "turn")
        if step.id in tree or not (step.id and placed and complete and (parent or step.snapshot)):
            raise ValueError(f"steps.{number} has no place in the story")
        try:
            state = step.snapshot or states[step.parent or ""].after(step.changes)
            _STATE.validate_python({f.name: getattr(state, f.name) for f in fields(State)})
        except (ValueError, TypeError, AttributeError, LookupError):
            raise ValueError(f"steps.{number} has changes that cannot be applied") from None
        current = state.version == file.setup.version
        if (current or step.id == file.head) and state.variables.keys() != world.variables.keys():
            raise ValueError(f"steps.{number} has other variables than its world")
        tree[step.id], states[step.id] = step, state
    if not {file.head, *(checkpoint.step for checkpoint in file.checkpoints)} <= tree.keys():
        raise ValueError("its head or a checkpoint names a step that is missing")
    for number, each in enumerate(file.annotations):
        first, last = each.span or (0, each.depth)
        placed = each.step in tree and tree[each.step].depth == each.depth
        if not (placed and 0 <= first <= last <= each.depth):
            raise ValueError(f"annotations.{number} has no place in the story")
    if len({each.id for each in file.annotations}) < len(file.annotations):
        raise ValueError("two annotations have one id")
    turns = (each.turn for each in (*states.values(), *file.checkpoints))
    tokens = (n for c in file.calls for n in (c.prompt_tokens, c.cached_tokens, c.reply_tokens))
    if any(abs(count or 0) > _MOST_COUNTED for count in (*turns, *tokens)):
        raise ValueError("a count of turns or tokens is too large")
    for listed in (file.checkpoints, file.pending):
        if len({each.id for each in listed}) < len(listed):
            raise ValueError("two checkpoints or pending inputs have one id")
    return Line.through(tree, file.head)


def _unreadable(error: ValidationError, path: Path) -> LoadError:
    errors = error.errors()
    if any(e["loc"] == (_KEY,) and isinstance(e["input"], int) and e["input"] > 1 for e in errors):
        message = "This story was saved by a newer Taleloom."
        return refusal("bad-story", message, "Upgrade to open it.", str(path))
    place = ".".join(map(str, errors[0]["loc"]))
    return _damaged(f"{place}: " * bool(place) + errors[0]["msg"], path)


def _damaged(cause: str, path: Path) -> LoadError:
    message = f"This saved story is damaged ({cause})."
    return refusal("bad-story", message, "Export it again, or restore a copy.", str(path))
