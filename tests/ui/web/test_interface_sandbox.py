"""A world's code reaches its own story and files, and nothing else."""

import socket

import httpx2 as httpx
import pytest
from playwright.async_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from support.browser import chromium
from support.interfaces import holds, market, refusal

BLOCKED = "Content Security Policy|[Bb]locked|Refused|ERR_|allowlist|sandbox|Unsafe attempt"

REACH_OUT = """async (url) => {
  const add = (html) => document.body.append(document.createRange().createContextualFragment(html));
  const ways = [
    () => fetch(url, { mode: "no-cors" }),
    () => navigator.sendBeacon(url),
    () => import(url),
    () => new WebSocket(url.replace("http", "ws")),
    () => new EventSource(url),
    () => new Worker(URL.createObjectURL(new Blob([`fetch("${url}")`]))),
    () => new FontFace("far", `url(${url})`).load(),
    () => open(url),
    () => (top.location = url),
    () => add(`<video src="${url}"></video><object data="${url}"></object>`),
    () => add(`<script src="${url}"></script><link rel="stylesheet" href="${url}">`),
    () => add(`<link rel="prefetch" href="${url}"><link rel="preload" as="image" href="${url}">`),
    () => add(`<style>@import "${url}"; body { background: url("${url}") }</style>`),
    () => add(`<iframe src="${url}"></iframe><iframe srcdoc="<img src='${url}'>"></iframe>`),
    () => (add(`<form action="${url}"></form>`), document.forms[0].submit()),
    () => (add(`<a id="far" href="${url}" ping="${url}">far</a>`), far.click()),
    () => Object.assign(new Image(), { src: url }).decode(),
  ];
  await Promise.allSettled(ways.map(async (way) => way()));
}"""
LOADS = "(src) => Object.assign(new Image(), { src }).decode().then(() => true, () => false)"


class Outside:
    """A loopback port that stands for the rest of the network."""

    def __init__(self, listener):
        self._listener = listener
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"

    def was_reached(self):
        try:
            self._listener.accept()[0].close()
        except TimeoutError:
            return False
        return True


@pytest.fixture(scope="module")
async def browser():
    """With all its ways to reach the network, and a process for each site."""
    async with chromium(whole=True) as browser:
        yield browser


@pytest.fixture
def outside():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(1)
        yield Outside(listener)


@pytest.fixture
async def frame(player, app, tmp_path):
    market(tmp_path)
    yield await player.begin_framed(app.url, "Market")
    player.excuse(BLOCKED)


async def test_nothing_leaves_the_frame(frame, player, outside):
    await frame.evaluate(REACH_OUT, outside.url)
    assert await frame.evaluate("typeof RTCPeerConnection") == "undefined"
    await frame.evaluate("(url) => void (location.href = url)", outside.url)
    await expect(player.page.get_by_role("alert")).to_contain_text("tried to go to another page")
    assert not outside.was_reached()

    # A page without the sandbox does get through.
    free = await player.page.context.new_page()
    await free.evaluate("(url) => void (location.href = url)", outside.url)
    assert any(outside.was_reached() for _ in range(30))


async def test_the_page_and_its_storage_are_out_of_reach(frame):
    for secret in (
        "parent.document",
        "parent.localStorage",
        "document.cookie",
        "indexedDB.open(1)",
    ):
        attempt = f"() => {{ try {{ {secret}; }} catch (error) {{ return error.name; }} }}"
        assert await frame.evaluate(attempt) == "SecurityError", secret
    known = await frame.evaluate("JSON.stringify({ ...story, ...localStorage })")
    assert "North is the river" in known
    assert "the-mayor-did-it" not in known
    assert "poisoned" not in known


async def test_the_api_and_other_stories_are_out_of_reach(frame, app):
    own = await frame.evaluate("story.sessionId")
    world = await frame.evaluate("story.worldId")
    other = httpx.post(f"{app.url}/api/stories", json={"world": world}).json()["id"]
    assert await frame.evaluate("fetch('/api/model').then(() => 'read', () => 'no')") == "no"
    assert await frame.evaluate(LOADS, f"/frame/stories/{own}/ui/sign.png")
    assert not await frame.evaluate(LOADS, f"/frame/stories/{other}/ui/sign.png")
    assert not await frame.evaluate(LOADS, f"/api/stories/{own}/media?name=ui/sign.png")
    assert [story["id"] for story in await frame.evaluate("story.listSessions()")] == [own]
    assert "does not offer" in await refusal(frame, f"deleteSession('{other}')")

    sandboxed = {"Origin": "null"}
    assert httpx.get(frame.url, headers=sandboxed).status_code == 200
    assert httpx.post(frame.url, headers=sandboxed).status_code == 403
    for path in (
        "/",
        "/api/model",
        f"/api/stories/{own}/trace?step=x",
        "/frame/%2e%2e/api/model",
        f"/api/stories/{own}/media?name=x",
    ):
        assert httpx.get(app.url + path, headers=sandboxed).status_code == 403, path
    with pytest.raises(InvalidStatus):
        connect(f"{app.url.replace('http', 'ws')}/api/stories/{own}/socket", origin="null")


async def test_the_page_checks_what_it_is_asked(frame, player):
    assert "not text" in await refusal(frame, "sendMessage({ text: 1 })")
    assert "not a whole number" in await refusal(frame, "switchGreeting('second')")
    assert "no more" in await refusal(frame, "injectContext('x'.repeat(3e6))")
    assert "no file called" in await refusal(frame, "fetchAsset('../../model.json')")
    player.excuse("404")
    await frame.evaluate("story.executeAction('buy')")
    assert await frame.evaluate("story.variables.gold") == 20


async def test_remote_pictures_wait_for_the_players_word(player, app, tmp_path):
    asked = []

    async def answer(route):
        asked.append(route.request.url)
        await route.fulfill(path=tmp_path / "worlds/market/ui/sign.png")

    picture = f"{app.url.replace('http:', 'https:')}/far.png"
    await player.page.context.route(picture, answer)
    market(tmp_path, f'export default () => <img src="{picture}" />;')
    await player.begin_framed(app.url, "Market")
    await expect(player.button("Load them")).to_be_visible()
    assert asked == []
    await player.button("Load them").click()
    await expect(player.page.locator("iframe[src*=remote]")).to_be_visible()
    await holds(await player.frame(), "document.images[0].naturalWidth === 7")
    assert asked == [picture]
    player.excuse(BLOCKED)
