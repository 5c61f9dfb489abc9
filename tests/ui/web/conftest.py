from pathlib import Path

import pytest
from playwright.async_api import expect

from support.app_server import AppServer
from support.browser import Player, chromium
from support.model_server import ModelServer

LIGHTHOUSE = Path(__file__).with_name("lighthouse.yaml")

# Only a failing test waits this long.
expect.set_options(timeout=30_000)


@pytest.fixture
def model():
    with ModelServer() as model:
        yield model


@pytest.fixture
def app(tmp_path, model):
    with AppServer(tmp_path, LIGHTHOUSE, "--base-url", model.base_url, "--model", "test") as app:
        yield app


@pytest.fixture
def new_app(tmp_path):
    """As on the first run: no model is chosen."""
    with AppServer(tmp_path, LIGHTHOUSE) as app:
        yield app


@pytest.fixture(scope="session")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def player(request, browser):
    """Parametrize it indirectly to give the browser other options, such as `PHONE`."""
    player = await Player.enter(browser, **getattr(request, "param", {}))
    yield player
    errors = list(player.errors)
    for context in browser.contexts:
        await context.close()
    assert errors == []


@pytest.fixture
async def keeper(player, app):
    """A player at the start of a story in the lighthouse."""
    await player.begin(app.url, "The Lighthouse", name="Ines")
    return player
