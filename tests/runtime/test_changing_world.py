"""A story moves to a newer version of its world, and every move still works."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from support.play import begin, drain, package, source
from taleloom.runtime.archive import copy_story, read_archive, write_archive
from taleloom.runtime.errors import RefusedError, StoreError
from taleloom.runtime.playtest import play, read_script, record
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Act, PlayOn, Say, Set
from taleloom.runtime.story import Story
from taleloom.runtime.trace import trace

pytestmark = pytest.mark.on_both

OLD = """
    greetings: [Dawn., Dusk.]
    variables: {hp: 10, mood: calm, rank: "3", gone: 1, hero: {start: a, keep: setup}}
    actions: {rest: Rest}
    audio: {tracks: {rain: {type: ambient, sound: "builtin:rain"}}}
    rules:
      wet: {when: story starts, then: {play: rain}}
      tick: {when: every 5 seconds, then: gone += 1}
      rest: {when: action rest, then: hp += roll("d6")}
    """
NEW = """
    greetings: Noon.
    variables:
      hp: {start: 1, max: 5}
      mood: {start: glad, options: [glad, sad]}
      rank: 0
      mana: 7
      hero: {start: a, keep: setup}
      wins: {start: 0, keep: setup}
      total: {start: 0, formula: hp + mana}
    actions: {rest: Rest}
    rules:
      cast: {when: every turn, then: mana -= 1}
      rest: {when: action rest, then: [hp += 1, narrate]}
      noticed: {when: hp changes, then: rank += 100}
    """


async def test_values_are_kept_within_the_new_limits_and_no_rule_wakes(store):
    story = await begin(store, OLD, "A. [gone: +1]", "B.", "C.")
    await story.play(Say("a"))
    assert not await story.change_world(package(OLD))
    with story.watch() as events:
        assert await story.change_world(package(NEW))
        snapshot = drain(events)[-1]
    fitted = {"hp": 5, "mood": "glad", "rank": 3, "mana": 7, "hero": "a", "wins": 0, "total": 12}
    assert (story.state.variables, story.state.loops, story.state.timers) == (fitted, {}, {})
    assert snapshot.type == "snapshot" and [s.text for s in snapshot.steps][:2] == ["Dawn.", "A."]
    await story.regenerate()
    assert (story.line.head.text, story.state.variables["mana"]) == ("B.", 6)
    await story.undo()
    assert story.state.variables == fitted
    reopened = await Story.open(store, story.id, source(None))
    assert reopened.state == story.state and "mana" in reopened.world.variables


async def test_before_the_first_move_the_new_greeting_shows(store):
    story = await begin(store, OLD)
    await story.greet(1)
    await story.change_world(package(NEW))
    assert (story.line.head.text, story.state.variables["hp"]) == ("Noon.", 1)


@pytest.mark.parametrize("seed", range(3))
async def test_any_play_across_versions_can_be_shown_traced_and_copied(store, tmp_path, seed):
    chance, model = random.Random(seed), ScriptedModel()
    model.replies += [f"R{n}. [hp: -1] [hero: h{n}] [gone: +1] [wins: +1]" for n in range(200)]
    story = await begin(store, OLD, model=model)
    moves = [
        *[lambda: story.play(Say("a"))] * 3,
        *[lambda: story.change_world(package(chance.choice([OLD, NEW])))] * 2,
        *(lambda: story.play(Act("rest")), lambda: story.swipe(0), lambda: story.wait(6)),
        *(story.regenerate, story.go_on, story.undo),
        lambda: story.go(chance.choice(store.tree(story.id)).id),
    ]
    for _ in range(50):
        with suppress(RefusedError):
            await chance.choice(moves)()
        assert story.state.variables.keys() == story.world.variables.keys()
        assert story.view().steps(story.line, 0)
    assert all(trace(store, story.id, step.id).exact for step in story.line.since(0))
    (file := tmp_path / "story.json").write_bytes(write_archive(store.whole(story.id)))
    assert read_archive(file).line.state == story.state
    copy = copy_story(store, story.id)
    assert all(trace(store, copy, step.id).step for step in store.tree(copy))


async def test_what_was_played_becomes_a_playtest_that_passes_and_can_fail(store):
    world = """
        greetings: [Dawn., Dusk.]
        variables: {hp: 10, luck: 0}
        actions: {pick: {choose: [left, right]}}
        rules:
          pick: {when: action pick, then: [luck = roll("d1000"), narrate]}
          tick: {when: every 5 seconds, then: hp -= 1}
          die: {when: hp <= 0, then: {end: You fall.}}
        """
    story = await begin(store, world, "Left: it is.", "Unused.", "A [hp: -1]", "and on.")
    await story.greet(1)
    await story.play(Act("pick", "left"))
    await story.play(Say("no: #1"))
    await story.regenerate()
    await story.go_on()
    await story.wait(3)
    await story.wait(3)
    await story.play(Set({"hp": 0}, forced=True))
    await story.play(PlayOn())

    script = read_script(
        (await record(package(world), story.line.since(0), story.setup, "Mine")).encode(), "t"
    )
    assert [next(iter(step.moves)) for step in script.steps] == [
        *("greeting", "action", "say", "continue", "wait", "force", "play_on")
    ]
    played = [step async for step in play(package(world), script)]
    assert not any(step.misses for step in played)
    assert played[-1].report.state == story.state.variables
    changed = package(world.replace("hp -= 1", "hp -= 2"))
    assert [step.number async for step in play(changed, script) if step.misses] == [5]


async def test_what_was_kept_across_an_undo_is_fitted_too(store):
    world = "variables: {gone: {start: 1, keep: setup}, hp: {start: 1, keep: setup}}"
    story = await begin(store, world, "A. [gone: 2] [hp: 50]")
    await story.play(Say("a"))
    await story.undo()
    await story.change_world(package("variables: {hp: {start: 1, max: 5, keep: setup}}"))
    assert story.state.variables == {"hp": 5}


async def test_a_note_from_another_program_cannot_put_back_the_old_version(store):
    story = await begin(store, OLD)
    other = await Story.open(store, story.id, source(None))
    await story.change_world(package(NEW))
    with pytest.raises(StoreError, match="Another running"):
        await other.set_note("Rain.")
    assert store.setup(story.id) == story.setup


async def test_other_stories_can_be_written_while_a_worlds_files_are_compared(store):
    media = {"cover.svg": lambda: b"<svg/>"}
    world = replace(package(OLD), media=media)
    first = await Story.begin(store, world, source(None))
    media["cover.svg"] = lambda: store.catalog.rename(first.id, "Written") or b"<svg/>"
    await Story.begin(store, world, source(None))
    assert store.catalog.summary(first.id).title == "Written"


async def test_only_the_part_of_a_value_that_no_longer_fits_is_lost(store):
    old = "variables: {bag: [rope, key], ada: {start: {trust: 5, mood: calm}}}"
    story = await begin(store, old, "A.")
    await story.play(Say("a"))
    new = """
        variables:
          bag: {start: [], options: [rope]}
          ada: {start: {trust: 0, mood: glad}, fields: {mood: {options: [glad]}}}
        """
    await story.change_world(package(new))
    assert story.state.variables == {"bag": ["rope"], "ada": {"trust": 5, "mood": "glad"}}
