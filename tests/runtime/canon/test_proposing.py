import pytest

from taleloom.runtime.canon.proposing import UnfitError, read_json


def test_json_is_found_among_chatter_and_half_characters_are_mended():
    answer = r'Here: ```json {"a\ud800": ["x\udfff\u0000", 1]} ``` Done {'
    assert read_json(answer) == {"a\ufffd": ["x\ufffd", 1]}


@pytest.mark.parametrize("answer", ["", "No.", '{"a": [1,', '{"a":' * 5000])
def test_what_is_not_json_is_unfit(answer):
    with pytest.raises(UnfitError):
        read_json(answer)
