"""One tab's socket, with a wire that a test can block."""

import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest
from fastapi import WebSocket
from pydantic import TypeAdapter

from support.ledgers import mystery
from support.play import begin
from support.postgres import sql
from taleloom.runtime.canon.journal import journal
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.models import ModelSettings
from taleloom.runtime.models.chosen import ChosenModels
from taleloom.runtime.store import Store
from taleloom.ui.server import websocket
from taleloom.ui.server.journal import annotate
from taleloom.ui.server.protocol.journal import JournalChange
from taleloom.ui.server.spaces import Spaces


@pytest.fixture
def store(location):
    with closing(Store(location)) as store:
        yield store


@pytest.fixture
async def attend(store, tmp_path):
    spaces = Spaces(store, tmp_path, (), ChosenModels(ModelSettings(tmp_path), None))
    await spaces.hub.open()
    story = await begin(store, "greetings: Rain.")

    async def attend(*texts, reads=True):
        """What the tab is sent until the server ends the talk."""
        sent, coming = [], asyncio.Queue()
        coming.put_nowait({"type": "websocket.connect"})
        for text in texts:
            coming.put_nowait({"type": "websocket.receive", "text": text})

        async def send(message):
            sent.append(message)
            if "text" in message and not reads:
                await asyncio.Event().wait()

        socket = WebSocket({"type": "websocket"}, coming.get, send)
        await asyncio.wait_for(websocket.attend(socket, spaces, store.users.owner(), story.id), 30)
        return sent

    yield attend
    await spaces.close()


async def test_a_tab_that_does_not_read_is_let_go(attend, monkeypatch):
    monkeypatch.setattr(websocket, "_MOST_UNSENT", 10)
    monkeypatch.setattr(websocket, "_LOOK_SECONDS", 0.01)
    sent = await attend(*["not json"] * 11, reads=False)
    assert [each["type"] for each in sent] == ["websocket.accept", "websocket.send"]


async def test_a_tab_tries_again_unless_the_story_is_damaged(attend, location):
    sql(location, "ALTER TABLE stories RENAME TO away")
    assert [each.get("code") for each in await attend()] == [None, 1013]
    sql(location, "ALTER TABLE away RENAME TO stories")
    sql(location, "UPDATE stories SET setup = '['")
    _, told, closed = await attend()
    assert "damaged" in told["text"] and closed["code"] == 4404


async def test_a_play_only_journal_treats_a_right_guess_as_a_wrong_one(store):
    story, seat = await mystery(store), SimpleNamespace(is_creator=False)
    book = journal(await story.canon.read(), story.canon.aids, "player")
    held = next(fact.id for fact in book.facts if fact.subject == "brass key")

    def changes(name):
        tom = {"do": "describe", "entity": "Tom", "about": "", "kind": "person"}
        return TypeAdapter(list[JournalChange]).validate_python(
            [
                {"do": "add_fact", "subject": name, "relation": "status", "value": "ill"},
                {"do": "add_fact", "subject": "Cellar", "relation": "owned_by", "value": name},
                {"do": "reword", "id": held, "text": name},
                {"do": "merge", "entity": "Tom", "into": name},
                tom | {"name": name, "aliases": []},
                tom | {"name": "Tom", "aliases": [name]},
            ]
        )

    for guess in "the Viper", "Morwen", "Nobody":
        for change in changes(guess):
            with pytest.raises(RefusedError, match=f"“{guess}”.*in the journal already"):
                await annotate(seat, story, change)
    for change in changes("ada")[:4]:
        await annotate(seat, story, change)
    await story.close()
