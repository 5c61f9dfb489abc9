"""Breaking lines, choosing fonts, emphasis and editing."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taleloom.ui.window.editor import Editor
from taleloom.ui.window.fonts import Fonts, Style
from taleloom.ui.window.kit import Kit
from taleloom.ui.window.markdown import closed, markdown
from taleloom.ui.window.palette import palette
from taleloom.ui.window.pictures import Pictures
from taleloom.ui.window.wrapping import wrap

STYLE = Style("serif", 18, (0, 0, 0))
FAMILY = "👨\u200d👩\u200d👧"
TEXTS = st.text("ab  \n\t-—「」。っ塩(),*#>|`1.é\u0301👧\u200d\0", max_size=60)


@pytest.fixture(scope="module")
def kit():
    pygame.font.init()
    return Kit(Fonts("ja"), palette(False, None), Pictures(lambda _: None), "serif", 18)


def lines(text, width):
    return [text[a:b].rstrip(" ") for a, b in wrap(text, lambda a, b: b - a, width)]


def marks(sheet):
    return [mark for _, _, part in sheet.walk(0, 0, None) for mark in part.marks if mark.text]


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        ("the old well-house door", 13, ["the old well-", "house door"]),
        ("one\n\ntwo\n", 9, ["one", "", "two", ""]),
        ("abcdefgh", 3, ["abc", "def", "gh"]),
        ("塩を買う。船", 4, ["塩を買", "う。船"]),
        ("源爺が「待て」", 4, ["源爺が", "「待て」"]),
        ("ゆきましょう", 4, ["ゆきま", "しょう"]),
        ("代金は1200匁", 5, ["代金は", "1200匁"]),
        ("他说：“你好。”", 5, ["他说：“你", "好。”"]),
    ],
)
def test_lines_break_where_a_typesetter_would(text, width, expected):
    assert lines(text, width) == expected


@settings(derandomize=True, deadline=None)
@given(TEXTS, st.integers(1, 12))
def test_wrapping_loses_nothing(text, width):
    kept = "".join(text[a:b] for a, b in wrap(text, lambda a, b: b - a, width))
    assert kept == text.replace("\n", "")


@settings(derandomize=True, deadline=None)
@given(text=TEXTS)
def test_any_reply_is_drawn_within_its_column(kit, text):
    for x, _, part in markdown(kit, closed(text), STYLE, 300).walk(0, 0, None):
        for mark in part.marks:
            mark.paint(pygame.Surface((9, 9)), mark.rect)
            assert x + mark.rect.right <= 304


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("a *b* **c**", ["a ", "b", " ", "c"]),
        ("彼は**「はい」**と言った", ["彼は", "「はい」", "と言った"]),
        ("2 * 3 <b>", ["2 * 3 <b>"]),
        ("1. one\n2. two", ["1.", "one", "2.", "two"]),
        ("|a|b|\n|-|-|\n|1|2|", ["a", "b", "1", "2"]),
    ],
)
def test_markdown_is_set_and_not_spelt_out(kit, text, runs):
    assert [mark.text for mark in marks(markdown(kit, text, STYLE, 600))] == runs


def test_emphasis_looks_different_in_both_scripts(kit):
    for text in "word", "言葉":
        looks = STYLE, STYLE._replace(bold=True), STYLE._replace(italic=True)
        assert len({pygame.image.tobytes(kit.fonts.render(text, s), "RGBA") for s in looks}) == 3


def test_a_character_takes_the_form_of_the_worlds_language(kit):
    drawn = [pygame.image.tobytes(Fonts(tag).render("直", STYLE), "RGBA") for tag in ("ja", "zh")]
    assert drawn[0] != drawn[1]


def test_emphasis_is_closed_while_it_streams():
    assert closed("*a* and **b *c") == "*a* and **b *c***"
    assert closed("2 * 3 is *") == "2 * 3 is"


def test_the_caret_moves_by_whole_characters_and_words():
    editor = Editor(f"go north e\u0301{FAMILY}")
    editor.erase(False)
    assert editor.text == "go north e\u0301"
    editor.erase(False)
    editor.erase(False, word=True)
    assert editor.text == "go "
    editor.move(0)
    editor.step(True, word=True, select=True)
    editor.insert("run\r\nfast\0")
    assert editor.text == "run\nfast "
    editor.undo()
    assert editor.text == "go "


def test_history_keeps_what_was_being_typed():
    editor = Editor("now", ["first", "second"])
    seen = []
    for older in True, True, True, False, False, False:
        editor.recall(older)
        seen.append(editor.text)
    assert seen == ["second", "first", "first", "second", "now", "now"]


def test_a_composition_shows_in_place_and_is_not_yet_text():
    editor = Editor("ab")
    editor.move(1)
    editor.compose("しお", 1)
    assert (editor.text, editor.shown()) == ("ab", ("aしおb", 2, (1, 3)))
