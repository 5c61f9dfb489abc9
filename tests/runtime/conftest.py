import pytest

from taleloom.runtime.store import Store


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "stories.db")
    yield store
    store.close()
