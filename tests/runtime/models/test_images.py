"""Asking an image server for a picture, and all that it may answer in its place."""

import base64
import io
from urllib.parse import urljoin

import pytest
from PIL import Image

from support.image_server import ImageServer, answer, picture
from support.model_server import Hold, Refusal
from taleloom.runtime.models import Connection, ModelError, images
from taleloom.runtime.models.pool import Keyed

KEY = "paint-0123456789"


@pytest.fixture
def server():
    with ImageServer(key=KEY) as server:
        server.spent = []
        yield server


async def draw(server, key=KEY, **more):
    connection = Connection(model="brush", base_url=server.base_url, images=True, **more)
    return await images.draw(Keyed(connection, key), "A moon.", server.spent.append)


async def test_base64_is_asked_for_unless_that_is_refused(server):
    server.queue(answer(picture((2100, 21)), usage={"input_tokens": 9, "output_tokens": 272}))
    drawn = await draw(server)
    kept = Image.open(io.BytesIO(drawn.content))
    assert (kept.format, kept.size, drawn[1:]) == ("WEBP", (2048, 20), (2048, 20))

    server.rejects["response_format"] = Refusal(400, "Unknown parameter: 'response_format'.")
    await draw(server)
    plain = {"model": "brush", "prompt": "A moon.", "n": 1}
    asking = plain | {"response_format": "b64_json"}
    assert [each.body for each in server.requests] == [asking, asking, plain]
    assert [(u.reply_tokens, u.estimated) for u in server.spent] == [(272, False), (0, True)]


async def test_a_link_is_followed_only_to_the_same_server(server):
    path = "/files/1.jpg?sig=a%2Fb&v=2"
    server.pages[path] = Refusal(200, picture(format="JPEG"))
    inline = f"data:image/png;base64,{base64.b64encode(picture()).decode()}"
    for link in (urljoin(server.base_url, path), path, inline):
        server.queue({"data": [{"url": link}]})
        assert (await draw(server)).width == 64

    with ImageServer() as other:
        there = urljoin(other.base_url, path)
        server.pages["/moved"] = Refusal(302, b"", {"Location": there})
        links = {there: "another address", there[5:]: "another address", "/moved": "redirects"}
        for link, cause in links.items():
            server.queue({"data": [{"url": link}]})
            with pytest.raises(ModelError, match=cause):
                await draw(server)
        assert other.lookups == []


async def test_a_bad_answer_names_its_cause(server, monkeypatch):
    monkeypatch.setattr(images, "MOST_BYTES", 20_000)
    monkeypatch.setattr(images, "MOST_PIXELS", 10_000)
    for reply, cause, costs in [
        ({"data": []}, "no picture in it", True),
        ({"data": [{"b64_json": "é"}]}, "not a picture", True),
        (answer(b"<svg onload='x'/>"), "not a whole PNG", True),
        (answer(picture()[:-60]), "not a whole PNG", True),
        (answer(picture((101, 100))), "more than 10,000 pixels", True),
        (answer(bytes(20_000)), "sent more than", False),
        (Refusal(200, b"<html>"), "not as a model server does", False),
        (Refusal(400, "Blocked by our content policy."), "content filter", False),
        (Refusal(500, f"No memory for {KEY}."), r"No memory for \[key\]", False),
    ]:
        server.queue(reply)
        server.spent.clear()
        with pytest.raises(ModelError, match=cause):
            await draw(server)
        assert bool(server.spent) == costs, cause
    with pytest.raises(ModelError, match="refused the key"):
        await draw(server, "another")
    server.queue(Hold())
    with pytest.raises(ModelError, match=r"no picture within 0\.1 s"):
        await draw(server, first_token_timeout=0.1)
