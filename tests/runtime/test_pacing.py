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
            add(piece)
    assert shown == ["a", "b", "c"]
    with ExitStack() as stack:
        *_, add = (stack.enter_context(paced(show)) for _ in range(200))
        for piece in "def":
            add(piece)
        assert shown[3:] == ["d"]
        while len(shown) < 5:
            await asyncio.sleep(0.01)
        add("g")
    assert shown[3:] == ["d", "ef", "g"]
