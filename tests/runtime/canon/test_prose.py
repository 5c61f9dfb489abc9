import pytest

from taleloom.runtime.canon.prose import LONGEST_SENTENCE, sentences


@pytest.mark.parametrize("piece", ["word ", "語", " "])
def test_an_endless_sentence_comes_in_pieces_that_lose_nothing(piece):
    text = f"It began. A {piece * 3000}end. It ended."
    found = sentences(text)
    assert "".join(found) == text
    assert (found[0], found[-1]) == ("It began.", " It ended.")
    assert max(map(len, found)) <= LONGEST_SENTENCE
    assert " ".join(found).count("word") == text.count("word")
