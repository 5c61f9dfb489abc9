"""The evidence gate, and the writers' room around it."""

import pytest

from support.plotting import FORGERY, LEARNS, amending, chapter, contract, sitting
from support.troupe import within
from taleloom.runtime.canon.ledger import Assertion, Statement
from taleloom.runtime.models.model import ModelError
from taleloom.studio.agents import load_roster
from taleloom.studio.books.plans import Beat, Change, Plan, changed
from taleloom.studio.books.reviews import errors
from taleloom.studio.books.room import gate, hold_room

ACCUSES = "Mara accuses Bram of forging the lighthouse deed."
FLOOD = Assertion(value="The mill has flooded.")
FINDS = Change(subject="the sword", relation="owned_by", value="Mara")
KILLS = Change(subject="Bram", relation="status", value="dead")


def beat(action="Mara waits.", actor="Mara", reaction="The tide turns.", **more):
    return Beat(actor=actor, action=action, reaction=reaction, **more)


def checks(second, first=None, change=None, **given):
    """The first beat makes the change."""
    beats = changed(first or beat("Mara rows."), makes=(0,)), changed(second, follows=(0,))
    planned = contract(changes=[change]) if change else contract()
    return [f.check for f in errors(gate(sitting(**given)[0], planned, Plan(idea="", beats=beats)))]


@pytest.mark.parametrize(
    ("second", "check"),
    [
        (beat(), ""),
        (beat(actor="the ferrywoman"), ""),
        (beat(actor="Ines"), "cast"),
        (beat(reaction=" "), "causality"),
        (beat(reaction="Tomas unbars the door."), "dead-acts"),
        (beat("Mara knocks, and Tomas Reed lets her in."), "dead-acts"),
        (beat("老周推开门。"), "dead-acts"),
        (beat("Mara remembers how Tomas laughed."), ""),
        (beat("Mara weeps at Tomas's grave.", reaction="Tomas lies under the yew."), ""),
        (beat("The loss of Tomas weighs on Mara."), ""),
        (beat("她想起老周说的话。"), ""),
        (beat(uses=("sword",)), "item-gone"),
        (beat("Mara draws her sword."), "item-gone"),
        (beat("Mara cuts the rope with the sword."), "item-gone"),
        (beat("她拔出青霜剑。"), "item-gone"),
        (beat("Mara dives for the sword."), ""),
        (beat("Mara draws a new sword."), ""),
        (beat("With the sword gone, Mara runs."), ""),
        (beat(uses=("the key",)), ""),
        (beat(uses=("the seal",)), "item-gone"),
        (beat("Mara borrows the key from Bram.", uses=("the key",)), ""),
        (beat("Mara borrows the seal from Ines.", uses=("the seal",)), "item-gone"),
        (beat(actor="Bram", uses=("the key", "a rope")), ""),
        (beat(relies_on=(FORGERY,)), "cannot-know"),
        (beat(actor="Bram", relies_on=(FORGERY,)), ""),
        (beat(ACCUSES), "cannot-know"),
        (beat("Mara avoids the wreck that blocks the northern channel."), "cannot-know"),
        (beat("Mara asks Bram for the lighthouse deed."), ""),
        (beat(reaction="A guard draws his sword."), ""),
        (beat("Mara wonders whether Bram forged the lighthouse deed."), ""),
        (beat(relies_on=(Statement(value="The moon is a coin."),)), "no-such-fact"),
        (beat(relies_on=(Statement(subject="key", relation="owned_by", value="Bram"),)), ""),
    ],
)
def test_the_gate_blocks_a_fault_and_passes_its_near_miss(second, check):
    assert checks(second) == [check] * bool(check)


