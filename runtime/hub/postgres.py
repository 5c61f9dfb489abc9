"""A hub on PostgreSQL's advisory locks and LISTEN/NOTIFY.

One session holds all of a process's locks, and that session's pid is the process's address. So
however a process ends, PostgreSQL frees what it held, and there is no lease to wait out.
"""

import asyncio
import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, LiteralString

import psycopg
from psycopg import AsyncConnection, sql

from ..errors import StoreError
from .hub import Hub

_EVERYONE = "taleloom"
# NOTIFY takes less than 8,000 bytes.
_PIECE = 7900
_PULSE_SECONDS, _PATIENCE_SECONDS = 0.5, 10
# A machine that vanishes closes no connection, so PostgreSQL must find out by asking.
_SETTINGS = (
    "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; "
    "SET synchronous_commit = off"
)
_HOLDERS = """
SELECT pid FROM pg_locks
WHERE locktype = 'advisory' AND granted AND objsubid = 1
  AND classid = ((%(key)s::bigint >> 32) & 4294967295)::oid
  AND objid = (%(key)s::bigint & 4294967295)::oid
  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_NOTIFY = "SELECT count(pg_notify(c, p)) FROM unnest(%s::text[], %s::text[]) AS pieces(c, p)"
# Every process holds this one, shared, for as long as it can be reached.
_PRESENT = "present"

_log = logging.getLogger(__name__)


class PostgresHub(Hub):
    shared = True

    def __init__(self, conninfo: str) -> None:
        super().__init__()
        self._conninfo = conninfo
        self._connections: list[AsyncConnection[Any]] = []
        self._held: set[str] = set()
        self._claiming = asyncio.Lock()
        self._present: set[int] = set()
        self._outbox: dict[str, list[str]] = defaultdict(list)
        self._has_mail, self._all_sent = asyncio.Event(), asyncio.Event()
        self._all_sent.set()
        self._running: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return bool(self.address)

    async def open(self) -> None:
        try:
            await self._connect()
        except psycopg.Error as error:
            await self._disconnect()
            raise _unreachable(error) from None
        self._running = asyncio.create_task(self._stay_connected())

    async def close(self) -> None:
        await self._flush()
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])
        await self._disconnect()

    async def claim(self, key: str) -> int:
        # A caller that is cancelled must not leave a lock that nobody knows of.
        return await asyncio.shield(asyncio.ensure_future(self._claim(key)))

    async def release(self, key: str) -> None:
        if key in self._held:
            await self._flush()
        async with self._claiming:
            if key in self._held:
                self._held.remove(key)
                with suppress(StoreError):
                    await self._ask("SELECT pg_advisory_unlock(%(key)s)", key)

    def is_there(self, address: int) -> bool:
        return address in self._present

    def send(self, topic: str, message: Any, to: int | None = None) -> None:
        super().send(topic, message, to)
        if to != self.address and self.connected:
            channel = _EVERYONE if to is None else _channel(to)
            self._outbox[channel].append(json.dumps([topic, message], separators=(",", ":")))
            self._all_sent.clear()
            self._has_mail.set()

    async def _claim(self, key: str) -> int:
        async with self._claiming:
            while key not in self._held:
                if await self._ask("SELECT pg_try_advisory_lock(%(key)s)", key) == [True]:
                    self._held.add(key)
                elif holders := await self._ask(_HOLDERS, key):
                    self._present.add(holders[0])
                    return holders[0]
            return self.address

    async def _ask(self, query: LiteralString, key: str) -> list[Any]:
        if not self._connections:
            raise StoreError("The database cannot be reached. Taleloom keeps trying.")
        locks = self._connections[0]
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                cursor = await locks.execute(query, {"key": _number(key)})
                return [row[0] for row in await cursor.fetchall()]
        except (psycopg.Error, TimeoutError) as error:
            # Nobody knows now what it holds. The next pulse begins afresh.
            await locks.close()
            raise _unreachable(error) from None

    async def _flush(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._all_sent.wait(), 1)

    async def _connect(self) -> None:
        made: list[AsyncConnection[Any]] = []
        try:
            for _ in "locks", "listening", "sending":
                made.append(await AsyncConnection.connect(self._conninfo, autocommit=True))
                await made[-1].execute(_SETTINGS)
            address = (await (await made[0].execute("SELECT pg_backend_pid()")).fetchall())[0][0]
            for channel in _EVERYONE, _channel(address):
                await made[1].execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
            await made[0].execute("SELECT pg_advisory_lock_shared(%s)", [_number(_PRESENT)])
        except BaseException:
            await _close_all(made)
            raise
        self._connections, self.address = made, address

    async def _disconnect(self) -> None:
        connections, self._connections, self.address = self._connections, [], 0
        for kept in self._held, self._present, self._outbox:
            kept.clear()
        self._all_sent.set()
        await _close_all(connections)

    async def _stay_connected(self) -> None:
        while True:
            try:
                async with asyncio.TaskGroup() as group:
                    for work in self._pulse(), self._hear(), self._post():
                        group.create_task(work)
            except* (psycopg.Error, StoreError):
                _log.warning("The connection to the database was lost")
            await self._disconnect()
            self._deliver(self.LOST, 0, None)
            while not self.connected:
                await asyncio.sleep(_PULSE_SECONDS)
                with suppress(psycopg.Error):
                    await self._connect()

    async def _pulse(self) -> None:
        """Finds out who has gone, and whether this process still has its locks."""
        while True:
            async with self._claiming:
                known = set(self._present)
                present = set(await self._ask(_HOLDERS, _PRESENT))
            self._present = present | (self._present - known)
            for address in known - present:
                self._deliver(self.LEFT, self.address, address)
            await asyncio.sleep(_PULSE_SECONDS)

    async def _hear(self) -> None:
        begun: dict[tuple[str, int], list[str]] = defaultdict(list)
        async for notice in self._connections[1].notifies():
            address, left, piece = (*notice.payload.split(" ", 2), "", "")[:3]
            if not address.isdecimal() or (sender := int(address)) == self.address:
                continue
            begun[key := (notice.channel, sender)].append(piece)
            if left == "0":
                self._present.add(sender)
                with suppress(ValueError):
                    for topic, message in json.loads("".join(begun.pop(key))):
                        self._deliver(topic, sender, message)

    async def _post(self) -> None:
        """All that has gathered goes in one transaction, so a busy process sends no more often."""
        while await self._has_mail.wait():
            self._has_mail.clear()
            outbox, self._outbox = self._outbox, defaultdict(list)
            pieces = [(to, piece) for to, mail in outbox.items() for piece in self._pieces(mail)]
            if pieces:
                columns = [list(column) for column in zip(*pieces, strict=True)]
                await self._connections[2].execute(_NOTIFY, columns)
            if not self._outbox:
                self._all_sent.set()

    def _pieces(self, mail: list[str]) -> Iterator[str]:
        """Each says how many follow. That also keeps PostgreSQL from dropping equal ones."""
        text = f"[{','.join(mail)}]"
        starts = range(0, len(text), _PIECE)
        for number, start in enumerate(starts, 1):
            yield f"{self.address} {len(starts) - number} {text[start : start + _PIECE]}"


async def _close_all(connections: list[AsyncConnection[Any]]) -> None:
    for connection in connections:
        await connection.close()


def _channel(address: int) -> str:
    return f"{_EVERYONE}_{address}"


def _number(key: str) -> int:
    digest = hashlib.blake2b(key.encode(errors="replace"), digest_size=8, person=b"taleloom.hub")
    return int.from_bytes(digest.digest(), signed=True)


def _unreachable(error: Exception) -> StoreError:
    """Players may read it, so the driver's words, which name hosts, go to the log."""
    _log.warning("The database cannot be reached: %s", error)
    return StoreError("The database cannot be reached. Taleloom keeps trying.")
