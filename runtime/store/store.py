"""Reading and writing stories. Every method blocks, and is one transaction."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from ...spec.package import Package
from ...spec.state import State
from ...spec.world import World
from ..errors import DeletedStoryError, NoSuchStoryError, StoreError
from ..events import Checkpoint
from ..line import Line
from ..steps import LOCAL_USER, Input, Setup, Step, new_id
from .catalog import Catalog
from .database import Database
from .personas import Personas
from .tables import checkpoints, files, inputs, media, steps, stories, worlds

T = TypeVar("T")

EXCERPT_LENGTH = 200

_STEP = TypeAdapter(Step)
_INPUT: TypeAdapter[Input] = TypeAdapter(Input)
_SETUP = TypeAdapter(Setup)

# These run on every turn, and building a statement costs more than running it.
_MOVE_HEAD = update(stories).where(
    stories.c.id == bindparam("story_id"), stories.c.head == bindparam("old_head")
)
_ADD_STEP = insert(steps).values(
    world=select(stories.c.world).where(stories.c.id == bindparam("story")).scalar_subquery(),
    variant=select(func.count()).where(steps.c.family == bindparam("family")).scalar_subquery(),
    story=bindparam("story"),
    family=bindparam("family"),
)
_VARIANT_IDS = (
    select(steps.c.id).where(steps.c.family == bindparam("family")).order_by(steps.c.variant)
)
_THIS_INPUT = (inputs.c.story == bindparam("story_id"), inputs.c.id == bindparam("input_id"))
_FIND_INPUT = select(inputs.c.id).where(*_THIS_INPUT)
_SETTLE_INPUT = update(inputs).where(*_THIS_INPUT).values(pending=None)
_LAST_PENDING = select(func.max(inputs.c.pending))


@dataclass(frozen=True, slots=True)
class Saved:
    id: str
    source: str
    world: World
    setup: Setup
    line: Line
    # The ids of the variants of the line's latest reply.
    variants: list[str]
    pending: list[Input]
    checkpoints: list[Checkpoint]


class Store:
    def __init__(self, location: Path | str) -> None:
        self._database = Database(location)
        self.catalog = Catalog(self._database)
        self.personas = Personas(self._database)

    def close(self) -> None:
        self._database.close()

    def create(
        self,
        package: Package,
        source: str,
        setup: Setup,
        line: Line,
        tree: Sequence[Step],
        title: str = "",
    ) -> Saved:
        id = new_id()
        with self._database.transaction(writes=True) as connection:
            story = {"id": id, "owner": LOCAL_USER, "source": source, "title": title}
            story |= _standing(line)
            story |= {"world": _pin(connection, package), "setup": _dump(_SETUP, setup)}
            connection.execute(insert(stories), story)
            _add_steps(connection, id, tree)
            return Saved(
                id, source, package.world, setup, line, _variants(connection, line), [], []
            )

    def load(self, id: str) -> Saved:
        """A story that cannot be read whole is an error, and never a shorter story."""
        query = select(stories.c.source, stories.c.setup, stories.c.head, worlds.c.body)
        query = query.add_columns(stories.c.deleted_at).join(worlds)
        waiting = select(inputs.c.body).where(inputs.c.story == id, inputs.c.pending > 0)
        with self._database.transaction() as connection:
            story = connection.execute(query.where(stories.c.id == id)).first()
            if story is None:
                raise NoSuchStoryError
            if story.deleted_at is not None:
                raise DeletedStoryError
            line = _line(connection, story.head)
            pending = connection.scalars(waiting.order_by(inputs.c.pending))
            return Saved(
                id,
                story.source,
                _read(TypeAdapter(World), story.body),
                _read(_SETUP, story.setup),
                line,
                _variants(connection, line),
                [_read(_INPUT, body) for body in pending],
                _checkpoints(connection, id),
            )

    def line_to(self, step: str) -> Line:
        with self._database.transaction() as connection:
            return _line(connection, step)

    def last_state(self, source: str) -> State | None:
        """Where the story of this world that was played last stands."""
        query = select(stories.c.head).where(
            stories.c.source == source, stories.c.deleted_at.is_(None)
        )
        with self._database.transaction() as connection:
            head = connection.scalar(query.order_by(stories.c.played_at.desc()).limit(1))
            return _line(connection, head).state if head else None

    def set_checkpoint(
        self, story: str, id: str, checkpoint: Checkpoint | None
    ) -> list[Checkpoint]:
        """Keep it, or with None forget it. Returns all that the story then has."""
        with self._database.transaction(writes=True) as connection:
            this = checkpoints.c.story == story, checkpoints.c.id == id
            connection.execute(delete(checkpoints).where(*this))
            if checkpoint:
                connection.execute(insert(checkpoints), {"story": story, **checkpoint.model_dump()})
            return _checkpoints(connection, story)

    def variants(self, family: str) -> list[Step]:
        query = select(steps.c.body).where(steps.c.family == family).order_by(steps.c.variant)
        with self._database.transaction() as connection:
            return [_read(_STEP, body) for body in connection.scalars(query)]

    def media(self, story: str, name: str) -> bytes | None:
        held = files.join(media).join(stories, stories.c.world == media.c.world)
        query = select(files.c.content).select_from(held)
        with self._database.transaction() as connection:
            return connection.scalar(query.where(stories.c.id == story, media.c.name == name))

    def add_input(self, story: str, input: Input) -> bool:
        """Keep an input as pending. False if the story has had it before."""
        with self._database.transaction(writes=True) as connection:
            if connection.scalar(_FIND_INPUT, {"story_id": story, "input_id": input.id}):
                return False
            row = {"story": story, "id": input.id, "body": _dump(_INPUT, input)}
            place = (connection.scalar(_LAST_PENDING) or 0) + 1
            connection.execute(insert(inputs), row | {"pending": place})
        return True

    def commit(
        self, story: str, old: Line, new: Line, added: Sequence[Step], settled: Sequence[Input]
    ) -> list[str]:
        """Add steps, move the head and settle inputs: all of it, or none. Returns the variants."""
        with self._database.transaction(writes=True) as connection:
            moved = {"story_id": story, "old_head": old.head.id, **_standing(new)}
            if connection.execute(_MOVE_HEAD, moved).rowcount != 1:
                raise StoreError("Another running Taleloom has changed this story. Reopen it.")
            _add_steps(connection, story, added)
            for input in settled:
                connection.execute(_SETTLE_INPUT, {"story_id": story, "input_id": input.id})
            return _variants(connection, new)


def _dump(adapter: TypeAdapter[T], value: T) -> str:
    return adapter.dump_json(value).decode()


def _read(adapter: TypeAdapter[T], body: str) -> T:
    try:
        return adapter.validate_json(body)
    except ValidationError as error:
        cause = error.errors()[0]["msg"]
        raise StoreError(f"This story is damaged: a record cannot be read ({cause}).") from None


def _standing(line: Line) -> dict[str, Any]:
    """What a list of stories shows, kept beside the head so that listing loads no steps."""
    texts = (
        text
        for shorter in line.back()
        for text in [
            *(n.text for n in shorter.head.notices if n.style == "story"),
            shorter.head.text,
        ][::-1]
    )
    return {
        "head": line.head.id,
        "turn": line.state.turn,
        "excerpt": next(filter(None, texts), "")[:EXCERPT_LENGTH],
        "ended": line.state.ending is not None,
        "played_at": time.time(),
    }


def _add_steps(connection: Connection, story: str, added: Sequence[Step]) -> None:
    for step in added:
        row = {"id": step.id, "story": story, "parent": step.parent, "family": step.family}
        connection.execute(_ADD_STEP, row | {"made_at": time.time(), "body": _dump(_STEP, step)})


def _variants(connection: Connection, line: Line) -> list[str]:
    return list(connection.scalars(_VARIANT_IDS, {"family": line.latest_reply().head.family}))


def _checkpoints(connection: Connection, story: str) -> list[Checkpoint]:
    query = select(checkpoints).where(checkpoints.c.story == story).order_by(checkpoints.c.made_at)
    return [
        Checkpoint.model_validate(row, from_attributes=True) for row in connection.execute(query)
    ]


def _line(connection: Connection, head: str) -> Line:
    path = select(steps.c.id, steps.c.parent).where(steps.c.id == head).cte(recursive=True)
    path = path.union(select(steps.c.id, steps.c.parent).join(path, steps.c.id == path.c.parent))
    bodies = connection.scalars(select(steps.c.body).join(path, steps.c.id == path.c.id))
    found = sorted((_read(_STEP, body) for body in bodies), key=lambda step: step.depth)
    if [step.depth for step in found] != list(range(len(found) or 1)):
        raise StoreError("This story is damaged: some of its steps are missing.")
    return Line.of(found)


def _pin(connection: Connection, package: Package) -> str:
    """The id of this version of the world, which is stored if it is new."""
    digests: dict[str, str] = {}
    for name, read in sorted(package.media.items()):
        content = read()
        digests[name] = digest = sha256(content).hexdigest()
        if not connection.scalar(select(files.c.digest).where(files.c.digest == digest)):
            connection.execute(insert(files), {"digest": digest, "content": content})
    body = json.dumps(package.world.dump(), ensure_ascii=False)
    digest = sha256((body + json.dumps(digests)).encode()).hexdigest()
    if known := connection.scalar(select(worlds.c.id).where(worlds.c.digest == digest)):
        return known
    id = new_id()
    row = {"id": id, "owner": LOCAL_USER, "digest": digest, "name": package.world.name}
    connection.execute(insert(worlds), row | {"body": body})
    for name, digest in digests.items():
        connection.execute(insert(media), {"world": id, "name": name, "digest": digest})
    return id
