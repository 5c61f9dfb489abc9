import pytest

from support.play import begin
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.preview import Preview, preview
from taleloom.runtime.steps import Revise, Say

WORLD = "greetings: [Dusk.]\nvariables: {gold: 1}"


async def test_any_branch_reads_in_full_and_the_line_as_it_was_reworded(store):
    long = "The *tide* turns. " * 30 + "End."
    story = await begin(store, WORLD, f"{long} [gold: +1]", "Second.", "Later.")
    [left] = await story.play(Say("I wait."))
    [kept] = await story.regenerate()
    await story.play(Say("I go."))
    await story.play(Revise(kept.id, "text", "Reworded."))

    def read(step):
        return preview(store, story.id, story.world, story.line, step.id)

    assert read(left) == Preview(depth=1, said="I wait.", text=long)
    assert read(kept) == Preview(depth=1, said="I wait.", text="Reworded.")
    await story.rewind(kept.id)
    assert read(kept).text == "Second."


async def test_another_storys_step_is_refused(store):
    story, other = await begin(store, WORLD), await begin(store, WORLD)
    with pytest.raises(RefusedError, match="no such step"):
        preview(store, story.id, story.world, story.line, other.line.head.id)
