"""Contradictions that code finds, the look-alikes that it lets be, and the auditor."""

import json
import runpy
from pathlib import Path

import pytest

from support.play import package
from support.troupe import Troupe, within
from taleloom.runtime.canon.auditor import audit
from taleloom.runtime.canon.continuity import CHECKS, UNSEEN, contradictions
from taleloom.runtime.canon.declared import declared
from taleloom.runtime.canon.ledger import Assertion, Deed, Delta, Ledger, Source
from taleloom.runtime.canon.passages import Passage
from taleloom.runtime.canon.proposing import Proposer
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.steps import Say

HISTORIES = runpy.run_path(str(Path(__file__).parents[3] / "benchmarks/continuity_histories.py"))
WORLD = """
    greetings: Dawn.
    facts:
      tom: {subject: Tom, kind: person, text: Tom is blind., in: the mill, shown: true}
      heir: {subject: Tom, text: Tom has no children.}
      moon: The moon is hollow.
    secrets:
      spy: {text: Tom is a spy., about: [Tom]}
    """


@pytest.mark.parametrize("planted", [True, False])
@pytest.mark.parametrize("check", CHECKS)
def test_each_planted_fault_is_found_and_no_look_alike(check, planted):
    cases = HISTORIES["ENDINGS"][check][1 if planted else 2].split("; ")
    for number in range(len(cases)):
        case, opening, deltas = HISTORIES["history"](check, planted, number)
        ledger, found = Ledger(), []
        for depth, delta in enumerate((opening, *deltas)):
            found += [(depth, finding.check) for finding in contradictions(ledger, delta)]
            ledger.apply(delta, f"d{depth}", Source(f"s{depth}", depth))
        assert found == [(len(deltas), check)] * planted, case


@pytest.mark.parametrize("shown", [True, False])
def test_a_flag_cites_only_what_the_player_was_shown(shown):
    death = Assertion(subject="Tom", relation="status", value="dead", quote="He dies", shown=shown)
    ledger = Ledger()
    ledger.apply(Delta(claims=(death,)), "d", Source("s", 1))
    deeds = (Deed(summary="x", actors=("Tom",), quote=f"Tom {v}") for v in ("waves", "sits"))
    [finding] = contradictions(ledger, Delta(events=tuple(deeds)))
    cited = ("Tom is dead.", Source("s", 1, "He dies")) if shown else (UNSEEN, None)
    assert (finding.message, finding.against, finding.quote) == (*cited, "Tom waves")


async def test_the_auditor_adds_findings_whose_quotes_are_real(store):
    def auditor(prompt):
        facts = within("facts", prompt).splitlines()
        numbers = {line.partition(". ")[2]: at for at, line in enumerate(facts, 1)}
        assert set(numbers) == {"Tom is blind.", "Tom has no children."}
        findings = [
            {"quote": "Tom reads", "fact": numbers["Tom is blind."]},
            {"quote": "his daughter", "fact": numbers["Tom has no children."]},
            {"quote": "Tom flies", "fact": 1},
            {"quote": "aloud", "fact": 9},
        ]
        return json.dumps({"findings": findings}) if "cannot be used" in prompt else "None."

    models = Troupe(
        Aids(ledger=True, auditor=True),
        narrator=lambda _: "Tom reads aloud to his daughter.",
        observer=lambda _: '{"facts": []}',
        auditor=auditor,
    )
    story = await models.begin(store, WORLD)
    await story.play(Say("On."))
    await story.canon.caught_up()
    flags = (await story.canon.read()).flags
    assert [(flag.finding.quote, flag.finding.message) for flag in flags] == [
        ("Tom reads", "Earlier: Tom is blind."),
        ("his daughter", UNSEEN),
    ]
    # The greeting touched no fact, so it cost no call.
    assert len(models.asked["auditor"]) == 2


async def test_the_tiny_model_audits_through_the_encoder(tiny):
    world, ledger = package(WORLD).world, Ledger()
    ledger.apply(declared(world, {"user": "Ada"}), "world", Source("", 0))
    told = Passage("s", 1, 1, "text", "Narrator", "It rains. Tom is not blind, and sees well.")
    found = await audit(Proposer(tiny, print), ledger, world, "Ada", [told])
    assert [finding.quote for finding in found.findings] == ["Tom is not blind, and sees well."]
