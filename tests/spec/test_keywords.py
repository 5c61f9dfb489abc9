import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taleloom.spec import patterns
from taleloom.spec.keywords import Keyword, Matcher


@pytest.mark.parametrize(
    ("keyword", "text", "found"),
    [
        ("orc", "An ORC!", True),
        ("orc", "a torch, some orcs", False),
        ("search*", "She searches.", True),
        ("search*", "research", False),
        ("C++", "c++17", True),
        ("#vault", "the#vault", True),
        ("灯塔", "我走向灯塔门口", True),
        ("orc", "那个orc来了", True),
        ("ガラス", "ｶﾞﾗｽの", True),
        ("마을", "마을에서", True),
        ("маяк", "Это МАЯК.", True),
        ("маяк", "маяки", False),
        ("café", "CAFE\u0301", True),
        ("cafe", "cafe\u0301", False),
        ("straße", "STRASSE", True),
        ("कम", "कमी", False),
        ("ada's key", "Ada’s\n  key", True),
        (" ", "a b", False),
    ],
)
def test_keywords_match_whole_words_in_any_script(keyword, text, found):
    assert Matcher([(Keyword.read(keyword), "it")]).find(text) == ({"it"} if found else set())


def test_a_keyword_can_match_inside_words():
    assert Matcher([(Keyword.read("orc", whole_words=False), 1)]).find("torch") == {1}


@settings(derandomize=True)
@given(st.lists(st.text("ab", min_size=1, max_size=3)), st.text("abAB .", max_size=30))
def test_one_pass_finds_what_searching_for_each_would(keywords, text):
    matcher = Matcher((Keyword.read(keyword), index) for index, keyword in enumerate(keywords))
    each = {i for i, word in enumerate(keywords) if re.search(rf"\b{word}\b", text, re.IGNORECASE)}
    assert matcher.find(text) == each


@pytest.mark.parametrize(
    ("keyword", "text", "found"),
    [
        ("/c[ao]t/", "a cot", True),
        ("/c[ao]t/", "a Cot", False),
        (" /^a\\n\\nB$/i ", "A\n\nb", True),
        ("/(/", "a /(/ b", True),
        ("and/or", "and/or", True),
    ],
)
def test_a_pattern_reads_the_text_as_it_was_written(keyword, text, found):
    assert bool(Matcher([(Keyword.read(keyword), 1)]).find(text)) == found


def test_a_keyword_can_mind_case():
    matcher = Matcher([(Keyword.read("Rose", case_sensitive=True), 1), (Keyword.read("Rose"), 2)])
    assert (matcher.find("a rose"), matcher.find("Ｒose")) == ({2}, {1, 2})


def test_slow_patterns_match_nothing_and_share_their_time(monkeypatch):
    # On a busy computer, patience would come back as fast as it is spent.
    monkeypatch.setattr(patterns, "monotonic", lambda now=patterns.monotonic(): now)  # noqa: B008
    monkeypatch.setattr(patterns, "_patience", patterns._Patience())
    written = [f"/^(a|aa)+$|{n}/" for n in range(30)]
    matcher = Matcher((Keyword.read(keyword), keyword) for keyword in [*written, "/!/"])
    slow = []
    for _ in range(2):
        assert matcher.find("a" * 80 + "!", slow.append) == {"/!/"}
    assert len(slow) == 60 and written[0] in str(slow[0])
    assert patterns.as_pattern(written[0]).slow and patterns._patience.left() < 0.25
