import logging
import socket
import traceback

import pytest

from support.model_calls import hear
from support.model_server import DROP, ModelServer, Refusal, Reply
from taleloom.runtime.models import Connection, ModelError, list_models, open_model

KEY = "sk-very-secret-1234"


@pytest.mark.parametrize("status", [200, 400])
@pytest.mark.parametrize(
    "body",
    [
        {"error": {"message": "Teapot", "code": 400}},
        {"error": "Teapot"},
        [{"error": {"message": "Teapot", "code": "400", "status": "INVALID_ARGUMENT"}}],
        {"object": "error", "message": "Teapot", "code": 400},
        {"error": {"message": "Provider returned error", "metadata": {"raw": "Teapot"}}},
    ],
)
async def test_every_shape_of_error_is_quoted(server, connect, status, body):
    server.default = Refusal(status, body)
    assert 'Teapot"' in (await hear(await connect())).error.message


@pytest.mark.parametrize(
    ("status", "body", "code"),
    [
        (401, "Nope", "wrong-key"),
        (400, [{"error": {"message": "API key not valid. Pass a valid API key."}}], "wrong-key"),
        (402, "Pay up", "no-credit"),
        (429, {"error": {"message": "Over quota", "code": "insufficient_quota"}}, "no-credit"),
        (400, "Your credit balance is too low", "no-credit"),
        (404, "model 'test' not found, try pulling it first", "unknown-model"),
        (404, "The model `test` does not exist.", "unknown-model"),
        (400, "test is not a valid model ID", "unknown-model"),
        (404, "model: test", "unknown-model"),
        (404, b"404 page not found", "wrong-address"),
        (200, b"<html>Welcome</html>", "wrong-address"),
        (200, {"error": "Unexpected endpoint or method. Returning 200 anyway"}, "wrong-address"),
        (403, "Your input was flagged by moderation", "filtered"),
        (403, "Region not supported", "forbidden"),
        (500, "Jinja Exception: no user query found", "template"),
        (422, {"detail": [{"msg": "Field required"}]}, "refused"),
    ],
)
async def test_a_lasting_failure_is_named_and_not_retried(server, connect, status, body, code):
    server.default = Refusal(status, body)
    heard = await hear(await connect(KEY))
    assert (heard.code, len(server.requests)) == (code, 1)


@pytest.mark.parametrize(
    "failure",
    [
        Refusal(429, "Slow down"),
        Refusal(503, "Server busy"),
        Refusal(502, b"<html>Bad gateway</html>"),
        Refusal(402, "Settling", {"Retry-After": "0"}),
        Refusal(429, "Wait", {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}),
        Refusal(429, "Wait", {"Retry-After": "soon"}),
        Refusal(200, {"error": {"code": 502, "message": "Provider died"}}),
        Reply(DROP),
        Reply(finish=None),
    ],
)
async def test_a_passing_failure_is_retried_aloud(server, connect, failure):
    server.queue(failure, "At last.")
    heard = await hear(await connect())
    assert (heard.text, len(heard.remarks)) == ("At last.", 1)
    assert "Trying again" in heard.remarks[0]


async def test_retries_end(server, connect):
    server.default = Refusal(500, "Broken")
    heard = await hear(await connect())
    assert (heard.code, len(server.requests)) == ("server-error", 4)


async def test_the_wait_that_the_server_asks_for_is_used(server, connect):
    server.queue(Refusal(429, "Wait", {"Retry-After": "0.6"}), "Now.")
    assert (await hear(await connect())).remarks[0].endswith("Trying again in 1 s.")


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal(429, "Wait", {"Retry-After": "3600"}),
        Refusal(429, [{"error": {"message": "Wait", "details": [{"retryDelay": "3600s"}]}}]),
    ],
)
async def test_a_long_wait_is_reported_rather_than_sat_out(server, connect, refusal):
    server.queue(refusal)
    heard = await hear(await connect())
    assert heard.code == "rate-limit"
    assert "3600 s" in heard.error.hint


async def test_a_dead_server_is_named(connect):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        model = await connect(base_url=url)
        heard = await hear(model)
        assert await model.context_size() is None
    assert heard.code == "unreachable"
    assert url in heard.error.message


async def test_a_missing_key_differs_from_a_wrong_one(server, connect):
    server.key, server.default = KEY, "In."
    assert (await hear(await connect())).code == "no-key"
    assert (await hear(await connect("other"))).code == "wrong-key"
    assert (await hear(await connect(f' "Bearer {KEY}"\n'))).text == "In."
    with pytest.raises(ModelError, match="characters that no key has"):
        await connect("sk-…")


async def test_a_hosted_preset_does_not_open_without_a_key():
    with pytest.raises(ModelError, match="OpenAI needs a key"):
        await open_model(Connection(model="any", preset="openai"))


@pytest.mark.parametrize("status", [200, 400, 401, 500])
async def test_an_echoed_key_is_shown_nowhere(server, connect, caplog, status):
    caplog.set_level(logging.DEBUG)
    server.default = Refusal(status, f"What is {KEY}?")
    model = await connect(KEY)
    heard = await hear(model)
    shown = [*traceback.format_exception(heard.error), *heard.remarks, repr(model), caplog.text]
    assert KEY not in "".join(shown)


@pytest.mark.parametrize("key", [None, KEY])
async def test_nothing_from_the_environment_is_sent(server, connect, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: ambient\nX-Gateway: ambient")
    server.queue("Hello.")
    await hear(await connect(key))
    headers = server.requests[0].headers
    assert "ambient" not in str(headers)
    assert headers.get("authorization") == (key and f"Bearer {key}")


async def test_a_redirect_is_not_followed(server, connect):
    with ModelServer("Elsewhere.") as other:
        server.queue(Refusal(307, b"", {"Location": f"{other.base_url}/chat/completions"}))
        heard = await hear(await connect(KEY))
    assert (heard.code, other.requests) == ("wrong-address", [])


async def test_listing_models(server):
    connection = Connection(model="", base_url=server.base_url)
    server.pages["/v1/models"] = {"data": [{"id": "b"}, {"id": "a"}, None]}
    assert await list_models(connection) == ["a", "b"]
    server.pages["/v1/models"] = {"object": "list", "data": None}
    assert await list_models(connection) == []
    server.pages["/v1/models"] = {"hello": "world"}
    with pytest.raises(ModelError, match="not as a model server"):
        await list_models(connection)
    server.key = KEY
    with pytest.raises(ModelError, match="refused the key"):
        await list_models(connection, "other")


async def test_an_unusable_proxy_is_named_and_spares_local_servers(server, connect, monkeypatch):
    monkeypatch.setenv("all_proxy", "nonsense://proxy.example")
    with pytest.raises(ModelError, match="proxy"):
        await connect(base_url="https://models.example/v1")
    server.queue("Direct.")
    assert (await hear(await connect())).text == "Direct."


async def test_a_stand_in_key_does_not_garble_the_message(server, connect):
    server.queue(Refusal(400, "The maximum context length is 4096 tokens"))
    assert (await hear(await connect("x"))).error.size == 4096
