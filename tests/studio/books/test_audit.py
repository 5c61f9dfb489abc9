import random
from pathlib import Path

import pytest

from support.prose_samples import CHINESE, ENGLISH, JAPANESE
from taleloom.runtime.canon.ledger import Delta, Mention, ThreadMove
from taleloom.runtime.canon.quotes import is_quoted
from taleloom.runtime.library import BUNDLED
from taleloom.spec.loading import load_world
from taleloom.studio.books.audit import DIMENSIONS, counted, judged
from taleloom.studio.books.audit.dimensions import genres_of
from taleloom.studio.books.plans import (
    Arc,
    Condition,
    Contract,
    Course,
    StoryEngine,
    ThreadStep,
    changed,
)
from taleloom.studio.books.records import Book, Chapter, Draft, Origin, Steering
from taleloom.studio.books.reviews import errors
from taleloom.studio.books.sitting import Sitting
from taleloom.studio.books.standing import Standing
from taleloom.studio.spending import Spending
from taleloom.studio.style import analyze, length_of

ENGINE = StoryEngine(
    experience="", situation="", opposition="", scarcity="", failure_cost="", exhaustion=()
)
CONTRACT = Contract(title="", viewpoint="Mara", cast=("Mara", "Odo", "林秋"), place="", goal="", obstacle="", choice="", changes=(), payoff="", next_pressure="", loss="")  # fmt: skip
PEOPLE = Delta(entities=(Mention(name="Brannock Vey", aliases=("Brannock",), kind="person"),))


def audit(text, *, recent=(), chapters=(), contract=CONTRACT, course=None, **steering):
    standing = Standing(Origin(deltas=(PEOPLE,)), chapters)
    standing.recent = list(recent)
    steering = {
        "length": max(length_of(text), 50),
        "language": "zh" if "林秋" in text else "en",
    } | steering
    book = Book(
        steering=Steering(**steering),
        engine=ENGINE,
        confirmed=True,
        draft=Draft(course=course or Course()),
    )
    found = counted(Sitting.of(book, standing), contract, text)
    assert all(each.repair and each.message for each in found)
    return found


def checks(text, **how):
    found = audit(text, **how)
    assert all(is_quoted(each.quote, text) for each in found if each.quote)
    return {each.check: each.severity for each in found}


def past(count, *planted, conflict="search"):
    delta = Delta(threads=tuple(ThreadMove(title=each.title) for each in planted))
    return [
        Chapter(id=f"c{n}", parent="", number=n, summary="", length=1, contract=changed(CONTRACT, conflict=conflict), delta=delta if n == 1 else Delta(), threads=planted if n == 1 else (), course=Course(), spent=Spending(), published_at=0)
        for n in range(1, count + 1)
    ]  # fmt: skip


def test_sound_prose_has_no_findings():
    assert checks(ENGLISH) == checks(CHINESE) == checks(JAPANESE, language="ja") == {}


@pytest.mark.parametrize("name", ["halcyon", "hinatamaru", "sanatorium"])
def test_the_bundled_worlds_have_no_errors(name):
    world = load_world(BUNDLED / name).world
    for text in (
        "\n\n".join(each.text for each in parts)
        for parts in (world.greetings, world.entries.values())
    ):
        assert not errors(audit(text, language=analyze(text).language))


@pytest.mark.parametrize(
    ("base", "added", "check"),
    [
        (ENGLISH, "Perhaps it seemed late. Maybe it somehow was.", "hedging"),
        (ENGLISH, "Suddenly it rained. A dog suddenly barked. Suddenly, night.", "formulaic-transitions"),
        (ENGLISH, "Her eyes widened at that. Then his eyes widened.", "word-fatigue"),
        (ENGLISH, "It was a testament to her unwavering will.", "stock-vocabulary"),
        (ENGLISH, "She ran. She fell. She rose. She swam.", "list-like-prose"),
        (ENGLISH, '"Fuck," he said.', "sensitive-words"),
        (ENGLISH, "Then came Tilda, and with Tilda a goat.", "unplanned-name"),
        (ENGLISH, '"Halt," said Brannock.', "unplanned-name"),
        (ENGLISH, "There stood Ann, Bertil, Cosmo, Dagny and Egon.", "roll-call"),
        (ENGLISH, "When they reached the other side she took the", "cut-off"),
        (ENGLISH, "\n\n".join(f"{w} fell." for w in ["Rain", "Night", "Snow", "Ash", "Sleet", "Hail", "Dew", "Dusk", "Soot", "Dust"]), "short-paragraphs"),
        (ENGLISH, " ".join(f"w{n}" for n in range(450)) + ".", "long-paragraphs"),
        (ENGLISH, "她想起弟弟还关在对岸的税房里面。", "language"),
        (CHINESE, "天似乎黑了，也许要下雨，大概是吧，或许不会。", "hedging"),
        (CHINESE, "各位读者，本章到此为止。", "meta-narration"),
        (CHINESE, "这告诉我们做人要厚道。", "sermonising"),
        (CHINESE, "她的核心动机是救人。", "report-jargon"),
        (CHINESE, "话音一落，全场震惊。", "crowd-reaction"),
        (CHINESE, "赵铁山说：“站住。”\n\n赵铁山问：“去哪？”", "unplanned-name"),
    ],
    ids=lambda value: value if value.isascii() and len(value) < 25 else "",
)  # fmt: skip
def test_a_blemish_is_a_warning(base, added, check):
    assert checks(f"{base}\n{added}") == {check: "warning"}


