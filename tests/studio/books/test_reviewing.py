import re
from dataclasses import replace

import pytest

from support import book_prose
from support.book_scenes import CONTRACT, KEY, PLAN, SECRET, saying, sit
from support.troupe import within
from taleloom.runtime.canon.ledger import Mention, Source
from taleloom.runtime.canon.observer.chapters import scene_of
from taleloom.runtime.canon.proposing import Proposer
from taleloom.studio.books.plans import Change, Condition, ThreadStep, changed
from taleloom.studio.books.reviewing import merit, review
from taleloom.studio.books.reviewing.registrar import register
from taleloom.studio.books.reviews import errors
from taleloom.studio.books.writing import write

TAKEN = "Mira took the brass key."
RUSHED = {"severity": "error", "quote": "flew off", "problem": "Rushed"}


def scored(score):
    return [{"scale": each, "score": score, "quote": "the straw"} for each in book_prose.SCALES]


async def judge(text, planned=None, **given):
    contract = changed(CONTRACT, **planned or {})
    return await review(sit(saying(**given))[0], contract, PLAN, text)


def blocks(judged):
    parts = judged.evidence, judged.reader, judged.literary
    return [finding.check for part in parts for finding in errors(part.findings)]


def verdicts(*quotes, verdict="happens"):
    listed = [{"number": n, "verdict": verdict, "quote": q} for n, q in enumerate(quotes, 1)]
    return [*listed, {"number": len(quotes) + 1, "verdict": "absent"}]


def fact(quote, subject, relation, value):
    return {"quote": quote, "subject": subject, "relation": relation, "value": value}


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("The door swung. Bram walked in and shook off the rain.", "dead-acts"),
        ("“You are late,” said Bram.", "dead-acts"),
        ("She dreamed of snow.\n\nShe woke cold.\n\nBram opened the door.", "dead-acts"),
        ("门开了。老周笑着走了进来。", "dead-acts"),
        ("Mira drew her sword and waited.", "item-gone"),
        ("I drew my sword.", "item-gone"),
        ("林岚拔出青霜剑，迎了上去。", "item-gone"),
        (f"“{SECRET},” Tam said.", "cannot-know"),
        (f"“{SECRET},” I said.", "cannot-know"),
        ("林岚低声说：“方丈在井里下了毒。”", "cannot-know"),
        ("Mira remembered the harvest. Bram laughed at her, and she drew her sword.", None),
        ("She dreamed.\n\nBram walked in.\n\n“Up,” Bram said.\n\nShe woke.", None),
        ("Mira knelt at the grave. The stone for Bram stood crooked.", None),
        ("Bram loved this hour. She still had the knife Bram handed her.", None),
        ("The guard drew his sword.", None),
        ("老周走了三年了。老周说过，水会涨。", None),
        ("“The abbot drinks from the village well,” Tam said.", None),
        ("Bram had said that it would snow.", None),
        ("林岚想起那个冬天。老周笑着走了进来。", None),
        ("Mira found the sword in the reeds. She drew the sword.", None),
        ("Mira wished she could have used the sword.", None),
        ("林岚从河里捞起青霜剑。她拔出青霜剑。", None),
        (f"“{SECRET},” Oda said.\n\n“{SECRET},” Tam said.", None),
        ("小满说：“方丈在井里下了毒。”\n林岚说：“方丈在井里下了毒。”", None),
    ],
)
async def test_code_catches_what_the_observer_missed(text, check):
    assert blocks(await judge(text)) == ([check] if check else [])


async def test_the_observer_catches_what_code_cannot_and_the_viewpoint_is_not_exempt():
    text = "Bram whittled a peg. I poured out the water from the poisoned well of the abbot."
    events = [{"quote": "Bram whittled", "summary": "He whittles", "actors": ["Bram"]}]
    secrets = [{"quote": "I poured out the water", "number": 1, "how": "acted_on", "by": "I"}]
    sitting, _ = sit(saying(events=events, secrets=secrets))
    sitting.standing.ledger.begin([Mention(name="Mira", aliases=("you",))], Source("", 0))
    assert blocks(await review(sitting, CONTRACT, PLAN, text)) == ["dead-acts", "cannot-know"]


