import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.concepts import concept, network_of
from support.troupe import Troupe, within
from taleloom.runtime.canon.quotes import is_quoted
from taleloom.runtime.models import Connection, ModelError
from taleloom.runtime.models.opening import open_model
from taleloom.studio.agents import Crew, load_roster
from taleloom.studio.network import described
from taleloom.studio.review import Review, Reviewer, Scores, keep_best

ROSTER = load_roster()
PREMISE = "A medieval drowned city ruled by bell-ringers"
SETTING = [
    concept("Vael", says="A drowned city of two thousand people, three miles across, where 12 ringers rule.", since=100),
    concept("Ash Reach", "place", "related_to: Vael", says="A rainless desert north of Salt Gate."),
    concept("Ringers", "group", "located_in: Vael", says="The guild that rings the tides in and out."),
    concept("Divers", "group", "opposes: Ringers", says="Salvagers who want the bells melted down."),
    concept("Sweet Kelp", "creature", "located_in: Vael", says="A weed that a blight killed.", until=200),
]  # fmt: skip
LAMP = concept(
    "Tide Lamp",
    "item",
    "located_in: Vael",
    says="A brass lantern that ringers hang from the highest belfry; its green flame gutters an hour before each flood, and eats a cup of eel oil nightly.",
)
SCALES = list(Scores.model_fields)


def judge(mark=9, findings=()):
    def answer(prompt):
        if '"findings"' in prompt:
            return json.dumps({"findings": list(findings)})
        numbers = re.findall(r"^(\d+)\. ", within("concepts", prompt), re.M)
        return json.dumps(
            {
                "scores": [
                    {"concept": int(n), **dict.fromkeys(SCALES, mark), "advice": "Add a smell."}
                    for n in numbers
                ]
            }
        )

    return answer


async def review(*batch, model=None, premise=PREMISE, roster=ROSTER):
    troupe = Troupe(reviewer=model or judge())
    reviewer = Reviewer(network_of(*SETTING), roster, premise, Crew(troupe, lambda _: None).hire)
    return await reviewer.review(batch), troupe.asked["reviewer"]


def place(says, *edges, name="Quay", **rest):
    return concept(name, "place", *(edges or ["located_in: Vael"]), says=says, **rest)


def thing(kind, says, *edges, **rest):
    return concept("Oda", kind, *(edges or ["related_to: Ringers"]), says=says, **rest)


