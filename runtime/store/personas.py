"""The names and descriptions that a player has saved to play under."""

import time
from dataclasses import asdict, dataclass

from sqlalchemy import delete, insert, select, update

from ..steps import LOCAL_USER
from .database import Database
from .tables import personas

_OURS = personas.c.owner == LOCAL_USER


@dataclass(frozen=True, slots=True)
class SavedPersona:
    id: str
    name: str
    description: str
    is_default: bool


class Personas:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[SavedPersona]:
        """The oldest first."""
        columns = personas.c["id", "name", "description", "is_default"]
        query = select(*columns).where(_OURS).order_by(personas.c.made_at)
        with self._database.transaction() as connection:
            return [SavedPersona(*row) for row in connection.execute(query)]

    def save(self, persona: SavedPersona) -> None:
        """Add it or change it. One that is the default takes that from any other."""
        row = asdict(persona)
        with self._database.transaction(writes=True) as connection:
            if persona.is_default:
                connection.execute(update(personas).where(_OURS).values(is_default=False))
            change = update(personas).where(_OURS, personas.c.id == persona.id).values(row)
            if not connection.execute(change).rowcount:
                row |= {"owner": LOCAL_USER, "made_at": time.time()}
                connection.execute(insert(personas), row)

    def delete(self, id: str) -> None:
        with self._database.transaction(writes=True) as connection:
            connection.execute(delete(personas).where(_OURS, personas.c.id == id))
