import asyncio
import random
from contextlib import AsyncExitStack, closing

import psycopg
import pytest

from taleloom.runtime.errors import RefusedError
from taleloom.runtime.hub import Hub, hub_for
from taleloom.runtime.hub.folders import compare_folders
from taleloom.runtime.hub.jobs import SharedJobs
from taleloom.runtime.models import ModelError, Progress
from taleloom.runtime.store import Store


@pytest.fixture
def store(postgres_url):
    with closing(Store(postgres_url)) as store:
        yield store


@pytest.fixture
async def hubs(store):
    async with AsyncExitStack() as stack:
        made = [hub_for(store.conninfo) for _ in range(3)]
        for hub in made:
            await hub.open()
            stack.push_async_callback(hub.close)
        yield made


def hear(hub, topic):
    heard = asyncio.Queue()
    hub.listen(topic, lambda _sender, message: heard.put_nowait(message))
    return heard


async def until(holds):
    async with asyncio.timeout(30):
        while not holds():
            await asyncio.sleep(0.02)


async def test_a_key_has_one_holder_whom_all_can_name(hubs):
    for key in map(str, range(20)):
        holders = await asyncio.gather(*(hub.claim(key) for hub in hubs * 2))
        (holder,) = (hub for hub in hubs if hub.address in holders)
        await holder.release(key)
        other = next(hub for hub in hubs if hub is not holder)
        assert await other.claim(key) == other.address


async def test_messages_of_any_size_arrive_whole_and_in_order(hubs):
    one, two, three = hubs
    chance, heard, overheard = random.Random(3), hear(two, "mail"), hear(three, "mail")
    sizes = [0, 0, 7899, 7900, 7901, 300_000, *(chance.randrange(20_000) for _ in range(30))]
    sent = [chance.choice(" a\0'\\語\ud800") * size for size in sizes]
    for message in sent:
        one.send("mail", message, two.address)
        await asyncio.sleep(chance.choice((0, 0, 0.001)))
    one.send("mail", "to all")
    assert [await heard.get() for _ in sent] == sent
    assert await heard.get() == await overheard.get() == "to all"


async def test_a_process_that_is_cut_off_loses_its_keys_and_comes_back(hubs, store):
    one, two, _ = hubs
    lost, left, address = hear(one, Hub.LOST), hear(two, Hub.LEFT), await one.claim("key")
    assert await two.claim("key") == address
    with psycopg.connect(store.conninfo) as connection:
        connection.execute("SELECT pg_terminate_backend(%s)", [address])
    await lost.get()
    assert await left.get() == address
    await until(lambda: one.connected)
    assert await two.claim("key") == await one.claim("key") == two.address


async def test_processes_with_different_data_folders_are_told_so(hubs, tmp_path, caplog):
    heard = hear(hubs[0], "folder")
    for hub, name in zip(hubs, "aab", strict=True):
        assert not caplog.records
        compare_folders(hub, tmp_path / name)
        await heard.get()
    await until(lambda: "another data folder" in caplog.text)


async def test_a_job_is_seen_stopped_and_taken_on_by_another_process(hubs, store):
    one, two = (SharedJobs(hub, store.board) for hub in hubs[:2])
    resumed = []

    async def endless(progress):
        progress(Progress("Going", 1, 2))
        await asyncio.Event().wait()

    async def failing(_progress):
        raise ModelError("no-model", "None.")

    one.open(lambda task: pytest.fail(task))
    two.open(lambda task: resumed.append(task) or failing)
    for key, task in ("stopped", "a"), ("handed on", "b"), ("lost", ""):
        await one.start(key, endless, task)
    await until(lambda: two.get("stopped").progress == Progress("Going", 1, 2))
    with pytest.raises(RefusedError, match="under way"):
        await two.start("stopped", endless)
    await two.cancel("stopped")
    assert one.get("stopped") is None
    await one.close()
    await until(lambda: not (one.get("handed on").running or one.get("lost").running))
    await two.close()
    assert resumed == ["b"]
    assert [one.get(key).failure.code for key in ("handed on", "lost")] == [
        "no-model",
        "interrupted",
    ]
