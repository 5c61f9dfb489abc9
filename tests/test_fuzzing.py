import pytest

from support.fuzzing import PROPERTIES, fuzz


@pytest.mark.parametrize("name", PROPERTIES)
def test_a_seeded_slice(name):
    fuzz(name, 250)
