import json

import pytest

from support.model_calls import hear
from support.model_server import Refusal
from taleloom.runtime.models import PRESETS

ALWAYS = {"model", "messages", "stream", "stream_options"}


@pytest.fixture(autouse=True)
def _answers(server):
    server.default = "Yes."


@pytest.mark.parametrize("preset", [name for name in PRESETS if name != "anthropic"])
async def test_each_server_is_sent_only_its_own_fields(server, connect, preset):
    await hear(await connect(preset=preset), cache_key="story")
    assert set(server.requests[0].body) - ALWAYS == {
        "openai": {"max_completion_tokens", "prompt_cache_key"},
        "openrouter": {"max_tokens", "transforms"},
        "deepseek": {"max_tokens", "thinking"},
    }.get(preset, {"max_tokens"})


async def test_the_users_temperature_beats_the_worlds(server, connect):
    await hear(await connect(), temperature=0.9)
    await hear(await connect(temperature=0), temperature=0.9)
    assert [sent.body["temperature"] for sent in server.requests] == [0.9, 0]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("temperature", {"error": {"message": "Unsupported value", "param": "temperature"}}),
        ("top_p", "`temperature` and `top_p` cannot both be specified for this model."),
        ("top_k", "Unrecognized request argument supplied: top_k"),
        ("frequency_penalty", [{"error": {"message": 'Unknown name "frequency_penalty"'}}]),
        ("frequency_penalty", "Penalty is not enabled for models/gemini"),
        ("stream_options", {"detail": [{"loc": ["body", "stream_options"], "msg": "Extra"}]}),
    ],
)
async def test_a_rejected_parameter_is_dropped_once_and_for_all(server, connect, name, body):
    server.rejects[name] = Refusal(400, body)
    model = await connect(temperature=0.5, top_p=0.9, top_k=40, frequency_penalty=0.1)
    first, second = await hear(model), await hear(model)
    assert (first.text, second.text, second.remarks) == ("Yes.", "Yes.", [])
    assert first.remarks == [f"The server refused {name}, so it is now left out."]
    refused, _, last = (set(sent.body) for sent in server.requests)
    assert refused - last == {name}


@pytest.mark.parametrize(
    ("preset", "old", "new"),
    [
        ("custom", "max_tokens", "max_completion_tokens"),
        ("openai", "max_completion_tokens", "max_tokens"),
    ],
)
async def test_the_length_limit_is_renamed(server, connect, preset, old, new):
    server.rejects[old] = Refusal(400, f"Unsupported parameter: '{old}'. Use '{new}' instead.")
    heard = await hear(await connect(preset=preset))
    assert (heard.text, server.requests[1].body[new]) == ("Yes.", 100)
    assert new in heard.remarks[0]


async def test_the_length_limit_is_never_dropped(server, connect):
    server.default = Refusal(400, "No max_tokens and no max_completion_tokens")
    model = await connect()
    assert ((await hear(model)).code, len(server.requests)) == ("refused", 2)


async def test_a_wrong_guess_is_not_remembered(server, connect):
    server.queue(*[Refusal(400, "Bad request: max_tokens, temperature")] * 3)
    model = await connect(temperature=0.5)
    assert (await hear(model)).code == "refused"
    await hear(model)
    assert server.requests[-1].body == server.requests[0].body


@pytest.mark.parametrize(
    "said",
    [
        "max_tokens is too large: 9000. This model supports at most 8192 completion tokens",
        "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
        "max_tokens: 9000 > 8192, which is the maximum allowed",
    ],
)
async def test_too_long_a_limit_is_lowered(server, connect, said):
    server.queue(Refusal(400, said))
    assert (await hear(await connect(), max_tokens=9000)).text == "Yes."
    assert server.requests[1].body["max_tokens"] == 8192


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal(500, "Jinja Exception: System role not supported"),
        Refusal(400, "Conversation roles must alternate user/assistant/user/assistant/..."),
        Refusal(400, "Developer instruction is not enabled for models/gemma"),
        Refusal(400, "Unsupported value: 'messages[0].role' does not support 'system'"),
    ],
)
async def test_a_refused_system_message_joins_the_first_turn(server, connect, refusal):
    server.queue(refusal)
    model = await connect()
    assert "no system message" in (await hear(model)).remarks[0]
    assert (await hear(model)).remarks == []
    assert server.requests[2].messages == [{"role": "user", "content": "Narrate.\n\nI knock."}]


@pytest.mark.parametrize(
    ("preset", "model", "mark"),
    [
        ("openrouter", "anthropic/claude", "cache_control"),
        ("openai", "gpt-5.6", "prompt_cache_breakpoint"),
    ],
)
async def test_the_stable_prefix_is_marked_until_refused(server, connect, preset, model, mark):
    server.queue(Refusal(400, f"Unknown parameter: messages[0].content[0].{mark}"))
    await hear(await connect(preset=preset, model=model), history=["Hello.", "Night falls."])
    marked = [[mark in json.dumps(one) for one in sent.messages] for sent in server.requests]
    assert marked == [[True, False, True, False], [False] * 4]


@pytest.mark.parametrize(
    ("preset", "model"), [("openai", "gpt-5.1"), ("custom", "gpt-5.6"), ("openrouter", "gpt-5.6")]
)
async def test_other_models_get_plain_messages(server, connect, preset, model):
    await hear(await connect(preset=preset, model=model), "Half an emoji \ud83d")
    assert [one["content"] for one in server.requests[0].messages] == [
        "Narrate.",
        "Half an emoji ?",
    ]