# The auditor, a planted fault, and a sound concept that looks like it.
FAULTS = [
    ("scale", place("A ward that is home to 5,000 people."), place("A ward that is home to 500 people and 5,000 gulls.")),
    ("scale", place("A ward of two thousand five hundred souls."), place("A tomb of two thousand five hundred souls.")),
    ("scale", place("A square 6 km wide."), place("A square 600 feet wide, on a winding canal 6 km long.")),
    ("scale", place("An isle of 900 inhabitants.", "contains: Vael"), place("An isle of 1.5 million inhabitants.", "contains: Vael")),
    ("scale", thing("group", "A choir with 3000 members.", "located_in: Vael"), thing("group", "A choir that claims 3000 members.", "located_in: Vael")),
    ("balance", thing("item", "A ring that gives unlimited power at no cost."), thing("item", "A ring that gives unlimited power, but takes a year of life.")),
    ("balance", thing("person", "An invincible knight."), thing("person", "A knight who believes herself invincible.")),
    ("balance", thing("force", "持つ者を無敵にする力。"), thing("force", "持つ者を無敵にするが、代償に声を奪う。")),
    ("ecology", thing("people", "A proud folk with silver hair."), thing("people", "A proud folk who fish for eels.", "located_in: Vael")),
    ("ecology", thing("group", "A proud tribe with silver hair."), thing("group", "A proud choir with silver hair.")),
    ("ecology", thing("creature", "A slow sea cow.", "eats: Sweet Kelp", "in: Vael", since=250), thing("creature", "A slow sea cow.", "eats: Sweet Kelp", "in: Vael", since=150, until=200)),
    ("era", thing("custom", "Ringers call one another by telephone."), thing("custom", "With no telephones, ringers call by radiolarian lamps.")),
    ("geography", place("A steaming jungle.", "located_in: Ash Reach"), place("A steaming jungle, fed by a buried spring.", "located_in: Ash Reach")),
    ("geography", place("A fort north-east of Ash Reach.", name="Salt Gate"), place("A fort south of Ash Reach.", name="Salt Gate")),
    ("history", thing("person", "A ferryman.", since=100, until=400), thing("person", "An undying ferryman.", since=100, until=400)),
    ("history", thing("event", "A riot.", "located_in: Vael", since=40, until=41), thing("event", "A riot.", "located_in: Vael", since=140, until=141)),
    ("history", place("A wharf. It was built in 212.", since=180), place("A wharf. Built in 40 days, by a crane built in 150.", since=180)),
    ("allegiance", thing("person", "A loyal clerk.", "part_of: Ringers", "part_of: Divers"), thing("person", "A clerk and a spy.", "part_of: Ringers", "part_of: Divers")),
    ("allegiance", thing("person", "A loyal clerk.", "part_of: Ringers", "opposes: Ringers"), thing("person", "A loyal clerk.", "part_of: Ringers", "opposes: Divers")),
    ("originality", thing("group", "A guild that rings the tides out and in."), thing("group", "A guild that charts the tides for smugglers.")),
    ("originality", thing("person", "A Jedi of the belfry."), thing("person", "Jedidiah of the belfry.")),
    ("originality", thing("item", "[Insert description]"), thing("item", "Todo el mundo la oye.")),
    ("originality", concept("Divers", "group", "in: Vael", says=SETTING[3].definition), thing("group", "Salvagers who want the bells raised and rung.")),
]  # fmt: skip


@pytest.mark.parametrize(("auditor", "planted", "sound"), FAULTS)
async def test_each_auditors_code_rejects_a_planted_fault_and_passes_a_look_alike(
    auditor, planted, sound
):
    [bad], asked = await review(planted)
    [found] = bad.findings
    assert (found.check, bad.vetoed, bad.passed, asked) == (auditor, True, False, [])
    assert found.quote in described(bad.concept)
    assert bad.repairs == [found.repair]
    [good], _ = await review(sound)
    assert (good.conflicts, good.findings, good.passed) == ((), (), True)


@pytest.mark.parametrize(
    ("premise", "late"),
    [
        ("London in 1850", True), ("a 14th-century abbey", True), ("中世の港町", True), ("Chicago in the 1920s", False),
        ("a drowned city", False), ("a time traveller in medieval York", False), ("medieval knights with radios", False), ("a city in 1000 pieces", False),
    ],
)  # fmt: skip
async def test_the_age_comes_from_the_premise_and_is_never_guessed(premise, late):
    [result], _ = await review(thing("item", "A telephone."), premise=premise)
    assert result.vetoed == late


async def test_a_doubt_is_a_warning_and_another_language_raises_none():
    (doubted, other), _ = await review(
        thing("people", "A folk with silver hair.", "in: Vael"),
        concept("銀の民", "people", "related_to: Ringers", says="銀髪の民。"),
    )
    assert ([each.severity for each in doubted.findings], doubted.passed) == (["warning"], True)
    assert other.findings == ()


# Faults that no count or list finds.
SUBTLE = {
    "scale": (place("A cellar in which the whole city sleeps."), "the whole city sleeps"),
    "balance": (thing("item", "A whistle that drains the sea for ever."), "drains the sea"),
    "ecology": (thing("people", "They farm wheat on the sea floor.", "in: Vael"), "farm wheat"),
    "era": (thing("custom", "Ringers trade stock options."), "stock options"),
    "geography": (place("A hill that the sea pours up."), "the sea pours up"),
    "history": (thing("event", "The founder of Vael flees its fall."), "founder of Vael"),
    "allegiance": (thing("person", "The sole ruler of Vael."), "sole ruler"),
    "originality": (thing("person", "A boy wizard with a lightning scar."), "lightning scar"),
}


