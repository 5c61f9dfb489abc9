"""Making a play as short and plain as it can be while it still shows something."""

import re
from collections.abc import Callable, Iterator

from .moves import SILENCE, Move, Play, Player

_WORD = re.compile(r"\[[^\]]*\]+|<(\w+)>.*?</\1>|\S+")


def shrunk(play: Play, shows: Callable[[Play], bool], player: Player, effort: int) -> Play:
    """`shows` is asked about each move just after it is made. `effort` is in turns."""
    until = player.tally.turns + effort

    def tried(start: Play, moves: list[Move]) -> Play | None:
        if player.tally.turns > until:
            return None
        for move in moves:
            if made := player.make(start, move):
                if shows(made):
                    return made
                start = made
        return None

    # The usual opening needs no step to choose it.
    for greeting in dict.fromkeys((0, play.state.greeting)):
        opening = player.open(play.state.seed, greeting)
        if shorter := opening if shows(opening) else tried(opening, play.moves()):
            play = shorter
            break
    size, length = max(play.length // 2, 1), play.length
    while size:
        for at in range(play.length - size, -1, -size if size > 2 else -1):
            plays = play.plays()
            if at + size <= play.length:
                play = tried(plays[at], [each.move for each in plays[at + size + 1 :]]) or play
        # One move's going may let another go.
        size, length = size // 2 or int(play.length < length), play.length
    at = 0
    while (at := at + 1) <= play.length:
        plays = play.plays()
        later = [each.move for each in plays[at + 1 :]]
        tries = (tried(plays[at - 1], [move, *later]) for move in _plainer(plays[at].move))
        if plainer := next(filter(None, tries), None):
            play, at = plainer, at - 1
    return play


def _plainer(move: Move) -> Iterator[Move]:
    for say in _with_less(move.say or SILENCE):
        yield move._replace(say=say)
    for statement in move.shows:
        yield move._replace(shows=tuple(each for each in move.shows if each != statement))
    for number, reply in enumerate(move.replies):
        for less in _with_less(reply):
            yield move._replace(replies=(*move.replies[:number], less, *move.replies[number + 1 :]))


def _with_less(text: str) -> Iterator[str]:
    if text != SILENCE:
        yield SILENCE
    words = [found[0] for found in _WORD.finditer(text)]
    for number in range(len(words) if len(words) > 1 else 0):
        yield " ".join(words[:number] + words[number + 1 :])
