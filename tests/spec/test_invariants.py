"""The `invariants` key: checked like any condition, saved, and kept when worlds are joined."""

from support.world_files import brief, problems_in, world_of
from taleloom.spec.saving.merging import addition_to
from taleloom.spec.saving.tidy import keys_of
from taleloom.spec.world import World


def test_an_invariant_is_checked_like_any_condition(tmp_path):
    body = """
        variables:
          coins: {start: 3, min: 0}
        invariants:
          sound: coins < 100
          misspelt: coinz > 0
          hopeless: coins < 0
          chosen: choice == 1
    """
    expected = [(7, "unknown-variable"), (8, "never-true"), (9, "no-choice")]
    assert brief(problems_in(tmp_path, body)) == expected


def test_invariants_are_saved_as_written(tmp_path):
    world = world_of(tmp_path, "variables: {coins: 3}\ninvariants: {solvent: coins >= 0}")
    assert keys_of(world)["invariants"] == {"solvent": "coins >= 0"}
    assert World.model_validate(world.dump()) == world


def test_a_bundle_brings_its_invariants_and_replaces_none():
    def world(coins, **invariants):
        return World(format=1, name="x", variables={"coins": coins}, invariants=invariants)

    host = world(3, sound="coins >= 0", early="turn < 99")
    guest = world(5, sound="coins >= 0", brief="turn < 99")
    assert addition_to(host, guest).patch["invariants"] == {"sound-2": "coins_2 >= 0"}
