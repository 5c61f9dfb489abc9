"""Worlds that their creators have put in everybody's library. Each is a pinned copy."""

from dataclasses import dataclass
from functools import partial

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, delete, insert, select, update

from ...spec.package import Package
from ...spec.world import World
from ..steps import new_id
from .database import Database
from .pinning import pin, unpin_unused, version_of
from .records import read
from .tables import files, media, publications, stories, users, worlds

_WORLD = TypeAdapter(World)


@dataclass(frozen=True, slots=True)
class Publication:
    id: str
    owner: str
    publisher: str
    # The world's id on its publisher's own shelf.
    source: str
    card: str
    published_at: float
    # Names this version.
    digest: str


_STANDING = publications.join(worlds, publications.c.world == worlds.c.id)
_PUBLICATIONS = select(
    *publications.c["id", "owner"],
    users.c.name,
    *publications.c["source", "card", "published_at"],
    worlds.c.digest,
).select_from(_STANDING.join(users, publications.c.owner == users.c.id))
_FILES = publications.join(media, publications.c.world == media.c.world).join(files)


class Publications:
    """One that is withdrawn is missing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def publish(self, owner: str, source: str, package: Package, card: str, when: float) -> None:
        """A world that was published before keeps its id, so that its stories find it."""
        version, name = version_of(package), package.world.name
        this = (publications.c.owner == owner) & (publications.c.source == source)
        # After a withdrawal, another world may have come to have this id on the shelf.
        gone = publications.c.world.is_(None) & (publications.c.name != name)
        with self._database.transaction(writes=True) as connection:
            connection.execute(delete(publications).where(this, gone))
            world = pin(connection, package, version)
            new = {"world": world, "name": name, "card": card, "published_at": when}
            if not connection.execute(update(publications).where(this).values(new)).rowcount:
                row = {"id": new_id(), "owner": owner, "source": source}
                connection.execute(insert(publications), row | new)
            unpin_unused(connection)

    def withdraw(self, id: str) -> None:
        change = update(publications).where(publications.c.id == id).values(world=None, card="")
        with self._database.erasing() as connection:
            connection.execute(change)
            unpin_unused(connection)

    def all(self) -> list[Publication]:
        """The latest first."""
        return self._list()

    def find(self, id: str) -> Publication | None:
        return next(iter(self._list(publications.c.id == id)), None)

    def newer_than(self, id: str, story: str) -> Publication | None:
        """It, unless it is the version that the story has."""
        pinned = select(stories.c.world).where(stories.c.id == story).scalar_subquery()
        return next(iter(self._list(publications.c.id == id, publications.c.world != pinned)), None)

    def package(self, id: str, *, with_media: bool = True) -> Package | None:
        """Its files are read now, since it may be withdrawn before they are wanted."""
        this = publications.c.id == id
        named = select(media.c.name, files.c.content).select_from(_FILES).where(this)
        with self._database.transaction() as connection:
            body = connection.scalar(select(worlds.c.body).select_from(_STANDING).where(this))
            held = connection.execute(named).all() if with_media else []
        readers = {name: partial(bytes, content) for name, content in held}
        return None if body is None else Package(read(_WORLD, body), readers)

    def file(self, id: str, name: str) -> bytes | None:
        query = select(files.c.content).select_from(_FILES)
        with self._database.transaction() as connection:
            return connection.scalar(query.where(publications.c.id == id, media.c.name == name))

    def _list(self, *which: ColumnElement[bool]) -> list[Publication]:
        query = _PUBLICATIONS.where(*which).order_by(publications.c.published_at.desc())
        with self._database.transaction() as connection:
            return [Publication(*row) for row in connection.execute(query)]
