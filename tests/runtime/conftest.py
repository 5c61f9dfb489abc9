import pytest

from taleloom.runtime.store import Store


@pytest.fixture
def store(location):
    store = Store(location)
    yield store
    store.close()
