import random
import re

from taleloom.runtime.canon.quotes import located


def test_an_ellipsis_skips_to_the_first_place_from_which_all_the_pieces_are_near():
    dice, words = random.Random(1), ["lanterns", "harbours", "crossing"]
    outcomes = set()
    for _ in range(200):
        text = "".join(dice.choice(words) + " " + "x " * dice.choice((0, 9, 150)) for _ in range(9))
        pieces = dice.choices(words, k=3)
        meant = re.search(".{0,399}?".join(pieces), text)
        found = located(" … ".join(pieces), text)
        assert bool(found) == bool(meant)
        assert not meant or text.startswith(found, meant.start())
        outcomes.add(bool(found))
    assert outcomes == {True, False}


def test_a_quote_is_found_by_its_letters_in_any_width_or_case():
    assert located("the STRASSE was empty", "Ｔhe Straße—was “empty”!") == "Ｔhe Straße—was “empty"
