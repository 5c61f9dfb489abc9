"""Reading and writing stories. Every method blocks, and is one transaction."""

import time
from collections.abc import Collection, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, case, delete, func, insert, select, update

from ...spec.package import Package
from ...spec.state import State
from ...spec.world import World
from ..errors import DeletedStoryError, NoSuchStoryError
from ..events import Checkpoint, Total
from ..line import Line
from ..steps import LOCAL_USER, Input, Setup, Step, Usage, new_id
from .allowances import Allowances
from .annotations import Annotations, Vectors, add_annotations, count_annotations
from .board import Board
from .catalog import Catalog
from .credentials import Credentials
from .database import Database
from .lines import line_to
from .personas import Personas
from .pictures import Pictures, add_pictures
from .pinning import PINNING, pin, version_of
from .publications import Publications
from .records import INPUT, SETUP, STEP, dump, read, read_world
from .rooms import Rooms, room_of
from .saved import Call, Saved, Whole
from .tables import calls, checkpoints, files, inputs, media, steps, stories, worlds
from .turn_rows import (
    add_calls,
    add_input,
    add_steps,
    excerpt,
    has_input,
    move_head,
    set_up,
    settle,
    standing,
    variant_ids,
)
from .users import Users
from .works import Works


class Store:
    def __init__(self, location: Path | str) -> None:
        self._database = Database(location)
        self.conninfo = self._database.conninfo
        self._owner = LOCAL_USER
        self.credentials = Credentials(self._database)
        self.users = Users(self._database)
        self.rooms = Rooms(self._database)
        self.allowances = Allowances(self._database)
        self.publications = Publications(self._database)
        self.annotations = Annotations(self._database)
        self.board = Board(self._database)

    def of(self, user: str) -> Self:
        """The same database, as this user has it: another's stories, works and personas are
        missing. What reads part of a story by its id trusts that the story was found first."""
        view = copy(self)
        view._owner = user
        return view

    @property
    def catalog(self) -> Catalog:
        return Catalog(self._database, self._owner)

    @property
    def works(self) -> Works:
        return Works(self._database, self._owner)

    @property
    def personas(self) -> Personas:
        return Personas(self._database, self._owner)

    def vectors(self, story: str) -> Vectors:
        return Vectors(self._database, story)

    def pictures(self, story: str) -> Pictures:
        return Pictures(self._database, story)

    def close(self) -> None:
        self._database.close()

    def create(self, whole: Whole) -> Saved:
        id, package, line = new_id(), whole.package, whole.line
        story = {"id": id, "owner": self._owner, "source": whole.source, "title": whole.title}
        story |= standing(line) | {"setup": dump(SETUP, whole.setup)}
        story["excerpt"], version = excerpt(package.world, line), version_of(package)
        with self._database.transaction(writes=True, about=PINNING) as connection:
            connection.execute(
                insert(stories), story | {"world": pin(connection, package, version)}
            )
            add_steps(connection, id, whole.tree)
            add_calls(connection, id, whole.calls)
            add_annotations(connection, id, whole.annotations)
            add_pictures(connection, id, whole.pictures)
            for input in whole.pending:
                add_input(connection, id, input)
            for checkpoint in whole.checkpoints:
                connection.execute(insert(checkpoints), {"story": id, **checkpoint.model_dump()})
            held = variant_ids(connection, line), list(whole.pending), list(whole.checkpoints)
        return Saved(
            id,
            whole.source,
            package.world,
            whole.setup,
            line,
            *held,
            bool(whole.annotations),
            story["owner"],
        )

    def whole(self, id: str) -> Whole:
        named = select(media.c.name, media.c.digest).join(stories, stories.c.world == media.c.world)
        named = named.where(stories.c.id == id).order_by(media.c.name)
        made = select(*(calls.c[name] for name in Call.__slots__)).where(calls.c.story == id)
        made = made.order_by(calls.c.made_at, calls.c.id)
        with self._database.transaction() as connection:
            saved, noted = self.load(id), self.annotations.of(id)
            title = connection.scalar(select(stories.c.title).where(stories.c.id == id)) or ""
            readers = {name: partial(self._file, each) for name, each in connection.execute(named)}
            spent = [Call(*row) for row in connection.execute(made)]
            kept = self.tree(id), title, saved.pending, saved.checkpoints, spent, noted
            package, drawn = Package(saved.world, readers), self.pictures(id).all()
        return Whole(package, saved.source, saved.setup, saved.line, *kept, drawn)

    def _file(self, digest: str) -> bytes:
        with self._database.transaction() as connection:
            content = connection.scalar(select(files.c.content).where(files.c.digest == digest))
        if content is None:
            raise NoSuchStoryError
        return content

    def load(self, id: str) -> Saved:
        query = select(stories.c.source, stories.c.setup, stories.c.head, worlds.c.body)
        query = query.add_columns(stories.c.deleted_at, stories.c.owner).join(worlds)
        query = query.where(stories.c.owner == self._owner)
        waiting = select(inputs).where(inputs.c.story == id, inputs.c.pending > 0)
        with self._database.transaction() as connection:
            story = connection.execute(query.where(stories.c.id == id)).first()
            if story is None:
                raise NoSuchStoryError
            if story.deleted_at is not None:
                raise DeletedStoryError
            line = line_to(self._database, connection, story.head)
            pending = connection.execute(waiting.order_by(inputs.c.pending)).all()
            return Saved(
                id,
                story.source,
                read_world(story.body),
                read(SETUP, story.setup),
                line,
                variant_ids(connection, line),
                [read(INPUT, row.body) for row in pending],
                _checkpoints(connection, id),
                bool(count_annotations(connection, id)),
                story.owner,
                {row.id: row.due_at for row in pending if row.due_at},
                *room_of(connection, id),
            )

    def line_to(self, story: str, step: str) -> Line | None:
        """None if the story has no such step."""
        ours = select(steps.c.id).where(steps.c.story == story, steps.c.id == step)
        with self._database.transaction() as connection:
            return line_to(self._database, connection, step) if connection.scalar(ours) else None

    def tree(self, story: str) -> list[Step]:
        """Every step, parents first, and otherwise in the order in which they were made."""
        query = select(steps.c.body).where(steps.c.story == story)
        query = query.order_by(steps.c.made_at, steps.c.variant, steps.c.id)
        with self._database.transaction() as connection:
            bodies = list(connection.scalars(query))
        return sorted((read(STEP, body) for body in bodies), key=lambda step: step.depth)

    def totals(self, story: str) -> list[Total]:
        """One for each model, in the order in which they were first called."""
        summed = "prompt_tokens", "cached_tokens", "reply_tokens", "seconds"
        query = select(
            calls.c.model,
            func.count().label("calls"),
            *(func.coalesce(func.sum(calls.c[name]), 0).label(name) for name in summed),
            func.max(case((calls.c.estimated, 1), else_=0)).label("estimated"),
        )
        query = query.where(calls.c.story == story).group_by(calls.c.model)
        with self._database.transaction() as connection:
            rows = connection.execute(query.order_by(func.min(calls.c.made_at), calls.c.model))
            return [Total.model_validate(row, from_attributes=True) for row in rows]

    def setup(self, story: str) -> Setup:
        with self._database.transaction() as connection:
            body = connection.scalar(select(stories.c.setup).where(stories.c.id == story))
        if body is None:
            raise NoSuchStoryError
        return read(SETUP, body)

    def world_of(self, story: str) -> World:
        query = select(worlds.c.body).join(stories).where(stories.c.id == story)
        with self._database.transaction() as connection:
            body = connection.scalar(query.where(stories.c.deleted_at.is_(None)))
        if body is None:
            raise NoSuchStoryError
        return read_world(body)

    def played_with(self, step: str) -> World:
        """The version of its world with which a step was made."""
        query = select(worlds.c.body).join(steps).where(steps.c.id == step)
        with self._database.transaction() as connection:
            return read_world(connection.scalar(query) or "")

    def is_current(self, story: str, package: Package) -> bool:
        """Whether this is the version of the world that the story has."""
        query = select(worlds.c.digest).join(stories).where(stories.c.id == story)
        digest = version_of(package).digest
        with self._database.transaction() as connection:
            return connection.scalar(query) == digest

    def change_world(
        self,
        story: str,
        package: Package,
        setup: Setup,
        old: Line,
        new: Line,
        added: Sequence[Step],
    ) -> list[str]:
        """A commit, together with the new version of the world that its steps were made with."""
        version = version_of(package)
        with self._database.transaction(writes=True) as connection:
            pinned = {"world": pin(connection, package, version), "setup": dump(SETUP, setup)}
            pinned["excerpt"] = excerpt(package.world, new)
            connection.execute(update(stories).where(stories.c.id == story).values(pinned))
            return move_head(connection, story, package.world, old, new, added)

    def set_up(self, story: str, line: Line, setup: Setup) -> None:
        with self._database.transaction(writes=True, about=story) as connection:
            set_up(connection, story, line, setup)

    def last_state(self, source: str) -> State | None:
        """Where the story of this world that was played last stands."""
        query = select(stories.c.head).where(
            stories.c.owner == self._owner,
            stories.c.source == source,
            stories.c.deleted_at.is_(None),
        )
        query = query.order_by(stories.c.played_at.desc(), stories.c.id).limit(1)
        with self._database.transaction() as connection:
            head = connection.scalar(query)
            return line_to(self._database, connection, head).state if head else None

    def set_checkpoint(
        self, story: str, id: str, checkpoint: Checkpoint | None
    ) -> list[Checkpoint]:
        """Keep it, or with None forget it. Returns all that the story then has."""
        with self._database.transaction(writes=True, about=story) as connection:
            this = checkpoints.c.story == story, checkpoints.c.id == id
            connection.execute(delete(checkpoints).where(*this))
            if checkpoint:
                connection.execute(insert(checkpoints), {"story": story, **checkpoint.model_dump()})
            return _checkpoints(connection, story)

    def variants(self, family: str) -> list[Step]:
        query = select(steps.c.body).where(steps.c.family == family).order_by(steps.c.variant)
        with self._database.transaction() as connection:
            return [read(STEP, body) for body in connection.scalars(query)]

    def media(self, story: str, name: str) -> bytes | None:
        held = files.join(media).join(stories, stories.c.world == media.c.world)
        query = select(files.c.content).select_from(held)
        with self._database.transaction() as connection:
            return connection.scalar(query.where(stories.c.id == story, media.c.name == name))

    def add_input(self, story: str, input: Input, due: bool = True) -> bool:
        """Keep an input as pending. False if the story has had it before."""
        with self._database.transaction(writes=True, about=story) as connection:
            if has_input(connection, story, input.id):
                return False
            add_input(connection, story, input, due)
        return True

    def has_input(self, story: str, id: str) -> bool:
        with self._database.transaction() as connection:
            return has_input(connection, story, id)

    def set_due(self, story: str, ids: Collection[str], due: bool) -> None:
        change = update(inputs).where(inputs.c.story == story, inputs.c.id.in_(ids))
        with self._database.transaction(writes=True, about=story) as connection:
            connection.execute(change.values(due_at=time.time() if due else None))

    def add_calls(self, story: str, spent: Sequence[Usage]) -> None:
        with self._database.transaction(writes=True, about=story) as connection:
            add_calls(connection, story, list(map(Call.of, spent)))

    def commit(
        self,
        story: str,
        world: World,
        old: Line,
        new: Line,
        added: Sequence[Step],
        settled: Sequence[Input],
        spent: Sequence[Usage] = (),
    ) -> list[str]:
        """Add steps, move the head and settle inputs: all of it, or none. Returns the variants."""
        with self._database.transaction(writes=True, about=story) as connection:
            add_calls(connection, story, list(map(Call.of, spent)))
            settle(connection, story, settled)
            return move_head(connection, story, world, old, new, added)


def _checkpoints(connection: Connection, story: str) -> list[Checkpoint]:
    query = select(checkpoints).where(checkpoints.c.story == story)
    query = query.order_by(checkpoints.c.made_at, checkpoints.c.id)
    return [
        Checkpoint.model_validate(row, from_attributes=True) for row in connection.execute(query)
    ]
