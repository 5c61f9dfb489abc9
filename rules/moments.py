"""The moments at which rules run. Each tells an outcome what happened, and runs one chain."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..spec.dice import Dice
from ..spec.effects import Effect, Refusal
from ..spec.state import ENGINE, Cause
from ..spec.values import Value
from . import timers
from .chain import run_chain, work_out_formulas
from .happenings import Called, Changed, Said, Started, TurnEnded
from .obey import obey
from .outcome import Outcome
from .rulings import Findings, uphold

# A timer that repeats could otherwise hold the engine for as long as the wait is long.
MAX_RINGS_IN_ONE_WAIT = 10_000
_REFUSALS_EXPLAINED = 5


def begin(outcome: Outcome, start: Mapping[str, Value], effects: Iterable[Effect]) -> None:
    """Starting values and a greeting's directives make the first state; they are not changes."""
    cause = Cause("greeting")
    for id, variable in outcome.world.variables.items():
        outcome.put("variables", (id,), variable.start, cause)
    outcome.set(start, cause)
    obey(outcome, effects, cause, None)
    work_out_formulas(outcome, None)
    for name, seconds in outcome.rulebook.beats.items():
        timers.start(outcome, name, "seconds", seconds, True, ENGINE)
    outcome.happenings = [Started(after_reply=False)]
    run_chain(outcome, None)
    outcome.count_draws()


def start_turn(outcome: Outcome, said: str) -> None:
    since = outcome.state
    outcome.put("turn", (), since.turn + 1)
    outcome.put("messages", (), since.messages + bool(said))
    _open_books(outcome, said)
    outcome.happenings.append(Said("player", said, after_reply=False))
    if "turn" not in since.variables:
        outcome.happenings.append(Changed("turn", since.turn, since.turn + 1))
    run_chain(outcome, since)
    outcome.count_draws()
    # The passage that ends a story has the last word, unless an epilogue is to follow it.
    if outcome.state.ending == since.ending or outcome.state.narrate:
        outcome.notices = [replace(notice, early=True) for notice in outcome.notices]


def finish_turn(
    outcome: Outcome,
    said: str,
    text: str,
    effects: Iterable[Effect],
    findings: Findings | None = None,
) -> None:
    _spend_prompt(outcome)
    since = outcome.state
    # Dice of its own, or a regenerate could reroll the actions that are replayed after it.
    outcome.dice = Dice(f"{since.seed}:reply {since.turn}")
    outcome.put("messages", (), since.messages + 1)
    outcome.happenings += [
        Said("player", said, after_reply=True),
        Said("narrator", text, after_reply=True),
        TurnEnded(since.turn),
        *([Started(after_reply=True)] if since.turn == 1 else []),
    ]
    timers.ring_turns(outcome)
    _tell_refusals(outcome, obey(outcome, effects, Cause("directive"), "ai"))
    if findings:
        uphold(outcome, findings, since)
    run_chain(outcome, since)


def act(outcome: Outcome, name: str, choice: Value) -> None:
    outcome.choice = choice
    outcome.happenings.append(Called("action", name))
    run_chain(outcome, outcome.state)
    outcome.count_draws()


def write_for_player(outcome: Outcome, values: Mapping[str, Value], forced: bool = False) -> None:
    """A creator's write is `forced`: it needs no access."""
    since = outcome.state
    outcome.set(values, Cause("player"), None if forced else "player")
    run_chain(outcome, since)
    outcome.count_draws()


def carry_over(outcome: Outcome, values: Mapping[str, Value]) -> None:
    """These are not news, so no rule wakes to them."""
    for id, value in values.items():
        outcome.put("variables", (id,), value)
    work_out_formulas(outcome, set(values))


def pass_time(outcome: Outcome, seconds: float) -> None:
    """Timers ring in their order, each at its own time, so a long wait equals many short ones."""
    until = round(outcome.state.clock + seconds, 3)
    for _ in range(MAX_RINGS_IN_ONE_WAIT + 1):
        upcoming = outcome.state.next_timer()
        if upcoming is None or upcoming[0] > until:
            outcome.put("clock", (), until)
            break
        outcome.put("clock", (), max(upcoming[0], outcome.state.clock))
        timers.ring(outcome, upcoming[1])
        run_chain(outcome, outcome.state)
    else:
        reason = f"timers ring {MAX_RINGS_IN_ONE_WAIT:,} times at most in one wait"
        outcome.refuse("The rest of the wait", "too-long", reason)
    outcome.count_draws()


def _open_books(outcome: Outcome, said: str) -> None:
    """Closing goes first, so that a message with both kinds of keyword opens the book."""
    books, cause = outcome.world.books, Cause("player")
    heard = outcome.rulebook.book_keywords.find(said, outcome.note_slow) if books else set()
    for opens in (False, True):
        for id in (id for id, book in books.items() if (id, opens) in heard and book.enabled):
            if opens and books[id].exclusive:
                for other in (other for other, book in books.items() if book.exclusive):
                    outcome.put("enabled", (f"books.{other}",), False, cause)
            outcome.put("enabled", (f"books.{id}",), opens, cause)


def _spend_prompt(outcome: Outcome) -> None:
    """The narrator has now read its notes, and each instruction one more time."""
    outcome.put("notes", (), [])
    outcome.put("narrate", (), False)
    for id, instruction in outcome.state.instructions.items():
        if turns := instruction.get("turns"):
            rest = {**instruction, "turns": turns - 1} if turns > 1 else None
            outcome.put("instructions", (id,), rest)


def _tell_refusals(outcome: Outcome, refusals: list[Refusal]) -> None:
    for refusal in refusals[:_REFUSALS_EXPLAINED]:
        outcome.tell(f"Your directive {refusal.source[:120]} was refused: {refusal.reason}.")
    if rest := " ".join(refusal.source[:40] for refusal in refusals[_REFUSALS_EXPLAINED:]):
        outcome.tell(f"These were refused too: {rest[:400]}")
