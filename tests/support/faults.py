"""Players who note all that a real server promises them, and hold its database to that afterwards.

Every reply names the coins that its directive gives, and a rule counts the player's knocks. So the
state can be worked out from the messages alone.
"""

import itertools
import json
import random
import re
import resource
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import psutil
from websockets.exceptions import ConnectionClosed

from support.app_server import AppServer
from support.model_server import ModelServer
from support.postgres import sql
from taleloom.runtime.errors import StoreError
from taleloom.runtime.store import Store

WORLD = """
format: 1
name: The Mint
greetings: The door is shut.
variables: {gold: 0, knocks: 0}
rules:
  knock: {when: player says "knock", then: "knocks += 1"}
"""
_WHOLE = re.compile(r"Purse \S+ holds (\d+) coins\. The door shuts\.")

# What each does to a story, by the fault that it must be found as.
HARMS = {
    "the state disagrees": "UPDATE steps SET body = replace(body, 'holds ', 'holds 1')",
    "a reply is cut short": "UPDATE steps SET body = replace(body, 'The door shuts.', '')",
    "words are lost or doubled": "UPDATE inputs SET pending = 1",
    "has gone back": "UPDATE stories SET head = (SELECT parent FROM steps WHERE id = head)",
    "shown is lost": "DELETE FROM steps WHERE id IN (SELECT family FROM steps WHERE variant > 0)",
}


def _reply(name, coins):
    return f"Purse {name} holds {coins} coins. [gold: +{coins}] The door shuts."


class _Minter(ModelServer):
    """No two of its replies are alike."""

    _numbers = itertools.count()
    default = property(lambda self: _reply(n := next(self._numbers), n % 97 + 1), lambda *_: None)


class Player:
    def __init__(self, visitor, seed, heard):
        self._visitor, self._chance, self._heard = visitor, random.Random(seed), heard
        self.story = visitor.post("stories", json={"world": "mint"}).json()["id"]
        # Words that were acknowledged, the text of each step that was shown, and the last of those.
        self.said, self.shown, self.head = [], {}, None
        self.moves = Counter()
        # The command under way, and how far it has come.
        self.command, self.stage = None, "between moves"
        self.status, self.faults = {}, []
        self._ids, self._open = itertools.count(), ExitStack()

    def connect(self):
        self._tab = self._open.enter_context(self._visitor.socket(self.story))
        while self._hear()["type"] != "snapshot":
            pass

    def disconnect(self):
        self._open.close()

    def catch_up(self):
        """As a tab does: words that may not have arrived are sent again, under the same id."""
        resend = self.command and self.command["type"] == "say"
        return self._send(self.command) if resend else self.move("retry")

    def move(self, type=None, **fields):
        """What went wrong, in the server's words, if anything did."""
        id, chance = f"m{next(self._ids)}", self._chance
        kinds = ["say"] * 3 + ["regenerate", "edit"] * bool(self.status["turn"])
        match type := type or chance.choice(kinds):
            case "say":
                fields = {"text": f"I {chance.choice(['knock', 'wait'])} at door {id}."}
            case "edit":
                fields = {"text": _reply(id, chance.randrange(1, 99))}
        return self._send({"type": type, "id": id, **fields})

    def play_until_cut_off(self):
        with self._open, suppress(ConnectionClosed):
            trouble = self.catch_up()
            while not trouble:
                trouble = self.move()
            self.faults.append(f"a move failed: {trouble}")

    def _send(self, command):
        self.command, self.stage = command, "before the acknowledgement"
        self._tab.send(json.dumps(command))
        while True:
            match self._hear():
                case {"type": "accepted"}:
                    self.stage = "after the acknowledgement"
                    if command["type"] == "say" and command["text"] not in self.said:
                        self.said.append(command["text"])
                case {"type": "append"}:
                    self.stage = "during the reply"
                case {"type": "refused", "message": message}:
                    return message
                case {"type": "done"}:
                    self.command, self.stage = None, "between moves"
                    if failure := self.status["failure"]:
                        return f"{failure['message']} {failure['hint']}".strip()
                    self.moves[command["type"]] += 1
                    return None

    def _hear(self):
        message = json.loads(self._tab.recv(timeout=60))
        self._heard.release()
        self.status = message.get("status", self.status)
        for step in message.get("steps", ()):
            self.shown[step["id"]], self.head = step["text"], step["id"]
        return message

    def faults_in(self, store):
        store = store.of(self._visitor.user.id)
        try:
            saved, tree = store.load(self.story), store.tree(self.story)
            line, state = saved.line.steps_in(tree), saved.line.state
        except (StoreError, KeyError) as error:
            return [f"the story does not open: {error}"]
        texts, turns = {step.id: step.text for step in tree}, line[1:]
        kept = [say.text for step in turns for say in step.inputs]
        kept += [say.text for say in saved.pending]
        unsure = [self.command["text"]] if self.command and self.command["type"] == "say" else []
        wholes = [_WHOLE.fullmatch(" ".join(step.text.split())) for step in turns]
        told = {
            "gold": sum(int(whole[1]) for whole in wholes if whole),
            "knocks": sum("knock" in step.said for step in turns),
        }
        head, latest = saved.line.head.id, max(tree, key=lambda step: step.depth).depth
        checks = {
            "acknowledged words are lost or doubled": (
                kept in (self.said, list(dict.fromkeys(self.said + unsure)))
            ),
            "a step that was shown is lost": self.shown.items() <= texts.items(),
            "the story has gone back": head == self.head or head not in self.shown,
            "a step was stored without moving the story": latest == len(turns),
            "a reply is cut short": all(wholes),
            "the state disagrees with the messages": told == state.variables,
            "the list of stories disagrees": store.catalog.summary(self.story).turn == len(turns),
        }
        return self.faults + [fault for fault, holds in checks.items() if not holds]