@pytest.mark.parametrize(
    ("text", "how", "check"),
    [
        (ENGLISH, {"length": 1500}, "length"),
        ("", {}, "length"),
        (ENGLISH, {"banned": ("TOLL  house", "err", " ")}, "banned-phrase"),
        (CHINESE, {"banned": ("铜钱",)}, "banned-phrase"),
        (ENGLISH, {"language": "zh-CN"}, "language"),
        (ENGLISH, {"language": "fr"}, "language"),
        (CHINESE, {"language": "English"}, "language"),
        (JAPANESE, {"language": "zh"}, "language"),
        (ENGLISH + "\nShe bailed and the water came back. " * 30, {}, "looping"),
        (CHINESE + "她舀了又舀，水还是满的。" * 30, {}, "looping"),
        (ENGLISH, {"recent": [ENGLISH]}, "repeated-phrase"),
        (f"Sure! Here is the revised chapter:\n\n{ENGLISH}", {}, "task-talk"),
        (f"{ENGLISH}\n(Word count: 212)", {}, "task-talk"),
        (f"好的，以下是第三章的正文：\n\n{CHINESE}", {}, "task-talk"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_what_spoils_a_chapter_is_an_error(text, how, check):
    assert [each.check for each in errors(audit(text, **how))] == [check]
    assert checks(text, **how)[check] == "error"


def test_terse_english_is_english_and_spanish_is_not():
    terse = " ".join(f"Rain filled the barrel, day {n}." for n in range(20))
    spanish = " ".join(f"La lluvia llenó el barril, día {n}." for n in range(20))
    assert "language" not in checks(terse)
    assert checks(spanish)["language"] == "error"
    assert "language" not in checks(spanish, language="es")


def test_a_character_may_say_what_the_writer_may_not():
    assert (
        checks(f'{ENGLISH}\n"As an AI language model, perhaps, maybe, I somehow seemed rude."')
        == {}
    )
    assert (
        checks(f"{ENGLISH}\nHere is the last chapter of my life, and I mean to spend it ashore.")
        == {}
    )


def test_even_paragraphs_and_phrases_from_the_last_chapter():
    even = "\n\n".join(
        f"{w} came down the road at {n}."
        for n, w in enumerate(["Rain", "Fog", "Night", "Smoke", "Word"])
    )
    assert "uniform-paragraphs" in checks(even)
    tics = "Wind {0} under a pewter sky, {0} with salt on everything, {0} past the broken weir."
    text = f"{ENGLISH}\n{tics.format('rose')} {tics.format('fell')}"
    assert checks(text) == {}
    assert checks(text, recent=[tics.format("blew")]) == {"repeated-phrase": "warning"}


def test_threads_are_raised_until_the_contract_moves_them():
    asked = ThreadStep(title="Who has the key?", move="plant", kind="question", timing="near")
    chapters = past(7, asked, ThreadStep(title="The debt", move="plant", timing="slow"))
    found = {each.check: each.message for each in audit(ENGLISH, chapters=chapters)}
    assert "question" in found["hooks"] and "The debt" in found["stalled-subplot"]
    assert "pay off no thread" in found["monotone-pacing"]
    steps = changed(asked, move="pay_off"), ThreadStep(title="the debt", move="advance")
    contract = changed(CONTRACT, threads=steps, meets=(0,))
    assert checks(ENGLISH, chapters=chapters, contract=contract) == {}
    finale = Arc(number=1, title="", goal="", resistance="", cost="", conditions=(Condition(text="x"),), first_chapter=1, finale=True)  # fmt: skip
    (left,) = audit(ENGLISH, chapters=chapters, contract=contract, course=Course(arc=finale))
    assert left.message == 'The book ends with "The debt" open.'


def test_one_note_held_for_three_chapters():
    assert checks(ENGLISH, chapters=past(2, conflict="clash")) == {"monotone-pacing": "warning"}
    text, recent = (
        f"{ENGLISH}\nFear became dread, then panic.",
        ["Afraid, in terror, in dread."] * 2,
    )
    assert checks(text, recent=recent) == {"flat-emotional-arc": "warning"}
    assert checks(text, recent=[recent[0], "Glad, happy, full of joy."]) == {}
    assert checks(text, recent=recent, genre="thriller") == {}


def test_a_draft_is_measured_against_the_style():
    assert checks(ENGLISH, style=analyze(ENGLISH)) == {}
    assert checks(ENGLISH, style=analyze(ENGLISH.replace(".", ",").replace("\n", " "))) == {
        "style": "warning"
    }


def test_genre_and_kinship_choose_the_dimensions():
    assert [each.number for each in DIMENSIONS] == list(range(1, 38))
    for written, names in {"Gothic Romance": ["horror", "romance"], "hard sci-fi": ["science-fiction"], "都市修仙": ["progression", "contemporary"], "warm beekeeping": ["general"]}.items():  # fmt: skip
        assert [each.name for each in genres_of(written)] == names

    def numbers(**steering):
        return {each.number for each in judged(Steering(**steering))}

    assert 12 in numbers(genre="历史") - numbers()
    assert numbers(kinship="spin_off") - numbers() == {28, 29, 30, 31}
    assert numbers(kinship="fan_fiction") - numbers() == {34, 35, 36, 37}
    manual = (Path(__file__).parents[3] / "docs/audit.md").read_text(encoding="utf-8")
    assert all(f"`{each.name}`" in manual for each in DIMENSIONS)


def test_any_text_is_audited_and_quoted_truly():
    pieces = [
        *ENGLISH.split(" ")[:30],
        *'\n\n\n"“”「*_#>[]—。…ßİﬁ林秋\0\r',
        "suddenly",
        "本章",
        "Tilda said",
        "```",
        "---",
    ]
    chance = random.Random(8)
    for _ in range(60):
        text = " ".join(chance.choices(pieces, k=chance.randrange(200)))
        for each in audit(text, banned=("ss", "fi", "ferry")):
            assert each.check != "banned-phrase" or each.quote in text
