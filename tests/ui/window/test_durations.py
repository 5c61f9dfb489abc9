import pytest

from taleloom.ui.window.durations import seconds_in


@pytest.mark.parametrize(
    ("text", "seconds"),
    {
        "90": 90,
        ".5": 0.5,
        " 5 Min ": 300,
        "1h30m": 5400,
        "1.5 days 2s": 129602,
        "５ｍ": 300,
    }.items(),
)
def test_a_length_is_read_as_people_write_it(text, seconds):
    assert seconds_in(text) == seconds


@pytest.mark.parametrize("text", ["", "0", "-5m", "soon", "5 months", "1h30", "nan", "9" * 400])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="is not a length of time"):
        seconds_in(text)
