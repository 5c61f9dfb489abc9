"""On the real tiny model, which the first run downloads into the user's cache folder."""

import asyncio
import signal
import subprocess
import sys
import threading

import httpx2
import psutil
import pytest

from support.model_calls import hear, request
from support.model_server import Refusal
from taleloom.runtime.models import (
    PRESETS,
    Connection,
    ModelError,
    Preset,
    embedded,
    open_model,
    weights,
)
from taleloom.runtime.models.weights import GIB, MEDIUM, SMALL, SMOL

TINY = Connection(model="embedded:tiny", temperature=0)


@pytest.fixture(scope="module")
def tiny_file():
    return weights.fetch(SMOL, weights.cache_folder(), lambda _: None)


@pytest.fixture
async def tiny(tiny_file):
    model = await open_model(TINY)
    yield model
    await model.close()


@pytest.fixture
def cache(tmp_path, monkeypatch, server):
    """An empty cache, with the scripted server standing in for the hub."""
    monkeypatch.setattr(embedded, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("HF_ENDPOINT", server.base_url.removesuffix("/v1"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return tmp_path


def _all_workers():
    children = psutil.Process().children(recursive=True)
    return [child for child in children if "models.worker" in " ".join(child.cmdline())]


@pytest.fixture
def workers():
    """Lists the model processes that this test has started. Other tests share one of their own."""
    before = _all_workers()
    return lambda: [worker for worker in _all_workers() if worker not in before]


async def test_the_converted_model_makes_sense_quietly(capfd, tiny):
    heard = await hear(tiny, "What is the capital of France?", max_tokens=16)
    assert "Paris" in heard.text
    # Recalling an earlier word fails if the rotary rows are in the wrong order.
    history = ["My dog is called Barnaby, and he likes the sea.", "What a fine dog."]
    again = await hear(tiny, "What is my dog called?", history=history, max_tokens=16)
    assert "Barnaby" in again.text
    assert 0 < again.finish.cached_tokens < again.finish.prompt_tokens
    assert 0 < again.finish.reply_tokens <= 16
    assert (tiny.name, tiny.writes_directives) == ("embedded:tiny", False)
    assert capfd.readouterr() == ("", "")


async def test_overflow_names_the_real_window(tiny):
    assert (await hear(tiny, "rain " * 6000)).error.size == await tiny.context_size() == 4096


async def test_the_port_needs_its_key_and_closing_the_stream_stops_the_model(tiny, monkeypatch):
    endpoint = tiny._served._endpoint
    async with httpx2.AsyncClient(trust_env=False) as stranger:
        answer = await stranger.post(f"{endpoint.address}/chat/completions", json={})
    assert answer.status_code == 401

    endless = Preset("Endless", None, body={"ignore_eos": True})
    monkeypatch.setitem(PRESETS, "llamacpp", endless)
    stream = tiny.stream(request(max_tokens=4000))
    await anext(stream)
    await stream.aclose()
    slots = endpoint.address.removesuffix("/v1") + "/slots"
    while (slot := (await endpoint.get(slots))[0])["is_processing"]:
        assert slot["next_token"][0]["n_decoded"] < 500
        await asyncio.sleep(0.05)


async def test_a_crash_is_reported_and_the_model_restarts(workers, tiny):
    stream = tiny.stream(request("Tell a very long story.", max_tokens=1000))
    await anext(stream)
    workers()[-1].kill()
    with pytest.raises(ModelError, match="stopped unexpectedly"):
        async for _ in stream:
            pass
    assert (await hear(tiny, max_tokens=4)).text
    await tiny.close()
    assert workers() == []


async def test_the_fallback_is_announced_and_needs_no_hub(tiny_file, cache):
    try:
        (cache / SMOL.file).hardlink_to(tiny_file)
    except OSError:
        (cache / SMOL.file).write_bytes(tiny_file.read_bytes())
    news = []
    model = await open_model(
        Connection(model="embedded"), progress=lambda p: news.append((p, threading.get_ident()))
    )
    try:
        first, second = await hear(model, max_tokens=4), await hear(model, max_tokens=4)
    finally:
        await model.close()
    assert (model.name, model.writes_directives, second.remarks) == ("embedded:tiny", False, [])
    assert "Qwen3" in first.remarks[0]
    assert "Using embedded:tiny instead" in first.remarks[0]
    assert first.remarks[0] in [progress.label for progress, _ in news]
    assert {thread for _, thread in news} == {threading.get_ident()}


async def test_a_failed_download_leaves_nothing_behind(workers, cache):
    with pytest.raises(ModelError, match=r"SmolLM2 360M could not be downloaded.*404"):
        await open_model(TINY)
    assert [file for file in cache.iterdir() if file.suffix != ".lock"] == []
    assert workers() == []


async def test_a_download_reports_progress_and_a_bad_file_is_named(cache, server):
    for model in (SMALL, MEDIUM):
        server.pages[f"/{model.repository}/resolve/main/{model.file}"] = Refusal(
            200, b"GGUF" + b"\xff" * 996, {"ETag": '"abc"', "X-Repo-Commit": "0" * 40}
        )
    news = []
    with pytest.raises(ModelError, match=r"Qwen3.*gguf could not be loaded.*damaged"):
        await open_model(Connection(model="embedded"), progress=news.append)
    downloads = [(stage.done, stage.total) for stage in news if stage.total]
    assert (downloads[0], downloads[-1]) == ((0, 1000), (1000, 1000))


@pytest.mark.parametrize("size", [None, 0, 5000, 5_000_000])
async def test_a_missing_or_cut_file_is_named(tiny_file, tmp_path, capfd, size):
    file = tmp_path / "my modèle.gguf"
    if size is not None:
        with tiny_file.open("rb") as whole:
            file.write_bytes(whole.read(size))
    with pytest.raises(ModelError) as caught:
        await open_model(Connection(model=str(file)))
    assert caught.value.code == ("model-file" if size is None else "cannot-load")
    assert str(file) in caught.value.message
    assert capfd.readouterr() == ("", "")


async def test_a_users_own_file_runs(tiny_file):
    model = await open_model(Connection(model=str(tiny_file), context=512))
    try:
        assert (await hear(model, max_tokens=4)).text
        assert (model.name, await model.context_size()) == (tiny_file.name, 512)
    finally:
        await model.close()


async def test_cancelling_the_opening_ends_the_process(workers, tiny_file):
    opening = asyncio.create_task(open_model(TINY, progress=lambda _: opening.cancel()))
    with pytest.raises(asyncio.CancelledError):
        await opening
    assert workers() == []


PLAY_FOREVER = """
import asyncio
from taleloom.runtime.models import Connection, open_model, try_model

async def main():
    model = await open_model(Connection(model="embedded:tiny"))
    print("open", flush=True)
    while True:
        await try_model(model)

try:
    asyncio.run(main())
except KeyboardInterrupt:
    pass
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("ending", "status"), [("SIGINT", 0), ("SIGKILL", -9)])
def test_the_model_ends_with_its_program(tiny_file, ending, status):
    with subprocess.Popen(
        [sys.executable, "-c", PLAY_FOREVER], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as program:
        assert program.stdout.readline() == b"open\n"
        (worker,) = psutil.Process(program.pid).children()
        program.send_signal(getattr(signal, ending))
        assert (program.communicate(timeout=60), program.returncode) == ((b"", b""), status)
    _, alive = psutil.wait_procs([worker], timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_the_model_is_sized_to_memory_unless_one_is_here(tmp_path):
    assert weights.sized_to(8 * GIB, tmp_path) is SMALL
    assert weights.sized_to(16 * GIB, tmp_path) is MEDIUM
    (tmp_path / SMALL.file).touch()
    assert weights.sized_to(16 * GIB, tmp_path) is SMALL
