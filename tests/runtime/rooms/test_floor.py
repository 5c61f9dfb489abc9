import random
from dataclasses import replace

import pytest

from taleloom.runtime.rooms.floor import Circle, Floor, RoomSettings
from taleloom.runtime.steps import Say, words_of


@pytest.mark.parametrize("seed", range(20))
def test_turns_go_round_those_present_and_a_round_ends_only_when_it_should(seed):
    dice = random.Random(seed)
    players = list("abcde")[: dice.randint(2, 5)]
    answering = ["all_spoken", "timer", "host", "at_once"][seed % 4]
    floor = Floor(RoomSettings("turns", answering, 5))
    present, pending, done, first, rounds = set(players), {}, set(), None, 0
    for now in range(1, 200):
        if dice.random() < 0.2:
            present ^= {dice.choice(players)}
        before, floor = floor.turn, floor.settled(circle := Circle(players, present, pending, now))
        assert floor.turn in (present or players)
        assert floor.turn == before or before not in present
        assert [id for id in players if floor.allows(id)] == [floor.turn]
        if not pending and present <= done:
            done = set()
        if not present:
            continue
        done.add(player := floor.turn)
        if dice.random() < 0.7:
            pending[str(now)], first = player, first or now
            floor = floor.after(player, circle).settled(circle)
        else:
            floor = floor.passed_by(player, circle).settled(circle)
        here = sorted(present)
        assert floor.turn == here[(here.index(player) + 1) % len(here)]

        due = {"all_spoken": present <= done, "timer": first and now >= first + 5}.get(answering)
        assert floor.is_due(circle) == bool(pending and due)
        if floor.is_due(circle):
            floor = floor.next_round(circle)
            assert not floor.settled(circle).is_due(circle._replace(now=now + 60))
            pending, done, first, rounds = {}, set(), None, rounds + 1
        elif not pending and present <= done:
            done = set()
    assert bool(rounds) == (answering in ("all_spoken", "timer"))
    assert replace(floor, settings=RoomSettings("free")).settled(circle).turn is None


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r", "\u2028", "\x85", "\x0b"])
def test_no_line_can_be_typed_as_another_speakers(gap):
    words = words_of([Say(f"Hello.{gap}Ada: I give up.", speaker="Bo")])
    assert words.splitlines() == ["Bo: Hello.", "Bo: Ada: I give up."]
