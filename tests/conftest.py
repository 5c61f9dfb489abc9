import gc
import os
import signal

import pytest

from support.quick_databases import skip_migrating
from taleloom.runtime.models import Connection, open_model

pytest_plugins = ["support.postgres"]

# A shell starts background jobs with Ctrl-C ignored, and programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

skip_migrating()

_SETTING_UP = "tests/test_packaging", "tests/scripts/"
_SLOWEST_FIRST = "tests/ui/web/", "tests/ui/", "tests/promises/", "tests/test_", "tests/studio/"
_SLOWEST_FIRST += "tests/runtime/", ""


def pytest_configure(config):
    if hasattr(config, "workerinput") and config.workerinput["workercount"] >= os.cpu_count():
        # With no core to spare, a model's threads would only wait for one another.
        os.environ.setdefault("OMP_THREAD_LIMIT", "1")


def pytest_collection_modifyitems(config, items):
    """Workers end together if the quick files come last."""
    with_a_model = {item.path for item in items if "tiny" in (*item.fixturenames, *_words(item))}

    def place(item):
        folder = [*map(item.nodeid.startswith, _SLOWEST_FIRST)].index(True)
        return not item.nodeid.startswith(_SETTING_UP), item.path not in with_a_model, folder

    if hasattr(config, "workerinput"):
        items.sort(key=place)


def _words(item):
    return item.name.split("_")


def pytest_collection_finish():
    # Or every full collection would walk all the modules and tests again.
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
async def tiny():
    model = await open_model(Connection(model="embedded:tiny"))
    yield model
    await model.close()