def test_what_an_earlier_beat_did_counts():
    knowing = beat(ACCUSES, relies_on=(FORGERY,))
    assert checks(knowing, beat("Mara sees that Bram forged the lighthouse deed."), LEARNS) == []
    assert checks(knowing, beat("Bram tells Mara he forged the lighthouse deed.", "Bram")) == []
    hides = beat("Bram never tells Mara he forged the lighthouse deed.", "Bram")
    assert checks(knowing, hides) == ["cannot-know"]
    assert checks(beat(), knowing, LEARNS) == []
    assert checks(beat("Mara draws the sword.", uses=("the sword",)), change=FINDS) == []
    assert checks(beat(), beat("Bram leaps.", "Bram"), KILLS) == []
    assert checks(beat(actor="Bram"), change=KILLS) == ["dead-acts"]
    assert checks(beat(reaction="Bram grins."), change=KILLS) == ["dead-acts"]


def test_word_of_what_was_done_openly_may_have_reached_someone_who_was_not_there():
    chapters, flood = [chapter(1, FLOOD, cast=["Mara"])], (Statement(value=FLOOD.value),)
    for actor, found in ("Mara", []), ("Bram", [("cannot-know", "warning")]):
        beats = beat(makes=(0,)), beat(actor=actor, relies_on=flood, follows=(0,))
        gated = gate(sitting(chapters=chapters)[0], contract(), Plan(idea="", beats=beats))
        assert [(each.check, each.severity) for each in gated] == found


@pytest.mark.parametrize(
    ("beats", "check"),
    [
        ([beat(makes=(0,))], "causality"),
        ([beat(makes=(0,)), beat()], "causality"),
        ([beat(makes=(0,)), beat(follows=(1,))], "causality"),
        ([beat(makes=(4,)), beat(follows=(0,))], "unmade-change"),
    ],
)
def test_a_plan_must_hang_together(beats, check):
    assert [f.check for f in gate(sitting()[0], contract(), Plan(idea="", beats=beats))] == [check]


def with_beats(*added, repaired=False):
    def change(said, prompt):
        for plan in said["plans"] if not (repaired and "<objections>" in prompt) else ():
            plan["beats"] += [{"reaction": "So it goes.", "follows": [1]} | b for b in added]
        return said

    return amending("Offer", change)


async def test_an_ordinary_room_takes_four_calls_and_the_same_prompts_each_time():
    (at, asked), (again, repeated) = sitting(), sitting()
    planned = contract(cast=["Ines", "Bram", "Mara"])
    room = await hold_room(at, planned)
    assert (room.panel, len(room.plans), room.findings) == ("lean", 2, ())
    assert {o.character or o.agent for o in room.opinions} == {"Mara", "Ines", "editor"}
    assert (len(asked["plotter"]), len(asked["reviewer"])) == (1, 3)
    assert (await hold_room(again, planned), repeated) == (room, asked)


@pytest.mark.parametrize(
    ("given", "planned"), [({"chapters": []}, {}), ({}, {"meets": [0, 1]}), ({}, {"reveal": True})]
)
async def test_the_full_panel_sits_for_big_moments_with_the_users_own(tmp_path, given, planned):
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents" / "sailor.md").write_text("---\nrole: panelist\n---\nMind the boats.")
    room = await hold_room(sitting(roster=load_roster(tmp_path), **given)[0], contract(**planned))
    heard = {"Mara", "Bram", "editor", "arc-keeper", "continuity-keeper", "sceptic", "sailor"}
    assert (room.panel, {o.character or o.agent for o in room.opinions}) == ("full", heard)


