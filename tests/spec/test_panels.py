"""Panels: what the checker says of them, and that saving keeps them."""

from pathlib import Path

import pytest

from support.world_files import problems_at, save
from taleloom.spec.loading import load_world
from taleloom.spec.saving import contents, write_folder

HARBOUR = (Path(__file__).parents[1] / "ui/web/harbour.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("right", "wrong", "code", "hint"),
    [
        ("links: [Inn, Chapel]", "links: [Inn, Chaple]", "unknown-place", "'Chapel'"),
        ("travel: go", "travel: goo", "unknown-action", "'go'"),
        ("[use, mend]", "[use, mnd]", "unknown-action", "'mend'"),
        ("known: heard_of", "known: herd_of", "unknown-variable", "'heard_of'"),
        ("known: heard_of", "known: coins", "type-error", "list"),
        ("{icon: 🍺}", "{icon: 🍺, if: wantd}", "unknown-variable", "'wanted'"),
        ("{icon: 🍺}", "{icon: 🍺, at: 3}", "wrong-type", "at: [2, 0]"),
        ("{icon: 🍺}", "{icon: 🍺, link: Quay}", "unknown-key", "'links'"),
        ("{icon: 🍺}", "{icon: tankard}", "unknown-image", "`images`"),
        ("{icon: 🗼}", "{at: [1, 1]}\n      Buoy: {at: [1, 1]}", "same-spot", "Move"),
        ("Well: 8", "Well: 80", "bad-tier", "lower"),
        ("Well: 8", "Well: 3", "bad-tier", "own start"),
        ("actions: [treat]", "field: trst", "unknown-field", "'trust'"),
        ("slots: 8", "travel: go", "unused-setting", "type: map"),
        ("variable: crew", "variable: coins", "type-error", "another variable"),
        ("{start: 12,", "{start: 12, show: map,", "unused-setting", "`show`"),
    ],
)
def test_a_mistake_is_reported_on_its_line_with_a_suggestion(tmp_path, right, wrong, code, hint):
    line = HARBOUR[: HARBOUR.index(right)].count("\n") + 1 + wrong.count("\n")
    found = problems_at(save(tmp_path, HARBOUR.replace(right, wrong)))
    assert (code, line, True) in [(p.code, p.line, hint in p.hint) for p in found], found


def test_saving_keeps_every_panel_and_its_pictures(tmp_path):
    (old := tmp_path / "old").mkdir()
    text = HARBOUR.replace("{icon: 🍺}", "{icon: inn.png, at: [1, 2.5], if: coins > 1}")
    text = text.replace("portrait: 🧔", "portrait: bo.png").replace("rope: 🪢", "rope: rope.png")
    for name in ("inn.png", "bo.png", "rope.png"):
        (old / name).write_text(name)
    assert problems_at(save(old, text)) == []
    write_folder(contents(load_world(old)), tmp_path / "new")
    new = load_world(tmp_path / "new")
    assert new.world.dump()["panels"][1]["places"]["Inn"]["at"] == [1, 2.5]
    assert new.world == load_world(old).world
    assert {path.name for path in (tmp_path / "new").rglob("*.png")} == {
        "inn.png",
        "bo.png",
        "rope.png",
    }
