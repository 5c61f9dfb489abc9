"""Keeping each version of a world once, with its files."""

import json
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, insert, select

from ...spec.package import Package
from ..steps import LOCAL_USER, new_id
from .tables import files, media, publications, steps, stories, worlds

# What a transaction that pins is about, unless it writes alone. Stories share versions and files.
PINNING = "worlds"


class Version(NamedTuple):
    digest: str
    body: str


def version_of(package: Package) -> Version:
    """It reads every file, which must not keep other stories from being written."""
    digests = {name: sha256(read()).hexdigest() for name, read in sorted(package.media.items())}
    body = json.dumps(package.world.dump(), ensure_ascii=False)
    return Version(sha256((body + json.dumps(digests)).encode()).hexdigest(), body)


def pin(connection: Connection, package: Package, version: Version) -> str:
    """The id of this version of the world, which is stored if it is new."""
    if known := connection.scalar(select(worlds.c.id).where(worlds.c.digest == version.digest)):
        return known
    id = new_id()
    row = {"id": id, "owner": LOCAL_USER, "digest": version.digest, "name": package.world.name}
    connection.execute(insert(worlds), row | {"body": version.body})
    for name, read in package.media.items():
        # It is hashed again, since it may have been saved anew since.
        digest = sha256(content := read()).hexdigest()
        if not connection.scalar(select(files.c.digest).where(files.c.digest == digest)):
            connection.execute(insert(files), {"digest": digest, "content": content})
        connection.execute(insert(media), {"world": id, "name": name, "digest": digest})
    return id


def unpin_unused(connection: Connection) -> None:
    """Erase the world versions and files that no story or publication uses."""
    # Every other writer is waiting, so this asks the indexes and reads no other story.
    unused = select(worlds.c.id).where(
        ~exists().where(stories.c.world == worlds.c.id),
        ~exists().where(publications.c.world == worlds.c.id),
        ~exists().where(steps.c.world == worlds.c.id),
    )
    connection.execute(delete(media).where(media.c.world.in_(unused)))
    connection.execute(delete(worlds).where(worlds.c.id.in_(unused)))
    named = exists().where(media.c.digest == files.c.digest)
    connection.execute(delete(files).where(~named))
