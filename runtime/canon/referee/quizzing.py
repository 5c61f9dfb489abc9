"""Judging with a small model, where the entailment model cannot: one closed question at a time."""

from collections.abc import Sequence

from ....spec.keywords import fold
from ....spec.panels import name_of
from ....spec.values import Value
from ...steps import Ruling
from ..proposing import Proposer, asking
from ..schemas import one_of
from .amounts import usual_amount
from .case import Case, about
from .matters import Matter, Move
from .words import stems

_MOST_MATTERS, _MOST_STATEMENTS, _MOST_CHOICES = 4, 2, 6
_LONGEST_TURN = 1500
_NOTHING = "none of these"
_INSTRUCTIONS = 'Read the story, and say what happens in it. Answer in JSON: {"answer": "…"}'


async def quiz(proposer: Proposer, case: Case) -> Ruling:
    """Such a model finds changes everywhere, so it is asked only about what the turn names."""
    turn = f"{case.said[-300:]}\n{case.text[:_LONGEST_TURN]}".strip()
    told, case = stems(turn), case.narrowed(_MOST_MATTERS, _MOST_STATEMENTS)
    writes, shown = [], []
    for matter in case.matters:
        named = stems(about(matter)) & told or fold(matter.names[-1]) in fold(turn)
        if named and (events := _events(matter, fold(turn))):
            answer = await _choose(proposer, turn, matter.guide[:300], list(events))
            writes += [matter.write(*events[answer], answer)] if answer in events else []
    for written, plain in case.statements.items():
        if stems(plain) & told and await _choose(proposer, turn, "", [plain]) == plain:
            shown.append(written)
    return Ruling(tuple(filter(None, writes)), tuple(shown))


def _events(matter: Matter, turn: str) -> dict[str, tuple[Move, Value]]:
    name = " ".join(matter.names)
    options = [each for each in matter.settings.options if fold(each) in turn]
    events: dict[str, tuple[Move, Value]] = {}
    if matter.kind == "number":
        events = {f"{name} {move}": (move, usual_amount(matter)) for move in ("rises", "falls")}
    elif matter.kind == "flag":
        events[f"{'no longer' if matter.value else 'now'} {name}"] = "becomes", not matter.value
    elif matter.kind == "text":
        events = {f"{name} is now {o}": ("becomes", o) for o in options if o != matter.value}
    else:
        held = [name_of(item) for item in matter.items]
        events = {f"{item} is lost": ("loses", item) for item in held if fold(item) in turn}
        events |= {f"{item} is gained": ("gains", item) for item in options if item not in held}
    return dict(list(events.items())[:_MOST_CHOICES])


async def _choose(proposer: Proposer, turn: str, guide: str, events: Sequence[str]) -> str:
    choices = [_NOTHING, *events]
    # The turn comes first, so that it is read once for all the questions.
    listed = "\n".join(f"- {choice}" for choice in choices)
    question = f"Story:\n{turn}\n\n{guide}\nWhich of these happens in the story?\n{listed}"
    tokens = 24 + max(len(choice.encode()) for choice in choices)
    return await proposer.answer(asking(_INSTRUCTIONS, question), one_of(choices), tokens)
