from taleloom.spec.reference import meanings
from taleloom.studio.editing.shapes import world_shape


def walk(shape):
    yield shape
    for inner in (*shape.keys.values(), *filter(None, [shape.item])):
        yield from walk(inner)


def test_every_documented_key_has_a_field_of_its_kind():
    kinds = {shape.path: shape.kind for shape in walk(world_shape())}
    missing = meanings().keys() - kinds.keys()
    assert {path for path in missing if not path.endswith("extras")} == {"format", "ui.files"}
    assert kinds["variables.ID.min"] == "number"
    assert kinds["entries.ID.chance"] == "chance"
    assert kinds["rules.ID.when[]"] == "trigger"
    assert kinds["rules.ID.then[].play.fade"] == "number"
    assert kinds["panels[].format"] == "text"
