import asyncio
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.model_calls import hear, request
from support.model_server import DROP, Hold, Refusal, Reply, delta
from taleloom.runtime.models import ModelError, served, try_model
from taleloom.runtime.models.failures import diagnose, read_failure
from taleloom.runtime.models.model import Finish, Text
from taleloom.runtime.models.reply import Reply as ReplyReader


async def test_a_reply_streams_and_usage_follows_with_no_choices(server, connect):
    server.queue(Reply("The door opens.", usage={"prompt_tokens": 12, "completion_tokens": 4}))
    heard = await hear(await connect())
    assert (heard.text, heard.remarks) == ("The door opens.", [])
    assert heard.finish == Finish("stop", prompt_tokens=12, reply_tokens=4)


async def test_text_arrives_early_and_closing_hangs_up(server, connect):
    hold = Hold()
    server.queue(Reply("First", hold, "Second"))
    stream = (await connect()).stream(request())
    assert await anext(stream) == Text("First")
    await stream.aclose()
    assert await asyncio.to_thread(hold.abandoned.wait, 30)


async def test_cancelling_hangs_up_and_the_model_still_works(server, connect):
    hold = Hold()
    server.queue(Reply(hold), "Again.")
    model = await connect()
    call = asyncio.create_task(hear(model))
    await asyncio.to_thread(hold.reached.wait, 30)
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
    assert await asyncio.to_thread(hold.abandoned.wait, 30)
    assert (await hear(model)).text == "Again."


@pytest.mark.parametrize(
    "fields",
    [
        {"reasoning_content": "Hm."},
        {"reasoning": "Hm."},
        {"reasoning": "Hm.", "reasoning_details": [{"text": "Hm."}]},
        {"reasoning_details": [{"type": "reasoning.summary", "summary": "Hm."}]},
    ],
)
async def test_reasoning_is_kept_apart(server, connect, fields):
    server.queue(Reply(delta(**fields), "Yes."))
    heard = await hear(await connect())
    assert (heard.reasoning, heard.text) == ("Hm.", "Yes.")


@pytest.mark.parametrize(
    "event",
    [
        {"usage": {"prompt_tokens_details": {"cached_tokens": 7}}},
        {"usage": {"prompt_tokens_details": None, "prompt_cache_hit_tokens": 7}},
        {"timings": {"cache_n": 7}},
    ],
)
async def test_cached_tokens_are_counted(server, connect, event):
    server.queue(Reply("Yes.", event))
    assert (await hear(await connect())).finish.cached_tokens == 7


async def test_timings_stand_in_for_missing_usage(server, connect):
    server.queue(Reply("Yes.", {"timings": {"cache_n": 7, "prompt_n": 5, "predicted_n": 2}}))
    assert (await hear(await connect())).finish == Finish("stop", 12, 7, 2)


async def test_comments_and_odd_framing_are_not_text(server, connect):
    server.queue(
        Reply(
            b": OPENROUTER PROCESSING\n\n\n\nevent: message\r\nid: 1\r\ndata:\r\n\r\n",
            b'data:{"choices":[{"delta":{"content":"A \\ud83d"}}]}\r\n\r\n',
            b'data: {"choices":[{"delta":{"content":"\\ude00"}}]}\n\n',
            {"choices": [{"delta": None}]},
            delta(content=[{"type": "text", "text": " smile"}]),
        )
    )
    assert (await hear(await connect())).text == "A 😀 smile"