@pytest.mark.parametrize("auditor", ROSTER.of_role("auditor"), ids=lambda agent: agent.name)
async def test_each_auditors_verified_finding_vetoes_a_perfect_score(auditor):
    planted, quote = SUBTLE[auditor.name]
    finding = {
        "concept": 2,
        "auditor": auditor.name,
        "quote": quote.upper(),
        "problem": "It cannot be.",
        "repair": "Cut it.",
    }
    (lamp, bad), asked = await review(LAMP, planted, model=judge(10, [finding]))
    assert (lamp.passed, bad.passed, bad.score, bad.repairs) == (
        True,
        False,
        10,
        ["It cannot be. Cut it."],
    )
    assert [each.check for each in bad.findings] == [auditor.name]
    assert [auditor.prompt in prompt for prompt in asked] == [False, True]
    assert Review.model_validate_json(bad.model_dump_json()) == bad


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"quote": "runs on batteries"}, "is not in the concept"),
        ({"quote": "two thousand people"}, "is not in the concept"),
        ({"quote": None}, "is not in the concept"),
        ({"auditor": "ecology"}, "none of its auditors"),
        ({"concept": 7}, "names no concept"),
        ({"problem": []}, "does not say"),
    ],
)
async def test_a_finding_that_code_cannot_verify_is_discarded(change, why):
    finding = {
        "concept": "Tide Lamp",
        "auditor": "era",
        "quote": "brass lantern",
        "problem": "Too late.",
    }
    [result], _ = await review(LAMP, model=judge(findings=[finding | change]))
    assert (result.passed, result.findings) == (True, ())
    assert [why in note for note in result.notes] == [True]


async def test_consistency_weighs_most_and_seven_passes():
    even = dict.fromkeys(SCALES, 7)
    assert (
        Scores(**even | {"consistency": 6, "creativity": 8}).mean
        < 7
        < Scores(**even | {"consistency": 8, "creativity": 6}).mean
    )
    [enough], _ = await review(LAMP, model=judge(7))
    [short], _ = await review(LAMP, model=judge(6.9))
    assert (enough.passed, enough.scored_by, enough.repairs) == (True, "model", [])
    assert (short.passed, short.vetoed, short.repairs) == (False, False, ["Add a smell."])


async def test_a_batch_costs_two_calls_without_the_vetoed_or_the_auditors_it_has_no_use_for():
    customs = [concept(f"Rite {n}", "custom", "in: Vael") for n in range(10)]
    results, asked = await review(
        concept("Vael", "person", "opposes: Divers"), *customs, model=judge(10)
    )
    assert [each.passed for each in results] == [False] + [True] * 10
    assert [each.check for each in results[0].conflicts] == ["definition"]
    assert len(asked) == 2
    assert (
        re.findall(r"^## (\w+)", asked[1], re.M) == list(results[1].asked) == ["era", "originality"]
    )
    assert within("established", asked[0]).startswith("Vael (place; since 100): A drowned city")
    assert "person" not in within("concepts", asked[0])
    results, asked = await review(*customs, LAMP)
    assert (len(asked), {each.scored_by for each in results}) == (4, {"model"})


async def test_a_users_auditor_joins_the_same_call(tmp_path):
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents/fire.md").write_text(
        "---\nrole: auditor\nkinds: item\n---\nNothing burns here."
    )
    finding = {"concept": 1, "auditor": "fire", "quote": "green flame", "problem": "It burns."}
    [result], asked = await review(
        LAMP, model=judge(findings=[finding]), roster=load_roster(tmp_path)
    )
    assert (result.vetoed, len(asked), "Nothing burns here." in asked[1]) == (True, 2, True)


