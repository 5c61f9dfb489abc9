import signal

import pytest

from taleloom.runtime.models import Connection, open_model

pytest_plugins = ["support.postgres"]

# A shell starts background jobs with Ctrl-C ignored, and programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

_SLOWEST_FIRST = ("tests/test_packaging", "tests/scripts/", "tests/ui/web/", "tests/ui/", "")


def pytest_collection_modifyitems(config, items):
    """Workers end together if the quick files come last."""
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: [*map(item.nodeid.startswith, _SLOWEST_FIRST)].index(True))


@pytest.fixture(scope="session")
async def tiny():
    model = await open_model(Connection(model="embedded:tiny"))
    yield model
    await model.close()
