import pytest

from support.model_calls import hear
from support.model_server import Refusal, Reply
from taleloom.runtime.models import ContextFullError

LOADED = {"loaded_instances": [{"id": "test", "config": {"context_length": 5000}}]}
PAGES = {
    "openrouter": (
        "/v1/models",
        {"data": [{"id": "other", "context_length": 1}, {"id": "test", "context_length": 5000}]},
    ),
    "vllm": ("/v1/models", {"data": [{"id": "test", "max_model_len": 5000}]}),
    "llamacpp": ("/props", {"default_generation_settings": {"n_ctx": 5000}}),
    "ollama": ("/api/ps", {"models": [{"name": "test:latest", "context_length": 5000}]}),
    "lmstudio": ("/api/v1/models", {"models": [{"key": "test", "max_context_length": 9} | LOADED]}),
}


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("preset", PAGES)
async def test_the_size_is_discovered_once(server, connect, preset, named):
    path, server.pages[path] = PAGES[preset]
    model = await connect(preset=preset if named else None)
    assert server.lookups == []
    assert await model.context_size() == 5000
    server.lookups.clear()
    assert (await model.context_size(), server.lookups) == (5000, [])


async def test_ollama_is_asked_again_once_the_model_is_loaded(server, connect):
    model = await connect(preset="ollama")
    assert [await model.context_size(), await model.context_size()] == [None, None]
    assert len(server.lookups) == 1
    path, server.pages[path] = PAGES["ollama"]
    server.queue("Loaded.")
    await hear(model)
    assert await model.context_size() == 5000


async def test_a_size_that_the_user_set_needs_no_lookup(server, connect):
    assert await (await connect(context=2000)).context_size() == 2000
    assert await (await connect(preset="deepseek")).context_size() is None
    assert server.lookups == []


@pytest.mark.parametrize(
    ("body", "size"),
    [
        ({"error": {"type": "exceed_context_size_error", "message": "No", "n_ctx": 4096}}, 4096),
        ("'max_tokens' is too large. This model's maximum context length is 4096 tokens", 4096),
        ("prompt is too long: 5000 tokens > 4096 maximum", 4096),
        ("The input token count (5000) exceeds the maximum number of tokens allowed (4096).", 4096),
        ({"error": "The model is loaded with context length of only 4,096 tokens"}, 4096),
        ({"error": {"message": "Too much", "code": "context_length_exceeded"}}, None),
    ],
)
async def test_overflow_names_the_size_and_remembers_it(server, connect, body, size):
    server.queue(Refusal(400, body))
    model = await connect(context=9000)
    error = (await hear(model)).error
    assert isinstance(error, ContextFullError)
    assert (error.size, await model.context_size()) == (size, size or 9000)


@pytest.mark.parametrize(
    ("prompt", "counted", "warnings"),
    [
        ("The rain falls on the roof. " * 1000, 2048, 1),
        ("The rain falls on the roof. " * 1000, 6000, 0),
        ("雨落在屋顶上。" * 1000, 2048, 1),
        ("雨落在屋顶上。" * 1000, 4000, 0),
        ("-" * 20000, 400, 0),
        ("The rain falls on the roof. " * 1000, 0, 0),
    ],
    ids=range(6),
)
async def test_silent_truncation_is_remarked_once(server, connect, prompt, counted, warnings):
    server.default = Reply("Yes.", usage={"prompt_tokens": counted})
    model = await connect()
    remarks = (await hear(model, prompt)).remarks + (await hear(model, prompt)).remarks
    assert ["2,048 tokens" in remark for remark in remarks] == [True] * warnings
