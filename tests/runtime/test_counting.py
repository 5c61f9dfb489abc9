"""Counting a member's calls, below the server."""

import asyncio
from contextlib import aclosing, closing
from unittest.mock import patch

import pytest

from support.model_server import DROP, Hold, ModelServer, Reply
from taleloom.runtime.accounts import Roll
from taleloom.runtime.allowances import CountedModels, Purse, renewal, this_month
from taleloom.runtime.errors import StoreError
from taleloom.runtime.models import Connection, ModelError, ModelSettings
from taleloom.runtime.models.chosen import ChosenModels
from taleloom.runtime.models.model import AllowanceSpentError, Finish, Request, Text
from taleloom.runtime.store import Store

ASKED = Request([{"role": "user", "content": "Hello there."}], 4)


@pytest.fixture
def ada(store):
    return Roll(store).invite("Ada").user.id


def used(store, user):
    return store.allowances.balance(user, this_month()).used


async def call(purse, cost=100, most=100):
    async with purse.paying(most, lambda: cost):
        await asyncio.sleep(0)


async def test_stopped_and_failed_calls_count(store, ada, tmp_path):
    with ModelServer(Reply("Thunder ", Hold(), "rolls."), Reply("Rain ", DROP)) as server:
        connection = Connection(model="test", base_url=server.base_url)
        chosen = ChosenModels(ModelSettings(tmp_path), connection)
        lineup = (models := CountedModels(chosen, Purse(store.allowances, ada))).lineup("narrator")
        seen, begun = [], asyncio.Event()

        async def read():
            async with lineup.chosen() as model, aclosing(model.stream(ASKED)) as chunks:
                seen.append(model)
                async for chunk in chunks:
                    if isinstance(chunk, Text):
                        begun.set()

        reading = asyncio.create_task(read())
        await begun.wait()
        reading.cancel()
        await asyncio.wait([reading])
        await models.purse.settled()
        assert (stopped := used(store, ada)) > 10
        with pytest.raises(ModelError):
            await read()
        await models.purse.settled()
        assert used(store, ada) > stopped + 10 and seen[0] is seen[1]
        await chosen.close()


async def test_a_real_models_own_count_is_charged(store, ada, tmp_path, tiny):
    chosen = ChosenModels(ModelSettings(tmp_path), Connection(model="embedded:tiny"))
    models = CountedModels(chosen, Purse(store.allowances, ada))
    # The tests share one loaded model, which must stay open.
    with patch("taleloom.runtime.models.pool.open_model", return_value=tiny):
        async with models.lineup("narrator").chosen() as model:
            *_, finish = [chunk async for chunk in model.stream(ASKED)]
    await models.purse.settled()
    assert isinstance(finish, Finish) and not model.writes_directives
    assert used(store, ada) == finish.prompt_tokens + finish.reply_tokens


@pytest.mark.parametrize(("cost", "made"), [(100, 3), (10, 25)])
async def test_parallel_calls_use_what_is_left_and_go_over_by_one_at_most(store, ada, cost, made):
    store.allowances.set(ada, 250)
    purse = Purse(store.allowances, ada)
    ends = await asyncio.gather(*(call(purse, cost) for _ in range(30)), return_exceptions=True)
    await purse.settled()
    assert ends.count(None) == made and used(store, ada) == cost * made
    assert {type(end) for end in ends if end} == {AllowanceSpentError}


async def test_the_usual_call_does_not_wait_for_the_database(store, ada):
    purse = Purse(store.allowances, ada)
    with patch.object(store.allowances, "balance", wraps=store.allowances.balance) as reading:
        for _ in range(3):
            await call(purse)
        assert reading.call_count == 1
    await purse.settled()
    store.allowances.set(ada, 0)
    purse.forget()
    with pytest.raises(AllowanceSpentError, match="no allowance"):
        await call(purse)


async def test_a_charge_that_fails_is_made_with_the_next(store, ada):
    purse = Purse(store.allowances, ada)
    with patch.object(store.allowances, "charge", side_effect=StoreError("It is down.")):
        await call(purse)
        await purse.settled()
    await call(purse)
    await purse.settled()
    assert used(store, ada) == 200


async def test_a_new_month_begins_anew_and_a_removed_member_has_nothing(store, ada):
    store.allowances.set(ada, 100)
    store.allowances.charge(ada, "2020-12", 500)
    assert f"{renewal('2020-12'):%F} {renewal('2021-02'):%F}" == "2021-01-01 2021-03-01"
    purse = Purse(store.allowances, ada)
    async with purse.paying(1, lambda: 1):
        store.users.erase(ada)
    await purse.settled()
    with pytest.raises(AllowanceSpentError):
        await call(purse)


async def test_processes_that_charge_at_once_lose_nothing(postgres_url):
    with closing(Store(postgres_url)) as one, closing(Store(postgres_url)) as two:
        ada = Roll(one).invite("Ada").user.id
        one.allowances.set_default(None)
        two.allowances.set(ada, None)
        purses = [Purse(store.allowances, ada) for store in (one, two) * 3]
        await asyncio.gather(*(call(purse) for purse in purses * 5))
        await asyncio.gather(*(purse.settled() for purse in purses))
        assert used(one, ada) == 3000
