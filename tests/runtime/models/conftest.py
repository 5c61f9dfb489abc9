import os

import pytest

from support.model_server import ModelServer
from taleloom.runtime.models import PRESETS, Connection, open_model, served


@pytest.fixture(autouse=True)
def _no_keys_and_no_pauses(monkeypatch):
    prefixes = tuple(p.key_env.removesuffix("API_KEY") for p in PRESETS.values() if p.key_env)
    for name in list(os.environ):
        if name.startswith(prefixes):
            monkeypatch.delenv(name)
    monkeypatch.setattr(served, "FIRST_PAUSE", 0.001)


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture
async def connect(server):
    """Opens a model on the scripted server, whichever preset's habits it has."""
    opened = []

    async def connect(key=None, **fields):
        connection = Connection(**{"model": "test", "base_url": server.base_url, **fields})
        opened.append(await open_model(connection, key))
        return opened[-1]

    yield connect
    for model in opened:
        await model.close()
