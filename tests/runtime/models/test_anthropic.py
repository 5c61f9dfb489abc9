"""The Messages adapter, against a local server that acts out the API."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.anthropic_server import (
    KEY,
    MODEL,
    PING,
    AnthropicServer,
    Thinking,
    blocks,
    error,
    invalid,
    refusal,
)
from support.model_calls import hear, request
from support.model_server import DROP, Hold, Refusal, Reply
from support.play import begin
from taleloom.runtime.models import (
    Connection,
    ContextFullError,
    ModelError,
    list_models,
    open_model,
)
from taleloom.runtime.models.anthropic import MessagesReply
from taleloom.runtime.models.model import Finish, Request, Text
from taleloom.runtime.steps import Say

OVERLOADED = error("overloaded_error", "Overloaded")
LONG = "The rain falls on the roof of the old inn. " * 120


@pytest.fixture
def server():
    with AnthropicServer(default="Yes.") as server:
        yield server


@pytest.fixture
def claude(connect):
    return lambda key=KEY, **fields: connect(
        key, **{"preset": "anthropic", "model": MODEL} | fields
    )


def sampling(sent):
    plain = ("model", "system", "messages", "stream", "max_tokens")
    return {name: value for name, value in sent.body.items() if name not in plain}


async def test_thinking_and_prose_stream_apart_and_the_whole_prompt_is_counted(server, claude):
    model = await claude()
    await hear(model, history=[LONG, "Night falls."])
    server.queue(Reply(Thinking("They knock, so..."), "扉が開く 🚪", PING, " slowly."))
    heard = await hear(model, history=[LONG, "Night falls.", "I wait.", "Dawn comes."])
    assert (heard.reasoning, heard.text) == ("They knock, so...", "扉が開く 🚪 slowly.")
    fresh, written, read = server.usages[1].values()
    assert fresh and written and read
    assert (heard.finish, heard.remarks) == (Finish("stop", fresh + written + read, read, 8), [])


async def test_the_system_text_and_the_last_reply_are_marked(server, claude):
    await hear(await claude(), history=["One.", "Two.", "Three.", "Four."])
    prompt = blocks(server.requests[0].body)
    marked = [(role, block["text"]) for role, block in prompt if "cache_control" in block]
    assert marked == [("system", "Narrate."), ("assistant", "Four.")]


@pytest.mark.parametrize("ending", ["", "/", "/v1/", "/v1/messages"])
async def test_the_base_url_is_taken_as_gateways_write_it(server, claude, ending):
    model = await claude(base_url=server.base_url.removesuffix("/v1") + ending)
    assert ((await hear(model)).text, await model.context_size()) == ("Yes.", 200_000)


async def test_text_that_the_api_refuses_is_never_sent(server, claude):
    turns = [("system", " "), ("user", "Half \ud83d"), ("assistant", "\n"), ("user", "Go on.")]
    asked = Request([{"role": role, "content": text} for role, text in turns], 100)
    assert Text("Yes.") in [chunk async for chunk in (await claude()).stream(asked)]
    assert [block["text"] for _, block in blocks(server.requests[0].body)] == [
        "Half ?",
        "…",
        "Go on.",
    ]


@pytest.mark.parametrize(
    ("user", "world", "sent", "remarked"),
    [
        ({}, {}, {}, None),
        ({}, {"temperature": 1.4, "top_p": 0.9, "min_p": 0.1}, {"temperature": 1}, None),
        ({}, {"top_p": 0.9, "top_k": 40}, {"top_p": 0.9, "top_k": 40}, None),
        ({"top_p": 0.8}, {"temperature": 0.7}, {"top_p": 0.8}, None),
        ({"temperature": 0}, {"top_p": 0.9}, {"temperature": 0}, None),
        ({"temperature": 0.5, "top_p": 0.8}, {}, {"temperature": 0.5}, "top_p"),
        ({"temperature": 1.5}, {}, {"temperature": 1}, "temperature"),
        ({"min_p": 0.1, "presence_penalty": 1}, {}, {}, "min_p, presence_penalty"),
    ],
)
async def test_sampling_is_fitted_to_the_api(server, claude, user, world, sent, remarked):
    model = await claude(**user)
    remarks = [one for _ in range(2) for one in (await hear(model, sampling=world)).remarks]
    assert [sampling(each) for each in server.requests] == [sent, sent]
    assert [remarked in remark for remark in remarks] == [True] * bool(remarked)


async def test_what_a_model_rejects_is_amended_once_and_for_all(server, claude):
    server.rejects["temperature"] = invalid("`temperature` is deprecated for this model.")
    model = await claude(temperature=0.5, top_k=40)
    first, second = await hear(model, max_tokens=9000), await hear(model, max_tokens=9000)
    assert "refused temperature" in first.remarks[0] and "8,192" in first.remarks[1]
    assert (first.text, second.text, second.remarks) == ("Yes.", "Yes.", [])
    assert (len(server.requests), sampling(server.requests[-1])) == (4, {"top_k": 40})


async def test_a_gateway_that_refuses_breakpoints_gets_none(server, claude):
    server.queue(invalid("system.0.cache_control: Extra inputs are not permitted"))
    assert "cache_control" in (await hear(await claude())).remarks[0]
    assert server.requests[1].body["system"] == "Narrate."


@pytest.mark.parametrize(
    ("reason", "ours"),
    [
        ("end_turn", "stop"),
        ("stop_sequence", "stop"),
        ("max_tokens", "length"),
        ("model_context_window_exceeded", "length"),
        ("refusal", "content_filter"),
        ("pause_turn", "pause_turn"),
    ],
)
async def test_stop_reasons_become_ours(server, claude, reason, ours):
    server.queue(Reply("The door", finish=reason))
    heard = await hear(await claude())
    assert (heard.text, heard.finish.reason) == ("The door", ours)
    assert len(heard.remarks) == (reason == "refusal")


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (Reply(finish="refusal"), "filtered"),
        (Reply(error("invalid_request_error", "Blocked by content filtering policy")), "filtered"),
        (Reply(Thinking("Hm."), finish="max_tokens"), "spent-on-reasoning"),
        (Reply(), "empty-reply"),
        (Reply("The door", OVERLOADED), "server-error"),
        (Reply("The door", DROP), "cut-off"),
        (Reply("The door", finish=None), "cut-off"),
        (Reply(error("invalid_request_error", "No.")), "refused"),
        (invalid("system: Input should be a valid list"), "refused"),
        (invalid("max_tokens: Input should be a valid integer"), "refused"),
        (invalid("Your credit balance is too low to access the Anthropic API."), "no-credit"),
        (refusal(403, "permission_error", "Your API key does not have permission."), "forbidden"),
        (refusal(413, "request_too_large", "Request exceeds the maximum size"), "context-full"),
        (refusal(429, "rate_limit_error", "Slow down", {"retry-after": "600"}), "rate-limit"),
        (Refusal(200, b"<html>Welcome</html>"), "wrong-address"),
    ],
)
async def test_a_failure_is_named_and_not_retried(server, claude, answer, code):
    server.queue(answer)
    assert ((await hear(await claude())).code, len(server.requests)) == (code, 1)


async def test_a_wrong_key_or_model_is_named(server, claude):
    assert (await hear(await claude("sk-ant-mistyped"))).code == "wrong-key"
    assert (await hear(await claude(None))).code == "no-key"
    assert (await hear(await claude(model="claude-tset"))).code == "unknown-model"


async def test_passing_trouble_is_retried_three_times(server, claude):
    limited = refusal(429, "rate_limit_error", "Slow down", {"retry-after": "0.6"})
    server.queue(Reply(OVERLOADED), Reply(error("rate_limit_error", "Slow down")), limited)
    model = await claude()
    heard = await hear(model)
    assert heard.text == "Yes."
    overloaded, in_stream, waited = heard.remarks
    assert "Overloaded" in overloaded and "limiting" in in_stream and "again in 1 s" in waited
    server.default = Refusal(529, OVERLOADED)
    assert ((await hear(model)).code, len(server.requests)) == ("server-error", 8)


async def test_pings_are_not_progress(server, claude):
    server.queue(Reply("The door", hold := Hold(PING)))
    heard = await hear(await claude(stall_timeout=0.2))
    assert (heard.text, heard.code) == ("The door", "stalled")
    assert await asyncio.to_thread(hold.abandoned.wait, 10)


async def test_closing_the_stream_hangs_up(server, claude):
    server.queue(Reply("The door", hold := Hold(PING)))
    stream = (await claude()).stream(request())
    assert await anext(stream) == Text("The door")
    await stream.aclose()
    assert await asyncio.to_thread(hold.abandoned.wait, 10)


async def test_a_whole_message_in_place_of_a_stream_is_read(server, claude):
    content = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "It opens."}]
    usage = {"input_tokens": 9, "cache_read_input_tokens": None, "output_tokens": 4}
    server.queue(Refusal(200, {"content": content, "stop_reason": "end_turn", "usage": usage}))
    heard = await hear(await claude())
    assert (heard.reasoning, heard.text) == ("Hm.", "It opens.")
    assert heard.finish == Finish("stop", 9, None, 4)


async def test_overflow_names_the_window(server, claude):
    server.window = 1000
    model = await claude()
    failure = (await hear(model, LONG)).error
    assert isinstance(failure, ContextFullError)
    assert failure.size == await model.context_size() == 1000


async def test_the_list_is_read_to_its_last_page(server, claude):
    server.models = {name: {} for name in ("d", "c&d", "b", "a")} | server.models
    connection = Connection(model="", preset="anthropic", base_url=server.base_url)
    assert await list_models(connection, KEY) == sorted(server.models)
    assert len(server.lookups) == 3
    with pytest.raises(ModelError, match="refused the key"):
        await list_models(connection, "sk-ant-mistyped")
    names = (MODEL, "claude-test", "a", "missing")
    sizes = [await (await claude(model=name)).context_size() for name in names]
    assert sizes == [200_000, 200_000, None, None]


WORDS = st.sampled_from(
    ["message", "usage", "input_tokens", "delta", "stop_reason", "content", "text", "thinking"]
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | WORDS,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
        max_leaves=8,
    )
)
def test_events_of_any_shape_are_read_without_a_crash(data):
    reader = MessagesReply("It")
    for event in (data, {"message": data}, {"delta": data}, {"usage": data}):
        assert all(isinstance(chunk.text, str) for chunk in reader.read(event))
    assert isinstance(reader.finish().reason, str)


def world(lore=""):
    return f"""
        greetings: You wake in the inn.
        variables: {{hp: 100}}
        entries:
          setting: {{text: "{LONG}"}}
          {lore}
        """


async def play(server, story, turns, trouble=()):
    replies = []
    for turn in range(turns):
        server.queue(*trouble, f"Scene {turn}. {'The stair creaks. ' * 40}[hp: -1]")
        replies.append((await story.play(Say(f"I climb to floor {turn}.")))[-1])
    return replies


async def test_each_turn_of_a_story_reads_all_that_the_last_one_cached(server, claude, store):
    story = await begin(store, world(), model=await claude())
    costs = [reply.narration.usage for reply in await play(server, story, 6)]
    await story.regenerate()
    await story.close()
    read = [usage["cache_read_input_tokens"] for usage in server.usages]
    written = [usage["cache_creation_input_tokens"] for usage in server.usages]
    assert read == [sum(written[:turn]) for turn in range(7)]
    assert all(written[:6]) and written[6] == 0
    assert [(cost.prompt_tokens, cost.cached_tokens) for cost in costs] == [
        (sum(usage.values()), usage["cache_read_input_tokens"]) for usage in server.usages[:6]
    ]


@pytest.mark.parametrize("trouble", [[], [Refusal(529, OVERLOADED, {"retry-after": "0"})]])
async def test_history_is_cached_up_to_lore_that_moves_along_it(server, claude, store, trouble):
    moving = "mood: {text: Keep it eerie., place: history, depth: 4}"
    story = await begin(store, world(moving), model=await claude())
    await play(server, story, 8, trouble)
    await story.close()
    assert "Keep it eerie." in str(server.requests[-1].messages[:-2])
    read = [usage["cache_read_input_tokens"] for usage in server.usages[4:]]
    assert read == sorted(set(read))


async def test_a_story_is_told_by_the_real_tiny_model_through_the_api(server, claude, store):
    tiny = await open_model(Connection(model="embedded:tiny", temperature=0))
    loop, told = asyncio.get_running_loop(), []

    async def answer(body):
        messages = [{"role": role, "content": block["text"]} for role, block in blocks(body)]
        *pieces, finish = [chunk async for chunk in tiny.stream(Request(messages, 16))]
        told.append("".join(piece.text for piece in pieces))
        return Reply(told[-1], finish={"stop": "end_turn", "length": "max_tokens"}[finish.reason])

    server.default = lambda body: asyncio.run_coroutine_threadsafe(answer(body), loop).result()
    try:
        story = await begin(store, "greetings: You wake in the inn.", model=await claude())
        steps = await story.play(Say("I look around. What do I see?"))
        await story.close()
    finally:
        await tiny.close()
    assert steps[-1].text and steps[-1].text.split() == told[0].split()
