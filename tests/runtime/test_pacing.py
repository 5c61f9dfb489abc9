import asyncio
from contextlib import ExitStack

from taleloom.runtime.pacing import paced


async def test_only_a_crowd_of_streams_is_held_back_and_nothing_is_lost():
    shown = []

    def show(text):
        shown.append(text)
        return True

    with paced(show) as add:
        for piece in "abc":
            await add(piece)
    assert shown == ["a", "b", "c"]
    with ExitStack() as stack:
        *_, add = (stack.enter_context(paced(show)) for _ in range(20))
        for piece in "def":
            await add(piece)
        assert shown[3:] == ["d"]
        await asyncio.sleep(0)
        assert shown[3:] == ["d", "ef"]
        stopped = asyncio.create_task(add("g"))
        await asyncio.sleep(0)
        stopped.cancel()
    assert shown[3:] == ["d", "ef", "g"]
