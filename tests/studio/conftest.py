import pytest

from taleloom.runtime.models import Connection, open_model


@pytest.fixture(scope="session")
async def tiny():
    model = await open_model(Connection(model="embedded:tiny"))
    yield model
    await model.close()
