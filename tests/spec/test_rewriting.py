import re
from pathlib import Path

import pytest

from taleloom.spec.loading import load_world
from taleloom.spec.patterns import Pattern
from taleloom.spec.replies import Capture, Rewrite
from taleloom.spec.rewriting import rewrite
from taleloom.spec.world import World

MANUAL = (Path(__file__).parents[2] / "docs" / "replies.md").read_text(encoding="utf-8")


def world_of(*rewrites):
    named = {f"r{number}": one for number, one in enumerate(rewrites)}
    return World.model_validate({"format": 1, "name": "W", "rewrites": named})


@pytest.mark.parametrize(
    ("find", "replace", "text"),
    [
        ("/b/", "x", "axcb"),
        ("/B/gi", "[$&]", "a[b]c[b]"),
        ("/(a)(x)?(b)/", "$3$2$01", "bacb"),
        ("/(a)/", "$10 $2 $0 $$1 $ \\1 $<n>", "a0 $2 $0 $1 $ \\1 $<n>bcb"),
        ("/(?<n>a)/", "$<n>$<m>$<n>", "aabcb"),
        ("/c/", "$'$`", "abbabb"),
        ("/x*/g", "-", "-a-b-c-b-"),
    ],
)
def test_replacements_are_as_in_javascript(find, replace, text):
    world = world_of({"find": find, "replace": replace})
    assert rewrite(world, "abcb", "narrator", "prompt") == text


def test_only_those_in_reach_apply_and_in_order():
    limits = [{}, {"of": "player"}, {"where": "screen"}, {"enabled": False}]
    limits += [{"min_depth": 3}, {"max_depth": 1}, {"min_depth": 2, "max_depth": 2}]
    world = world_of(*({"find": "/$/", "replace": str(n), **one} for n, one in enumerate(limits)))
    assert rewrite(world, "", "narrator", "prompt", depth=2) == "06"


def test_macros_and_trim_each_keep_to_their_side():
    world = world_of({"find": "/.+/", "replace": "{{user}}-$&", "trim": ["-", ""]})

    def expand(text):
        return text.replace("{{user}}", "$&")

    assert rewrite(world, "a-{{user}}", "narrator", "prompt", expand=expand) == "$&-a{{user}}"


def test_a_slow_pattern_is_reported_and_soon_given_up(monkeypatch):
    world = world_of({"find": "/(b|bb)+$/"}, {"find": "/!/", "replace": "?"})
    searches, search, reports = [], Pattern.search, []
    monkeypatch.setattr(Pattern, "search", lambda p, t: searches.append(p) or search(p, t))
    for length in range(60, 80):
        text = rewrite(world, "b" * length + "!", "narrator", "prompt", on_slow=reports.append)
        assert text == "b" * length + "?"
    assert (len(reports), searches.count(world.rewrites["r0"].find)) == (20, 3)


def test_a_text_cannot_grow_without_bound():
    world, reports = world_of(*[{"find": "/.+/", "replace": "$&" * 100}] * 5), []
    assert len(rewrite(world, "ab", "narrator", "prompt", on_slow=reports.append)) == 20_000
    assert "too long" in str(reports[0])


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_load(example, tmp_path):
    path = tmp_path / "example.yaml"
    path.write_text(f"format: 1\nname: Example\n{example}", encoding="utf-8")
    assert load_world(path).warnings == ()


def test_the_manual_names_every_key():
    keys = {*Capture.model_fields, *Rewrite.model_fields}
    assert {key for key in keys if f"`{key}`" not in MANUAL} == {"extras"}
