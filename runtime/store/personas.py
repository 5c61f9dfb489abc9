"""The names and descriptions that a player has saved to play under."""

import time
from dataclasses import asdict, dataclass

from sqlalchemy import delete, insert, select, update

from .database import Database
from .tables import personas


@dataclass(frozen=True, slots=True)
class SavedPersona:
    id: str
    name: str
    description: str
    is_default: bool


class Personas:
    def __init__(self, database: Database, owner: str) -> None:
        self._database, self._owner = database, owner
        self._ours = personas.c.owner == owner

    def all(self) -> list[SavedPersona]:
        """The oldest first."""
        columns = personas.c["id", "name", "description", "is_default"]
        query = select(*columns).where(self._ours).order_by(personas.c.made_at, personas.c.id)
        with self._database.transaction() as connection:
            return [SavedPersona(*row) for row in connection.execute(query)]

    def save(self, persona: SavedPersona) -> None:
        """Add it or change it. One that is the default takes that from any other."""
        row = asdict(persona)
        with self._database.transaction(writes=True, about=self._owner) as connection:
            if persona.is_default:
                connection.execute(update(personas).where(self._ours).values(is_default=False))
            change = update(personas).where(self._ours, personas.c.id == persona.id).values(row)
            if not connection.execute(change).rowcount:
                row |= {"owner": self._owner, "made_at": time.time()}
                connection.execute(insert(personas), row)

    def delete(self, id: str) -> None:
        with self._database.transaction(writes=True, about=self._owner) as connection:
            connection.execute(delete(personas).where(self._ours, personas.c.id == id))
