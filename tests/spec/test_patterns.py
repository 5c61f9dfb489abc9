import pytest

from taleloom.spec.patterns import Pattern
from taleloom.spec.problems import FormatError


@pytest.mark.parametrize(
    "source",
    ["(?:a{100}){101}", "a{5000}" * 3, "(?:" * 20 + "a" + "b)+" * 20, "a{" + "9" * 5000 + "}"],
    ids=["nested", "in a row", "nested plus", "long count"],
)
def test_repeats_that_would_fill_memory_are_refused(source):
    with pytest.raises(FormatError, match="10,000 characters"):
        Pattern(source)


@pytest.mark.parametrize(
    "source", ["(?x)(a{99}) {999}", "(a{999})(?i){999}", "a(?R)?", "(*PRUNE)a"]
)
def test_syntax_that_javascript_lacks_is_refused(source):
    with pytest.raises(FormatError, match="no group begins with"):
        Pattern(source)


def test_a_great_upper_count_costs_nothing_and_a_stray_brace_is_text():
    assert Pattern(r"<([\s\S]{0,500000})>").search("<ab>")[1] == "ab"
    assert Pattern("cat{e}").search("cut cat{e}")[0] == "cat{e}"


@pytest.mark.parametrize("source", [r"[\w-.]+", r"[.-\w]+", r"[a\d-.]+", r"[\s-.a]+"])
def test_a_hyphen_beside_a_class_is_a_hyphen(source):
    assert Pattern(source).search(":a-.:")[0] == "a-."


def test_a_long_pattern_matches_as_a_short_one_does():
    unit = r"(?<!z)(?:\x41\u0042+?[\]c\d]{2}|never)\.(?=a)a"
    text = "ABB]1.a"
    for lead in range(12):
        assert Pattern("b" * lead + unit * 40).search("b" * lead + text * 40)
    # Unbroken, the engine would spend half an hour preparing this.
    assert Pattern("a" * 20_000).search("a" * 20_000)
