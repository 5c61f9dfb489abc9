"""The rooms of all users' stories: their floors, seats and links."""

import secrets
import time
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, insert, select, update

from ..rooms.floor import Floor
from ..rooms.members import Invited, Member, Place
from .database import Database
from .records import dump, read
from .tables import room_links, rooms, seats, stories
from .users import unseating

_FLOOR = TypeAdapter(Floor)
_KEPT = stories.c.deleted_at.is_(None)


@dataclass(frozen=True, slots=True)
class Link:
    story: str
    place: Invited


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    def open(self, story: str, host: Member, floor: Floor) -> None:
        with self._database.transaction(writes=True, about=story) as connection:
            connection.execute(insert(rooms), {"story": story, "floor": dump(_FLOOR, floor)})
            _seat(connection, story, host)

    def keep(self, story: str, floor: Floor) -> None:
        change = update(rooms).where(rooms.c.story == story).values(floor=dump(_FLOOR, floor))
        with self._database.transaction(writes=True, about=story) as connection:
            connection.execute(change)

    def seat(self, story: str, member: Member) -> None:
        with self._database.transaction(writes=True, about=story) as connection:
            _seat(connection, story, member)

    def unseat(self, story: str, user: str) -> None:
        this = (seats.c.story == story) & (seats.c.member == user)
        with self._database.transaction(writes=True) as connection, unseating(connection, this):
            connection.execute(delete(seats).where(this))

    def seated(self, story: str) -> set[str]:
        with self._database.transaction() as connection:
            return set(connection.scalars(select(seats.c.member).where(seats.c.story == story)))

    def place_of(self, story: str, user: str) -> Place | None:
        """Nobody has a place at a deleted story."""
        query = select(seats.c.place).join(stories)
        query = query.where(seats.c.story == story, seats.c.member == user, _KEPT)
        with self._database.transaction() as connection:
            return connection.scalar(query)

    def joined(self, user: str) -> list[tuple[str, Invited]]:
        """The stories of others at which they have a seat, the one played last first."""
        query = select(seats.c.story, seats.c.place).join(stories)
        query = query.where(seats.c.member == user, seats.c.place != "host", _KEPT)
        with self._database.transaction() as connection:
            rows = connection.execute(query.order_by(stories.c.played_at.desc(), stories.c.id))
            return [(story, place) for story, place in rows]

    def links(self, story: str) -> dict[Invited, str]:
        query = select(room_links.c.place, room_links.c.token).where(room_links.c.story == story)
        with self._database.transaction() as connection:
            return {row.place: row.token for row in connection.execute(query)}

    def set_link(self, story: str, place: Invited, wanted: bool) -> None:
        """Any link that there was stops working."""
        this = room_links.c.story == story, room_links.c.place == place
        with self._database.transaction(writes=True, about=story) as connection:
            connection.execute(delete(room_links).where(*this))
            if wanted:
                row = {"story": story, "place": place, "token": secrets.token_urlsafe(24)}
                connection.execute(insert(room_links), row)

    def follow(self, token: str) -> Link | None:
        query = select(room_links.c.story, room_links.c.place).join(stories)
        with self._database.transaction() as connection:
            row = connection.execute(query.where(room_links.c.token == token, _KEPT)).first()
        return Link(*row) if row else None


def room_of(connection: Connection, story: str) -> tuple[Floor | None, list[Member]]:
    if (floor := connection.scalar(select(rooms.c.floor).where(rooms.c.story == story))) is None:
        return None, []
    query = select(*seats.c["member", "place", "name", "description"]).where(seats.c.story == story)
    rows = connection.execute(query.order_by(seats.c.joined_at, seats.c.member))
    return read(_FLOOR, floor), [Member(*row) for row in rows]


def _seat(connection: Connection, story: str, member: Member) -> None:
    row = {"place": member.place, "name": member.name, "description": member.description}
    change = update(seats).where(seats.c.story == story, seats.c.member == member.id)
    if not connection.execute(change.values(row)).rowcount:
        new = {"story": story, "member": member.id, "joined_at": time.time()}
        connection.execute(insert(seats), row | new)