async def test_an_advocate_is_told_nothing_that_their_character_does_not_know():
    poison = Change(subject="", relation="fact", value="The well is poisoned.", private=True)

    def scheming(said, _):
        for plan in said["plans"]:
            plan["beats"][1]["makes"] = [1]
            plan["beats"] += [
                {"actor": "Bram", "action": "Bram hides the forged deed.", "reaction": "Dust."},
                {"actor": "Bram", "action": "Bram smiles.", "reaction": "His deed is forged."},
                {
                    "actor": "Bram",
                    "action": "Bram tips in a vial.",
                    "reaction": "No.",
                    "makes": [2],
                },
            ]
        return said

    at, asked = sitting(amending("Offer", scheming))
    goal = "Mara wants the deed, which is forged."
    planned = contract(
        goal=goal, choice="Drink from the poisoned well?", changes=[*contract().changes, poison]
    )
    await hold_room(at, planned)
    mara, bram = (
        "".join(p for p in asked["reviewer"] if f"speak for {n}." in p) for n in ("Mara", "Bram")
    )
    assert [word for word in ("forged", "poison", "vial", "wreck") if word in mara] == []
    assert "Bram smiles." in mara
    assert "the key is held by Bram" in mara
    assert FORGERY.value in bram
    assert "vial" in bram
    assert "wreck" not in bram


@pytest.mark.parametrize(("mends", "plans", "left"), [(True, 3, []), (False, 4, ["item-gone"])])
async def test_support_from_all_does_not_pass_a_fault_and_repair_is_bounded(mends, plans, left):
    model = with_beats({"actor": "Mara", "action": "Mara draws the sword."}, repaired=mends)
    room = await hold_room(sitting(model)[0], contract())
    assert {opinion.stance for opinion in room.opinions} == {"support"}
    assert (len(room.plans), room.chosen) == (plans, plans - 1)
    assert [each.check for each in room.findings] == left


async def test_the_sound_plan_is_taken_without_repair():
    def spoil(said, _):
        said["plans"][0]["beats"][0]["relies_on"] = [99]
        return said

    room = await hold_room(sitting(amending("Offer", spoil))[0], contract())
    assert (len(room.plans), room.chosen, room.gate[0][0].check) == (2, 1, "no-such-fact")


@pytest.mark.parametrize(
    ("who", "kind", "quote", "against", "blocks"),
    [
        ("for Mara", "character", "Mara pays", "abandon a passenger at sea", True),
        ("for Mara", "character", "Mara sinks", "abandon a passenger at sea", False),
        ("for Mara", "character", "Mara pays", "pay anyone", False),
        ("for Mara", "character", "Mara pays", "break his written word", False),
        ("for Mara", "fact", "Mara pays", "Bram", False),
        ("<contract>", "fact", "Mara pays", "No boat crosses against the tide.", True),
        (
            "<contract>",
            "fact",
            "Mara ... winter's money",
            "No boat crosses against the tide.",
            True,
        ),
        ("<contract>", "craft", "Mara pays", "No boat crosses against the tide.", False),
        ("<contract>", "knowledge", "Mara pays", FORGERY.value, True),
        ("<contract>", "knowledge", "Mara pays", "the key is held by Bram", False),
    ],
)
async def test_only_a_proven_objection_blocks_and_its_maker_rechecks(
    who, kind, quote, against, blocks
):
    def objecting(said, prompt):
        for opinion in said["opinions"] if who in prompt else ():
            objection = {"kind": kind, "quote": quote, "against": against, "why": "No."}
            opinion |= {"stance": "reject", "objections": [objection]}
        return said

    at, asked = sitting(amending("opinion", objecting))
    room = await hold_room(at, contract())
    assert [each.severity for each in room.findings] == ["error" if blocks else "warning"]
    rechecks = [p for p in asked["reviewer"] if "Plan 1" not in within("plans", p)]
    assert [who in prompt for prompt in rechecks] == [True, True] * blocks


@pytest.mark.parametrize("answer", ["Fine by me.", '{"opinions": []}'])
async def test_a_missing_opinion_is_no_approval(answer):
    room = await hold_room(sitting(amending("for Bram", lambda *_: answer))[0], contract())
    [fault] = errors(room.findings)
    assert (fault.check, len(room.plans)) == ("no-answer", 2)
    assert "advocate of Bram" in fault.message


async def test_a_failed_connection_is_not_taken_for_an_opinion():
    def failing(*_):
        raise ModelError("unreachable", "No line.")

    with pytest.raises(ModelError, match="No line"):
        await hold_room(sitting(amending("opinion", failing))[0], contract())