@settings(
    derandomize=True,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(text=st.text('a雨😀\u2028\x85\r\n:"\\ '), size=st.integers(1, 9))
async def test_text_survives_any_cut_of_the_bytes(server, connect, text, size):
    data = f"data: {json.dumps(delta(content='>' + text), ensure_ascii=False)}\n\n".encode()
    server.queue(Reply(*(data[at : at + size] for at in range(0, len(data), size))))
    assert (await hear(await connect())).text == ">" + text


async def test_a_server_that_does_not_stream_is_understood(server, connect):
    whole = {"choices": [{"message": {"content": "Whole."}, "finish_reason": "stop"}]}
    server.queue(Refusal(200, b"\n\n" + json.dumps(whole, indent=2).encode()))
    assert (await hear(await connect())).text == "Whole."


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Reply("Half", DROP), "cut-off"),
        (Reply("Half", finish=None), "cut-off"),
        (Reply("Half", {"error": {"code": 502, "message": "Provider died"}}), "server-error"),
        (Reply("Half", {"choices": [{"error": {"code": 429, "message": "Busy"}}]}), "rate-limit"),
        (Reply("Half", b'error: {"code":500,"message":"Slot lost"}\n\n'), "server-error"),
        (Reply("Half", {"error": "stream_options broke"}), "server-error"),
        (Reply("Half", finish="error"), "server-error"),
        (Reply("Half", finish="insufficient_system_resource"), "server-error"),
        (Reply("Half", b"data: {broken\n\n"), "bad-reply"),
    ],
)
async def test_a_failure_after_text_is_never_retried(server, connect, reply, code):
    server.queue(reply, "Unwanted.")
    heard = await hear(await connect())
    assert (heard.text, heard.code, len(server.requests)) == ("Half", code, 1)


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Reply(delta(reasoning="Let me think"), finish="length"), "spent-on-reasoning"),
        (Reply("<think>Let me think", finish="length"), "spent-on-reasoning"),
        (Reply("<think>Done.</think>\n"), "empty-reply"),
        (Reply(" \n"), "empty-reply"),
        (Reply(finish="content_filter"), "filtered"),
        (Reply(delta(refusal="I cannot.")), "filtered"),
        (
            Reply({"choices": [{"finish_reason": "content_filter: PROHIBITED"}]}, finish=None),
            "filtered",
        ),
    ],
)
async def test_a_reply_with_no_prose_names_why(server, connect, reply, code):
    server.queue(reply, "Unwanted.")
    assert (await hear(await connect())).code == code


async def test_a_reply_that_a_filter_cut_short_is_kept(server, connect):
    server.queue(Reply("The knife", finish="content_filter"))
    heard = await hear(await connect())
    assert (heard.text, heard.finish.reason) == ("The knife", "content_filter")
    assert "filter" in heard.remarks[0]


@pytest.mark.parametrize("reason", ["length", "eos"])
async def test_other_finish_reasons_pass_through(server, connect, reason):
    server.queue(Reply("<think>Hm.</think>Words", finish=reason))
    assert (await hear(await connect())).finish.reason == reason


@pytest.mark.parametrize("keep_alive", [b": keep-alive\n\n", delta(content="")])
@pytest.mark.parametrize(
    ("before", "timeout", "words"),
    [("", "first_token_timeout", "no reply began"), ("Half", "stall_timeout", "nothing more")],
)
async def test_keep_alives_do_not_hide_a_stall(server, connect, keep_alive, before, timeout, words):
    server.queue(Reply(before, Hold(keep_alive)))
    heard = await hear(await connect(**{timeout: 0.2}))
    assert (heard.text, heard.code) == (before, "stalled")
    assert words in heard.error.message


@pytest.mark.parametrize("after", [Hold(), DROP])
async def test_a_finished_reply_needs_no_goodbye(server, connect, monkeypatch, after):
    monkeypatch.setattr(served, "USAGE_SECONDS", 0.05)
    server.queue(Reply("Done.", delta("stop"), after))
    assert (await hear(await connect())).finish == Finish("stop")


async def test_a_trial_gives_the_prose_alone(server, connect):
    server.queue("<think>An inn.</think> A fire.")
    assert (await try_model(await connect())).text == "A fire."


FIELDS = """choices delta content reasoning reasoning_details text finish_reason usage prompt_tokens
    error message code param metadata raw n_ctx""".split()  # noqa: SIM905
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(FIELDS), inner),
    max_leaves=10,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(JSON)
def test_json_of_any_shape_is_read_without_a_crash(data):
    reader = ReplyReader("It")
    for event in (data, {"choices": [data]}, {"choices": [{"delta": data}]}, {"usage": data}):
        assert all(isinstance(chunk.text, str) for chunk in reader.read(event))
    assert isinstance(reader.finish().prompt_tokens, int | None)
    for body in (data, {"error": data}):
        assert isinstance(diagnose(read_failure(400, body, {}, None), "It", "m", True), ModelError)
