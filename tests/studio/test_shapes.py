import re

from taleloom.spec.reference import meanings
from taleloom.studio.editing.shapes import world_shape


def walk(shape):
    yield shape
    for inner in (*shape.keys.values(), *filter(None, [shape.item])):
        yield from walk(inner)


def test_every_documented_key_has_a_field_of_its_kind():
    kinds = {shape.path: shape.kind for shape in walk(world_shape())}
    missing = {path for path in meanings().keys() - kinds.keys() if not path.endswith("extras")}
    # Playtests are no part of a world, and one table of the reference serves three kinds of thing.
    missing = {path for path in missing if not re.match(r"playtest|panels\[]\.\w+\.ID", path)}
    assert missing == {"format", "ui.files"}
    assert kinds["variables.ID.min"] == "number"
    assert kinds["entries.ID.chance"] == "chance"
    assert kinds["rules.ID.when[]"] == "trigger"
    assert kinds["rules.ID.then[].play.fade"] == "number"
    assert kinds["panels[].format"] == "text"