async def test_an_unplanned_return_blocks_and_an_unplanned_death_is_flagged():
    facts = [
        fact("Bram lived", "Bram", "status", "alive"),
        fact("Tam died", "Tam", "status", "dead"),
    ]
    judged = await judge("Bram lived after all. Tam died.", facts=facts)
    assert [(f.check, f.severity) for f in judged.evidence.findings] == [
        ("dead-acts", "error"),
        ("unplanned", "warning"),
    ]
    assert judged.evidence.delta.claims[1].subject == "Tam"


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Mira went home.", verdicts("", verdict="absent")),
        ("林岚回家了。", verdicts("林岚拿到了钥匙")),
        ("Mira went home.", verdicts(TAKEN)),
        ("Mira meant to take it.", verdicts("meant to take it", verdict="planned")),
        (f"“{TAKEN}” Tam said.", verdicts(TAKEN)),
    ],
)
async def test_a_change_that_is_not_proved_blocks_and_is_not_recorded(text, claims):
    judged = await judge(text, {"changes": (KEY,)}, claims=claims)
    assert blocks(judged) == ["change-unproved"]
    assert not judged.evidence.delta.claims


async def test_what_is_observed_and_proved_is_recorded_once():
    told = "Oda told Mira everything."
    learned = Change(subject="", relation="fact", value=SECRET, secret="well", learned_by=("Mira",))
    plan = {"changes": (KEY, learned), "threads": (ThreadStep(title="The well", move="plant"),)}
    judged = await judge(
        f"{TAKEN} {told}",
        plan,
        claims=verdicts(TAKEN, told, told),
        facts=[
            fact(TAKEN, "the brass key", "owned_by", "I"),
            fact("Oda fell", "Oda", "status", "dead"),
        ],
        threads=[{"quote": told, "title": "What Oda knows"}],
    )
    delta = judged.evidence.delta
    assert not blocks(judged)
    assert [(c.value, c.secret, c.known_by) for c in delta.claims] == [
        ("Mira", "", ()),
        (SECRET, "well", ("Mira",)),
    ]
    assert [move.title for move in delta.threads] == ["The well"]
    assert "its quote is not in the narration" in judged.evidence.dropped[0]


async def test_a_change_that_the_observer_contradicts_blocks():
    facts = [fact("Oda snatched it back", "brass key", "owned_by", "Oda")]
    text = f"{TAKEN} Oda snatched it back."
    judged = await judge(text, {"changes": (KEY,)}, claims=verdicts(TAKEN), facts=facts)
    assert blocks(judged) == ["change-contradicted"]
    assert [claim.value for claim in judged.evidence.delta.claims] == ["Oda"]


@pytest.mark.parametrize(
    ("given", "checks"),
    [
        ({"abilities": [{"number": 1, "used": "kindled"}]}, ["ability-unpaid"]),
        ({"abilities": [{"number": 1, "used": "kindled", "paid": "she bled"}]}, ["ability-unpaid"]),
        ({"abilities": [{"number": 1, "used": "kindled", "paid": "blistered"}]}, []),
        ({"rules": [{"number": 1, "verdict": "broken", "quote": "flew off"}]}, ["rule-broken"]),
        ({"rules": [{"number": 1, "verdict": "broken", "quote": "soared"}]}, []),
        ({"rules": []}, ["unreviewed"]),
        ({"findings": [RUSHED], "scores": scored(60)}, ["craft"]),
        ({"findings": [RUSHED | {"check": "Lore conflict"}]}, ["lore-conflict"]),
        ({"findings": [RUSHED | {"check": "timeline", "quote": "soared"}]}, []),
        ({"scores": scored(30)}, ["craft"]),
        ({"scores": [{"scale": "prose", "score": 99, "quote": "soared"}]}, ["unreviewed"]),
        ({"loss": ""}, ["deletable"]),
        ({"viewpoint": "Oda"}, ["reader"]),
        ({"goal": ""}, ["reader"]),
    ],
)
async def test_a_verdict_counts_only_with_a_real_quote(given, checks):
    text = "Mira kindled the straw, blistered her hand, and flew off."
    judged = await judge(text, **given)
    assert blocks(judged) == checks
    assert (merit(judged) < merit(await judge(text))) == bool(checks)


