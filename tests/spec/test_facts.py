"""The `facts` and `secrets` keys: checked, saved, joined and exported."""

import pytest

from support.world_files import brief, problems_in, world_of
from taleloom.spec.formats.tavern import to_card
from taleloom.spec.saving.merging import addition_to, patched
from taleloom.spec.saving.tidy import keys_of
from taleloom.spec.world import World

AROUND = """
variables: {trust: {start: 0, max: 3}, fixed: {start: false, ai: read}}
entries:
  mill: Marigold runs the mill. She drowned the tax man in the race.
  pond: {keywords: [pond], text: The bell lies in the pond.}
"""


@pytest.mark.parametrize(
    ("written", "code", "said"),
    [
        ("secrets: {s: Nobody will hear of it.}", "sealed-secret", "no `if`"),
        ("secrets: {s: {text: x, if: fixed}}", "sealed-secret", "nothing can make"),
        ("secrets: {s: {text: x, if: trust > 5}}", "never-true", "nothing brings"),
        ("secrets: {s: {text: x, if: trsut > 1}}", "unknown-variable", "'trust'"),
        ("secrets: {s: {text: x, known_by: Marygold}}", "unknown-character", "'Marigold'?"),
        ("facts: {f: {text: x, known_by: [Marigold, Zed]}}", "unknown-character", "'Zed'"),
        (
            "secrets: {s: {text: x, if: trust, cover: {text: y, told_by: Zed}}}",
            "unknown-character",
            "'Zed'",
        ),
        (
            "secrets: {s: {text: She drowned the tax man., if: trust}}",
            "exposed-secret",
            "entry 'mill'",
        ),
        (
            "secrets: {s: {text: x, known_by: Marigold, cover: {text: y, believed_by: marigold}}}",
            "unused-setting",
            "does not believe",
        ),
        ("secrets: {s: {text: x, if: trust, keywords: '/(/'}}", "bad-pattern", ""),
        ("secrets: {s: {known_by: Marigold}}", "missing-key", "text"),
        ("secrets: {s: {text: x, if: trust, knownby: Marigold}}", "unknown-key", "known_by"),
        ("facts: {f: {in: '{{trsut}}'}}", "unknown-macro", "'trust'"),
        ("facts: {f: {shown: true}}", "unused-setting", "states nothing"),
        ("facts: {f: {in: mill, held_by: Marigold}}", "unused-setting", "`in` is ignored"),
        ("facts: {f: {subject: Bo, sister_of: Marigold}}", "unknown-key", "relations"),
    ],
)
def test_a_mistake_is_named_on_its_line(tmp_path, written, code, said):
    [problem] = problems_in(tmp_path, AROUND + written)
    assert brief([problem]) == [(7, code)]
    assert said in str(problem)


def test_what_is_sound_passes(tmp_path):
    body = """speakers: {bo: {name: Old Bo}}
facts: {Cy: {aliases: the carter}}
secrets:
  a: {text: The bell lies in the pond., known_by: [marigold, Old Bo, the carter, "{{user}}"]}
  b: {text: "{{user}} is the heir.", if: trust > 2}
"""
    assert problems_in(tmp_path, AROUND + body) == []


def test_they_are_saved_as_written_and_a_card_says_that_other_apps_lose_them(tmp_path):
    body = "facts: {a: It rains., Bo: {in: mill}}\nsecrets: {s: {text: Bo lied., known_by: Bo}}"
    world = world_of(tmp_path, body)
    assert keys_of(world)["facts"] == {"a": "It rains.", "Bo": {"in": "mill"}}
    assert World.model_validate(keys_of(world)) == World.model_validate(world.dump()) == world
    card, problems = to_card(world)
    assert any("facts and secrets" in problem.message for problem in problems)
    assert "Bo lied" not in str(card["data"] | {"extensions": None})


def test_a_bundle_brings_its_own_once_and_replaces_none():
    def world(coins, place):
        facts = {"Bo": {"in": place, "relations": {"start": "{{coins}}"}}}
        secrets = {"s": {"text": "Bo has {{coins}}.", "if": "coins > 1"}}
        return World(format=1, name="x", variables={"coins": coins}, facts=facts, secrets=secrets)

    host, guest = world(3, "mill"), world(5, "inn")
    patch = addition_to(host, guest).patch
    assert patch["facts"] == {
        "Bo-2": {"subject": "Bo", "in": "inn", "relations": {"start": ["{{coins_2}}"]}}
    }
    assert patch["secrets"] == {"s-2": {"if": "coins_2 > 1", "text": "Bo has {{coins_2}}."}}
    assert addition_to(World.model_validate(patched(host.dump(), patch)), guest).patch == {}