class Table:
    """A server on `folder`, and members who each play a story of their own."""

    def __init__(self, app, folder, count, seed):
        self.app, self._chance, self.players = app, random.Random(seed), []
        self._heard = threading.Semaphore(0)
        for number in range(count):
            visitor = app.visitor(f"player{number}")
            (worlds := Path(folder, "users", visitor.user.id, "worlds")).mkdir(parents=True)
            (worlds / "mint.yaml").write_text(WORLD)
            self.players.append(Player(visitor, f"{seed} {number}", self._heard))

    def kill(self, within):
        """Kills it within so many messages, and starts it again. Returns what each player was at."""
        with ThreadPoolExecutor(len(self.players)) as threads:
            list(threads.map(Player.connect, self.players))
            while self._heard.acquire(blocking=False):
                pass
            playing = [threads.submit(player.play_until_cut_off) for player in self.players]
            # By a count, so that a slow machine gets as far as a fast one.
            for _ in range(self._chance.randint(0, within)):
                if not self._heard.acquire(timeout=60):
                    break
            time.sleep(self._chance.uniform(0, 0.01))
            errors = self.app.stop()
            for each in playing:
                each.result()
        assert "Traceback" not in errors, errors
        self.app.start()
        return [player.stage for player in self.players]

    def play_while(self, disk_is_full):
        """Each plays until a move fails, and goes on once there is room. Returns what they read."""
        for player in self.players:
            player.connect()
            assert not player.catch_up()
        with disk_is_full:
            told = [
                next(filter(None, (player.move("say") for _ in range(2000))), "")
                for player in self.players
            ]
        for player in self.players:
            # Words that were refused are still the tab's. Those acknowledged must be shown waiting.
            typed = player.command["text"] if player.command else player.said[-1]
            if not player.command and player.status["pending"] != [typed]:
                player.faults.append("the words that got no reply are not shown")
            if trouble := player.catch_up() or player.move("say"):
                player.faults.append(f"play does not go on: {trouble}")
            if typed not in player.said or player.status["pending"]:
                player.faults.append("the words that met the full disk got no reply")
            player.disconnect()
        return told

    def harms_missed(self):
        """Does each of HARMS to sound stories, and takes it back."""
        for player in self.players:
            player.connect()
            for type in "say", "regenerate", "say":
                assert not player.move(type)
            player.disconnect()
        self.app.stop()
        assert not self.faults()
        missed, database = [], self.app.database
        database = database if "://" in database else Path(database)
        for fault, harm in HARMS.items():
            name = re.search("steps|inputs|stories", harm)[0]
            sql(database, f"CREATE TABLE sound AS SELECT * FROM {name}")
            sql(database, harm)
            missed += [fault] * all(fault not in found for found in self.faults())
            for undo in f"DELETE FROM {name}", f"INSERT INTO {name} SELECT * FROM sound":
                sql(database, undo)
            sql(database, "DROP TABLE sound")
        return missed

    def faults(self):
        found = []
        if "://" not in self.app.database:
            with closing(sqlite3.connect(self.app.database)) as file:
                found += [
                    said for (said,) in file.execute("PRAGMA integrity_check") if said != "ok"
                ]
                found += [f"a stray row: {row}" for row in file.execute("PRAGMA foreign_key_check")]
        with closing(Store(self.app.database)) as store:
            return found + [fault for each in self.players for fault in each.faults_in(store)]


@contextmanager
def table(folder, database, players=4, seed=1):
    with _Minter(chunk_size=24) as model:
        flags = "--database", database, "--base-url", model.base_url, "--model", "test"
        with AppServer(folder, *flags, login=True) as app:
            yield Table(app, folder, players, seed)


@contextmanager
def file_size_limit(pid, size):
    """The process can write nothing past this place in any file."""
    process = psutil.Process(pid)
    before = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, before)