async def test_a_fault_of_taste_does_not_block_a_chapter_that_the_critic_would_print():
    judged = await judge("Mira flew off.", findings=[RUSHED])
    assert [(f.check, f.severity) for f in judged.literary.findings] == [("craft", "warning")]


async def test_the_reader_and_the_observer_are_blind_to_the_plan():
    sitting, asked = sit(intent="Keep it bleak")
    await review(sitting, CONTRACT, PLAN, "Snow fell all day.")
    assert sum(map(len, asked.values())) == 4
    (reader,) = (prompt for prompt in asked["reviewer"] if '"confusions"' in prompt)
    assert re.findall(r"^<(.+)>$", reader, re.M) == ["chapter", "/chapter", "task", "/task"]
    for word in ("Mira", "Bram", "granary", "abbot", "whale", "bleak", "Toll", "Kindling"):
        assert word not in reader
    (observer,) = (prompt for prompt in asked["observer"] if "<narration>" in prompt)
    assert "granary" not in observer


async def test_all_of_a_long_chapter_is_observed():
    text = "\n\n".join(f"The rain fell on roof {n} of the town." for n in range(500)) + " Tam died."
    sitting, asked = sit(saying(facts=[fact("Tam died", "Tam", "status", "dead")]))
    judged = await review(sitting, CONTRACT, PLAN, text)
    read = [piece for prompt in asked["observer"] if (piece := within("narration", prompt))]
    assert len(read) > 1
    assert "\n\n".join(piece.removeprefix("Mira: ") for piece in read) == text
    assert [claim.order for claim in judged.evidence.delta.claims] == [501]


async def test_the_scripted_chapter_passes():
    sitting, contract = sit(book_prose.answer, length=300)[0], changed(CONTRACT, changes=(KEY,))
    judged = await review(sitting, contract, PLAN, await write(sitting, contract, PLAN))
    assert not errors(judged.findings)


async def test_the_tiny_model_proves_what_it_can_and_says_what_it_cannot(tiny):
    death = Change(subject="Tam", relation="status", value="dead")
    contract = changed(CONTRACT, changes=(KEY, death))
    judged = await review(sit(tiny)[0], contract, PLAN, "Tam waved. I took the brass key.")
    assert [proof.quote for proof in judged.evidence.proofs] == ["I took the brass key.", "", ""]
    assert blocks(judged) == ["change-unproved"]
    assert [finding.check for finding in judged.findings].count("not-judged") == 3


@pytest.mark.parametrize("told", [True, False])
async def test_for_the_tiny_model_a_condition_stands_or_falls_with_the_change_that_it_words(
    tiny, told
):
    sitting = sit(tiny)[0]
    arc = changed(sitting.course.arc, conditions=(Condition(text="Mira finds the key."),))
    sitting = replace(sitting, course=changed(sitting.course, arc=arc))
    contract = changed(CONTRACT, cast=("Mira",), changes=(changed(KEY, subject="the key"),))
    text = f"The key lies on the table. {'Mira takes the key from the girl.' * told}"
    scene = scene_of(sitting.standing.ledger.for_chapter(), text, "Mira", 1)
    found = await register(Proposer(tiny, print), None, sitting, contract, scene)
    assert [each.of for each in found.proofs if each.quote] == ["change", "condition"] * told
