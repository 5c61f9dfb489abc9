import random

import pytest

from taleloom.runtime.canon.annotations import Addition, Annotation, Observation, Pin, Withdrawal
from taleloom.runtime.canon.chronicle import Chronicle
from taleloom.runtime.canon.ledger import Delta
from taleloom.runtime.canon.sight import Lookout

BODIES = Observation(Delta()), Addition(Delta()), Pin("A pin.")


def standing(annotations, chronicle):
    seen = list(filter(chronicle.sees, annotations))
    replaced = {each.replaces for each in seen}
    return [each for each in seen if each.id not in replaced and each.body != Withdrawal()]


@pytest.mark.parametrize("seed", range(5))
def test_following_any_lines_sees_what_reading_every_annotation_does(seed):
    dice, lookout = random.Random(seed), Lookout([])
    lines, made, earlier = [Chronicle(None, "", ["0"])], [], []
    for number in range(1, 150):
        line = dice.choice(lines[-4:])
        if dice.random() < 0.6:
            depth = len(line.steps)
            reworded = {dice.randrange(depth): depth} if dice.random() < 0.05 else {}
            steps = [*line.steps, str(number)]
            lines.append(line := Chronicle(None, "", steps, reworded=line.reworded | reworded))
        for _ in range(dice.randrange(3)):
            other = dice.choice(lines[-4:])
            depth = max(len(other.steps) - dice.randint(1, 4), 0)
            note = other.drawn_from(depth, depth, dice.choice(BODIES))
            if made and dice.random() < 0.1:
                body, old = dice.choice((*BODIES, Withdrawal())), dice.choice(made[-5:])
                note = Annotation(step=note.step, depth=note.depth, replaces=old.id, body=body)
            made.append(note)
            lookout.add([note])
        earlier.append((lookout.sight(line), standing(made, line)))

    for sight, expected in earlier:
        for body in map(type, BODIES):
            assert sight.made.get(body, []) == [e for e in expected if type(e.body) is body]
        expected.sort(key=lambda e: (e.span[1] if e.span else e.depth, e.body == BODIES[1]))
        assert sight.placed == expected
        assert sight.deltas == [each for each in expected if each.body != BODIES[2]]
