import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
