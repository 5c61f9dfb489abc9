"""Many players at once, each taking a turn every ten seconds.

usage: python benchmarks/load.py [PLAYERS ...] [--seconds N] [--postgres] [--processes N]

Each player has an account, a story of a bundled world and a websocket to a real `taleloom serve`.
The model is scripted, in this process: it answers at once, in 30 pieces over three seconds. So the
time from a player's message to the first word is all the server's, or spent waiting for a core.
Afterwards every story is read back from the database and compared with what was said.
"""

import argparse
import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import quantiles

import psutil
import uvloop
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.app_server import AppServer
from support.cluster import Cluster
from taleloom.runtime.accounts import Roll, SignIns
from taleloom.runtime.beginning import begin_story
from taleloom.runtime.library import find_world
from taleloom.runtime.steps import Setup
from taleloom.runtime.store import Store
from taleloom.spec.loading import load_world

WORLD = "sanatorium"
PAUSE, PIECES, REPLY_SECONDS = 10, 30, 3
PIECE = "The lamp swings, and the hall goes on. "


def event(**delta: object) -> bytes:
    choice = {"index": 0, "delta": delta, "finish_reason": None if delta else "stop"}
    return f"data: {json.dumps({'choices': [choice]})}\n\n".encode()


def chunked(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data)


async def narrate(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    piece = chunked(event(content=PIECE))
    try:
        while head := (await reader.readuntil(b"\r\n\r\n")).lower():
            if head.startswith(b"get"):
                writer.write(b"HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n")
                continue
            await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
            writer.write(
                b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n"
                b"transfer-encoding: chunked\r\n\r\n" + piece
            )
            for _ in range(PIECES - 1):
                await asyncio.sleep(REPLY_SECONDS / PIECES)
                writer.write(piece)
            writer.write(chunked(event() + b"data: [DONE]\n\n") + chunked(b""))
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


class Player:
    def __init__(self, store: Store, story: str, token: str) -> None:
        self.store, self.story, self.token = store, story, token
        self.said: list[str] = []
        self.waits: list[float] = []

    async def join(self, server: AppServer) -> None:
        address = f"{server.url.replace('http', 'ws')}/api/stories/{self.story}/socket"
        headers = {"cookie": f"taleloom={self.token}"}
        self.socket = await connect(
            address, additional_headers=headers, open_timeout=120, ping_interval=None, proxy=None
        )
        await self.socket.recv()

    async def play(self, first: float, turns: int) -> None:
        """A wait counts from when the turn was due, so a server that falls behind gains nothing."""
        for turn in range(turns):
            await asyncio.sleep((due := first + turn * PAUSE) - time.perf_counter())
            self.said.append(text := f"I try door {turn}.")
            await self.socket.send(json.dumps({"type": "say", "id": f"t{turn}", "text": text}))
            async for message in self.socket:
                kind = json.loads(message)["type"]
                if kind == "append" and len(self.waits) == turn:
                    self.waits.append(time.perf_counter() - due)
                elif kind == "done":
                    break

    def is_whole(self) -> bool:
        turns = [step for step in self.store.load(self.story).line.since(0) if step.said]
        replies = all(step.text.count(PIECE.strip()) == PIECES for step in turns)
        return replies and [step.said for step in turns] == self.said


def enrol(store: Store, count: int) -> Iterator[Player]:
    package = load_world(find_world(WORLD))
    for number in range(count):
        user = Roll(store).invite(f"player{number}").user
        saved, _ = begin_story(store.of(user.id), package, Setup(), WORLD, 0)
        yield Player(store.of(user.id), saved.id, SignIns(store).begin(user, None))


async def measure(count: int, seconds: int, processes: int, database: str, folder: str) -> str:
    model = await asyncio.start_server(narrate, "127.0.0.1", 0, backlog=1024)
    address = f"http://127.0.0.1:{model.sockets[0].getsockname()[1]}/v1"
    flags = "--database", database, "--base-url", address, "--model", "scripted"
    with closing(Store(database)) as store, ExitStack() as stack:
        warm, *players = enrol(store, count + 1)
        servers = [
            stack.enter_context(AppServer(folder, *flags, login=True)) for _ in range(processes)
        ]
        running = [psutil.Process(server.pid) for server in servers]
        await warm.join(servers[0])
        await warm.play(time.perf_counter(), 1)
        idle = sum(each.memory_info().rss for each in running)
        for start in range(0, count, 10):
            some = enumerate(players[start : start + 10], start)
            await asyncio.gather(*(player.join(servers[n % processes]) for n, player in some))
        await asyncio.sleep(5)
        gc.freeze()
        chance, began = random.Random(1), time.perf_counter()
        busy = -sum(sum(each.cpu_times()[:2]) for each in running)
        firsts = [began + chance.uniform(0, PAUSE) for _ in players]
        await asyncio.gather(*map(Player.play, players, firsts, [seconds // PAUSE] * count))
        busy += sum(sum(each.cpu_times()[:2]) for each in running)
        grown = sum(each.memory_info().rss for each in running) - idle
        await asyncio.gather(*(player.socket.close() for player in (warm, *players)))
        lost = sum(not player.is_whole() for player in players)
    model.close()
    waits = [wait * 1000 for player in players for wait in player.waits]
    cuts = quantiles(waits, n=100)
    return (
        f"{count} players, {len(waits):,} turns: first word after {cuts[49]:.0f} ms (median), "
        f"{cuts[94]:.0f} ms (95th), {cuts[98]:.0f} ms (99th); {lost} stories lost anything; "
        f"{grown / count / 1e6:.2f} MB a player; {busy / len(waits) * 1000:.0f} ms of CPU a turn"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, nargs="*", default=[500])
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--postgres", action="store_true")
    asked = parser.parse_args()
    for count in asked.players:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            database = str(Path(folder, "taleloom.db"))
            if asked.postgres:
                database = stack.enter_context(Cluster(durable=True)).create()
            print(uvloop.run(measure(count, asked.seconds, asked.processes, database, folder)))


if __name__ == "__main__":
    main()
