import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.async_api import expect

from support.app_server import AppServer
from taleloom.runtime.models import weights

MIB = 2**20


class _HalfADownload(BaseHTTPRequestHandler):
    """A model hub that sends half of any file, waits to be `closed`, and then has no files."""

    def log_message(self, *_):
        pass

    def do_HEAD(self):
        if self.server.closed.is_set():
            return self.send_error(404)
        self.send_response(200)
        for name, value in {"ETag": "a", "X-Repo-Commit": "b", "Content-Length": 40 * MIB}.items():
            self.send_header(name, value)
        return self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        # In two parts with a pause, since the hub's client reports only so often.
        for _ in range(2):
            if not self.server.closed.wait(0.3):
                self.wfile.write(bytes(10 * MIB))
        self.server.closed.wait()


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), _HalfADownload) as hub:
        hub.closed = threading.Event()
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        yield hub
        hub.closed.set()
        hub.shutdown()


@pytest.fixture
def offline_app(hub, tmp_path, monkeypatch):
    """It has the tiny model in a cache of its own, and asks `hub` for any other."""
    tiny = weights.fetch(weights.SMOL, weights.cache_folder(), lambda _: None)
    for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    copy = weights.cache_folder() / tiny.name
    assert copy.is_relative_to(tmp_path)
    copy.parent.mkdir(parents=True)
    try:
        copy.hardlink_to(tiny)
    except OSError:
        shutil.copy(tiny, copy)
    with AppServer(tmp_path) as app:
        yield app


async def test_one_click_downloads_a_model_while_the_player_begins(player, offline_app, hub):
    page = player.page
    progress = page.get_by_role("progressbar")
    await page.goto(offline_app.url)
    await page.get_by_role("button", name="Run on this computer").click()
    await expect(progress).to_have_attribute("aria-valuenow", "50")
    await expect(player.main).to_contain_text("Downloading")

    await player.begin_from_library(offline_app.url, "Sanatorium")
    await expect(progress).to_have_attribute("aria-valuenow", "50")

    hub.closed.set()
    await expect(progress).to_be_hidden(timeout=120_000)
    await page.get_by_role("link", name="Back to the library").click()
    await expect(player.main).to_contain_text("Using embedded:tiny instead")


async def test_a_server_is_chosen_from_its_list_once_the_key_is_right(player, new_app, model):
    model.key, model.default = "right-key", "It works."
    page = player.page
    await page.goto(new_app.url)
    await page.get_by_role("button", name="Connect to a service").click()
    await page.get_by_label("API key").fill("meant-for-another-service")
    await page.get_by_label("Service").select_option(label="Another server")
    await expect(page.get_by_label("API key")).to_be_empty()

    await page.get_by_label("Address").fill(model.base_url)
    await page.get_by_label("API key").fill("wrong-key")
    await player.button("List models").click()
    await expect(page.get_by_role("alert")).to_contain_text("refused the key")
    player.excuse("status of 400")

    await page.get_by_label("API key").fill("right-key")
    await player.button("List models").click()
    await player.button("test").click()
    await player.button("Connect").click()
    await expect(player.button("Change model: test")).to_be_visible()

    await player.begin_from_library(new_app.url, "The Lighthouse")
    await player.turn("Hello?")
    await expect(player.story).to_contain_text("It works.")
    assert "right-key" not in await page.evaluate("JSON.stringify(localStorage)")
