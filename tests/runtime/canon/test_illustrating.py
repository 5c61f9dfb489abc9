"""Pictures hang on the story's tree, travel with it, and never hold up a turn."""

import asyncio
from dataclasses import replace

import pytest

from support.image_server import ImageServer, answer, picture
from support.ledgers import TURNS, observe
from support.model_server import Hold, Refusal
from support.troupe import Troupe
from taleloom.runtime.archive import add_story, copy_story, read_archive, write_archive
from taleloom.runtime.canon.corrections import describe
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.events import Subject
from taleloom.runtime.models import Connection
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.models.pool import Keyed
from taleloom.runtime.steps import Say
from taleloom.runtime.story import Story

pytestmark = pytest.mark.on_both

WORLD = """
    greetings: Dawn.
    theme: {illustration: Ink and wash.}
    entries:
      truth: {text: The ferryman is a ghost.}
    variables:
      doom: {start: 1, player: hidden}
    """
SCENE = "Mist lies on the river, and a flat black ferry noses out of the reeds toward the landing."


class Studio(Troupe):
    def __call__(self, role):
        connection = Connection(model="brush", base_url=self.server.base_url, images=True)
        return replace(super().__call__(role), reach=lambda: Keyed(connection, None))


@pytest.fixture
def studio():
    studio = Studio(Aids(illustrations=True), narrator=lambda _: f'{SCENE} "Board!" [doom: +1]')
    with ImageServer() as studio.server:
        yield studio


@pytest.fixture
async def story(studio, store):
    story = await studio.begin(store, WORLD)
    await story.play(Say("I wait."))
    yield story
    await story.close()


def scene(story):
    return Subject(of="step", name=story.line.head.id)


async def told(story):
    with story.watch():
        await story.canon.caught_up()
        with story.watch() as events:
            return events.get_nowait().status.canon


async def draw(story, subject):
    await (await story.illustrator.begin(subject))
    return await told(story)


async def test_a_scene_is_drawn_beside_play_and_follows_its_reply(story, studio, store):
    first, kept = scene(story), store.pictures(story.id)
    studio.server.queue(hold := Hold())
    drawn = await story.illustrator.begin(first)
    await story.illustrator.begin(first)
    await story.regenerate()
    assert [(d.subject, d.failure) for d in (await told(story)).drawing] == [(first, None)]
    hold.release()
    await drawn
    assert [r.body["prompt"] for r in studio.server.requests] == [
        f"Ink and wash.\nThe scene: {SCENE}"
    ]
    status = await told(story)
    assert status.illustrations == status.drawing == []

    await story.swipe(0)
    [shown] = (await told(story)).illustrations
    assert (shown.subject, shown.alt, shown.width) == (first, SCENE, 64)
    studio.server.queue(answer(picture((30, 30))))
    [again] = (await draw(story, first)).illustrations
    assert (again.width, list(kept.all())) == (30, [again.id])
    assert {total.model: total.calls for total in store.totals(story.id)}["brush"] == 2

    await story.undo()
    assert (await told(story)).illustrations == []
    await story.go(first.name)
    await story.illustrator.remove(first)
    assert ((await told(story)).illustrations, kept.all()) == ([], {})


async def test_a_failed_or_stopped_redraw_keeps_the_picture(story, studio):
    before = (await draw(story, subject := scene(story))).illustrations
    studio.server.queue(Refusal(500, "Out of ink."), hold := Hold())
    status = await draw(story, subject)
    [trouble], [failed] = status.troubles, status.drawing
    assert (trouble.aid, trouble.failure) == ("illustrator", failed.failure)
    assert "Out of ink." in failed.failure.message

    await story.illustrator.begin(subject)
    assert await asyncio.to_thread(hold.reached.wait, 20)
    await story.illustrator.stop(subject)
    await story.illustrator.stop(subject)
    assert await asyncio.to_thread(hold.abandoned.wait, 20)
    status = await told(story)
    assert (status.illustrations, status.drawing, status.troubles) == (before, [], [])


async def test_pictures_are_copied_exported_and_erased(story, studio, store, tmp_path):
    await draw(story, scene(story))
    content = store.pictures(story.id).all()
    (file := tmp_path / "story.json").write_bytes(write_archive(store.whole(story.id)))
    for id in (copy_story(store, story.id), add_story(store, read_archive(file))):
        copy = await Story.open(store, id, studio)
        [shown] = (await told(copy)).illustrations
        assert (shown.subject, {shown.id: store.pictures(id).get(shown.id)}) == (
            scene(copy),
            content,
        )
        await copy.close()
        store.catalog.delete(id)
        store.catalog.purge(id)
        assert store.pictures(id).all() == {}
    assert store.pictures(story.id).all() == content


async def test_only_what_the_player_knows_is_drawn(story, studio):
    key = {"name": "brass key", "kind": "item"}
    secret = [key | {"about": "Opens the crypt.", "aliases": ["crypt key"], "shown": False}]
    await observe(story, {"entities": [*secret, key | {"about": "Green with age."}]})
    await story.play(Say("I look."))
    await observe(story, TURNS[0][1])
    item = Subject(of="item", name="brass key")
    await draw(story, item)
    assert studio.server.requests[0].body["prompt"].endswith(": brass key. Green with age")

    await story.regenerate()
    await story.canon.annotate(lambda canon: describe(canon, "brass key", "Key", [], "", "item"))
    assert [each.subject.name for each in (await told(story)).illustrations] == ["Key"]

    for of, name in [("item", "Morwen"), ("item", "crypt key"), ("item", ""), ("step", "none")]:
        with pytest.raises(RefusedError, match="that is not"):
            await story.illustrator.begin(Subject(of=of, name=name))
    studio.aids = Aids()
    with pytest.raises(RefusedError, match="off in the settings"):
        await story.illustrator.begin(scene(story))
    assert len(studio.server.requests) == 1
