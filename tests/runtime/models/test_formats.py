"""Calls beside the narration: how each server is asked for JSON, and with what sampling."""

import asyncio
import json
from contextlib import nullcontext

import pytest

from support.anthropic_server import KEY, MODEL, AnthropicServer
from support.model_calls import hear, request
from support.model_server import Hold, Refusal, Reply
from taleloom.runtime.canon.proposing import proposer
from taleloom.runtime.models import Connection, open_model
from taleloom.runtime.models.roles import Lineup

ASK = "Answer in JSON."
SCHEMA = {
    "type": "object",
    "properties": {"zq": {"enum": ["plinth", "gable"]}},
    "required": ["zq"],
    "additionalProperties": False,
}


@pytest.fixture(autouse=True)
def _answers(server):
    server.default = "{}"


def formats(server):
    return [sent.body.get("response_format", {}).get("type") for sent in server.requests]


async def test_a_schema_is_sent_whole_and_only_when_there_is_one(server, connect):
    model = await connect()
    await hear(model, ASK, schema=SCHEMA)
    await hear(model, ASK)
    assert server.requests[0].body["response_format"]["json_schema"]["schema"] == SCHEMA
    assert formats(server) == ["json_schema", None]


async def test_deepseek_is_asked_for_any_object_where_it_allows_that(server, connect):
    model = await connect(preset="deepseek")
    await hear(model, ASK, schema=SCHEMA)
    await hear(model, "Who came?", schema=SCHEMA)
    await hear(model, ASK, schema={"type": "array"})
    assert formats(server) == ["json_object", None, None]


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal(400, "This response_format type is unavailable now"),
        Refusal(400, "Request contains an invalid argument."),
        Refusal(422, b""),
        Refusal(500, "Failed to parse grammar"),
    ],
)
@pytest.mark.parametrize(
    ("preset", "sent"),
    [
        ("custom", ["json_schema", "json_object", None, None]),
        ("lmstudio", ["json_schema", None, None]),
    ],
)
async def test_a_refused_format_gives_way_for_good(server, connect, refusal, preset, sent):
    server.rejects["response_format"] = refusal
    model = await connect(preset=preset)
    first, second = [await hear(model, ASK, schema=SCHEMA) for _ in range(2)]
    assert (first.text, second.text, second.remarks) == ("{}", "{}", [])
    assert formats(server) == sent


async def test_the_format_is_kept_when_something_else_was_wrong(server, connect):
    model = await connect()
    server.queue(*[Refusal(400, "No")] * 3, Refusal(500, "Busy"))
    assert (await hear(model, ASK, schema=SCHEMA)).code == "refused"
    assert (await hear(model, ASK, schema=SCHEMA)).text == "{}"
    assert formats(server)[3:] == ["json_schema", "json_schema"]


async def test_one_refused_schema_does_not_cost_the_others_theirs(server, connect):
    model, odd = await connect(), SCHEMA | {"minProperties": 1}
    server.queue("{}", Refusal(400, "Invalid schema"))
    for schema in (SCHEMA, odd, odd, SCHEMA):
        await hear(model, ASK, schema=schema)
    assert formats(server)[1:] == ["json_schema", "json_object", "json_object", "json_schema"]


async def test_a_refusal_heard_during_a_reply_is_remembered(server, connect):
    model = await connect(preset="lmstudio")
    server.rejects["response_format"] = Refusal(400, "No")
    server.queue(Reply("The door ", hold := Hold(), "opens."))
    reply = model.stream(request())
    await anext(reply)
    await asyncio.to_thread(hold.reached.wait, 30)
    await hear(model, ASK, schema=SCHEMA)
    hold.release()
    assert [chunk async for chunk in reply]
    await hear(model, ASK, schema=SCHEMA)
    assert formats(server) == [None, "json_schema", None, None]


async def test_the_connections_sampling_is_for_narration_alone(server, connect):
    model = await connect(temperature=1.2, presence_penalty=1)
    async with proposer(Lineup(lambda: nullcontext(model)), lambda _: None) as side:
        await side.propose(request().messages, str, 20)
    await hear(model, temperature=0)
    sent = [(r.body["temperature"], r.body.get("presence_penalty")) for r in server.requests]
    assert sent == [(0, None), (1.2, 1)]


async def test_anthropic_gets_no_format_and_the_calls_own_temperature(connect):
    with AnthropicServer(default="{}") as server:
        model = await connect(
            KEY, preset="anthropic", model=MODEL, base_url=server.base_url, top_p=0.5
        )
        assert (await hear(model, ASK, schema=SCHEMA, temperature=0)).text == "{}"
    (sent,) = server.requests
    assert sent.body["temperature"] == 0
    assert not {"response_format", "top_p"} & sent.body.keys()


async def test_the_tiny_model_is_held_to_a_schema_that_it_was_not_told_of():
    model = await open_model(Connection(model="embedded:tiny", temperature=1.2))
    try:
        heard = await hear(model, schema=SCHEMA, temperature=0, max_tokens=40)
    finally:
        await model.close()
    assert json.loads(heard.text) in ({"zq": "plinth"}, {"zq": "gable"})
    assert heard.remarks == []