@pytest.mark.parametrize(
    "answer",
    [
        "Lovely!",
        '{"scores": [{"concept": 1',
        '{"scores": [3], "findings": "none"}',
        '{"scores": [{"concept": 1, "creativity": NaN}]}',
    ],
)
async def test_an_unreadable_review_is_a_note_and_code_counts_the_scores(answer):
    thin, looping = (
        thing("item", "A bell."),
        concept("Gong", "item", "in: Vael", says="A gong that sounds and " * 9),
    )
    results, asked = await review(LAMP, thin, looping, model=lambda _: answer)
    assert [each.passed for each in results] == [True, False, False]
    assert all((each.scored_by, each.asked, len(each.notes)) == ("code", (), 2) for each in results)
    assert results[1].repairs
    assert len(asked) == 4


async def test_a_model_that_cannot_be_used_at_all_is_not_passed_over():
    def refuse(_):
        raise ModelError("bad-key", "The key was refused.")

    with pytest.raises(ModelError, match="refused"):
        await review(LAMP, model=refuse)


async def test_the_tiny_model_is_not_asked_to_judge_though_it_can_answer_under_the_schemas(
    monkeypatch,
):
    model, spent = await open_model(Connection(model="embedded:tiny")), []
    roster, bell = load_roster(), concept("Bell", "item")
    roster.agents = {
        name: replace(roster.agents[name], prompt="Judge.") for name in ("scorer", "era")
    }
    reviewer = Reviewer(
        network_of(), roster, "Bells", Crew(Troupe(reviewer=model), spent.append).hire
    )
    try:
        [result] = await reviewer.review([bell])
        assert (result.scored_by, result.asked, spent) == ("code", (), [])
        assert all("too small to judge" in note for note in result.notes)
        model.writes_directives = True
        monkeypatch.setattr("taleloom.studio.review.asking._ANSWER_TOKENS_EACH", 6)
        [result] = await reviewer.review([bell])
    finally:
        await model.close()
    assert len(spent) >= 2
    assert all(is_quoted(each.quote, described(bell)) for each in result.findings)
    assert result.scored_by == "model" or any("cut off" in note for note in result.notes)


def test_the_best_are_kept_with_all_that_they_depend_on():
    scored = [
        (concept("Root", aliases=["Old Root"]), 1), (concept("Weak"), 2), (concept("Planned"), 3),
        (concept("Middle", "place", "in: the old root"), 4), (concept("Best", "place", "in: Middle", "made_of: tin"), 9),
        (concept("Good"), 8), (concept("Leaf", "place", "in: Best"), 5),
    ]  # fmt: skip
    kept = keep_best(scored, 0.25, {"good": ["Planned"]})
    assert [each.name for each in kept] == ["Root", "Planned", "Middle", "Best", "Good"]
    assert len(keep_best([(concept(f"C{n}"), n) for n in range(10)])) == 7
    assert keep_best([]) == []
    with pytest.raises(ValueError, match="at most 1"):
        keep_best(scored, 70)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 10), st.sets(st.integers(0, 11), max_size=2)), max_size=12),
    st.floats(0.1, 1),
)
def test_keeping_orphans_nothing_and_keeps_nothing_weak_without_need(rows, share):
    scored = [
        (concept(f"C{n}", "place", *(f"requires: C{to}" for to in targets)), mark)
        for n, (mark, targets) in enumerate(rows)
    ]
    kept = keep_best(scored, share)
    needed = {edge.to for each in kept for edge in each.edges}
    dropped = [(each, mark) for each, mark in scored if each not in kept]
    assert len(kept) >= len(scored) * share - 1e-6
    assert not needed & {each.name for each, _ in dropped}
    assert all(
        each.name in needed or all(mark >= other for _, other in dropped)
        for each, mark in scored
        if each in kept
    )
