"""Assembling a prompt: what stays the same comes first, and what changes comes last."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import NamedTuple

from ...rules import Outcome
from ...spec.lore import Entry, Move
from ...spec.macros import OUTLET, expand
from ...spec.values import Value
from ..engine import Engine
from ..line import Line
from ..models.model import ContextFullError, Message
from ..steps import Prompted, Window
from .briefing import Briefing, block
from .history import History, assistant, merged, passages, user
from .lore import Lore, Selection
from .tokens import count_messages, count_tokens
from .wording import Sent, Wording

# For the lines that join the parts, which no part counts.
_SLACK = 48

_BEGINS = "(The story begins.)"
_WAS_CUT = "(Earlier parts of the story are left out.)"
_GO_ON = "(Narrate what happens next.)"
_CONTINUE = "(Continue your last message from exactly where it stops. Do not repeat any of it.)"
_EXAMPLE_STARTS = re.compile("<START>", re.IGNORECASE)
_UNITS = {"year": 365 * 86400, "month": 30 * 86400, "day": 86400, "hour": 3600, "minute": 60}


class Moment(NamedTuple):
    """A turn under way after `line`. `so_far` is a reply to continue."""

    line: Line
    turn: Outcome
    said: str
    so_far: str = ""
    move: Move = "say"
    # In seconds since 1970.
    now: float | None = None
    # What the player asks of this one reply, each in a sentence. They come last of all.
    wishes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Prompt:
    """One system message, then user and assistant in turn, the user first and last."""

    messages: list[Message]
    prompted: Prompted
    tokens: int


class _Parts(NamedTuple):
    """All of a prompt but the earlier history."""

    front: str
    examples: list[str]
    inserted: list[Sent]
    newest: list[Message]
    late: list[Message]
    memory: dict[str, Value]

    def tokens(self) -> int:
        """Without the examples."""
        inserted = [user(sent.text) for sent in self.inserted]
        return _SLACK + count_messages([user(self.front), *inserted, *self.newest, *self.late])


class PromptBuilder:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._world = world = engine.world
        self._lore = Lore(world)
        self._history = History(world)
        self._briefing = Briefing(world)

    def build(self, moment: Moment, room: int, model: str = "", directives: bool = True) -> Prompt:
        """A prompt of `room` tokens at most.

        When room is short, old history goes first, then examples, then triggered entries.
        """
        wording = Wording(self._world, moment.turn.state, self._engine.cast)
        wording.names.update(model=model, idle=_idle(moment))
        said, after = wording.rewrite(moment.said, "player", 0).strip(), int(bool(moment.said))
        recent = self._history.recent(moment.line, max(self._lore.scanner.depth, 2), after, wording)
        recent = merged([*recent, user(said)])
        wording.names.update(_last_messages(recent))

        selection = Selection(self._lore, wording, moment.move, room)
        happened = passages(moment.turn.notices, early=True)
        selection.wake(recent, happened)
        always = selection.always()
        rules, help, state = self._briefing.at(wording.state)
        newest = [user(said or _GO_ON)]
        newest += [assistant(moment.so_far), user(_CONTINUE)] if moment.so_far else []

        def parts_with(ids: list[str]) -> _Parts:
            """Macros run in the order of the prompt, and only in what it holds."""
            wording.start_over()
            placed = self._expanded(ids, wording)
            front = [*_instructions(wording, "top"), *_texts(next(placed)), self._persona()]
            front += [wording.expand("rules", rules), help] if directives else []
            examples, inserted = _examples(next(placed)), next(placed)
            late = [user(state), user(_notes(wording, happened)), *map(_message, next(placed))]
            late.append(user(block("player-wishes", *moment.wishes)))
            inserted += self._authors_note(wording)
            text = "\n\n".join(filter(None, front))
            return _Parts(text, examples, inserted, newest, late, dict(wording.memory))

        parts = parts_with(always)
        if (needed := parts.tokens()) > room:
            raise _too_full(room, needed, count_tokens(said))
        triggered = selection.triggered(room - needed)
        # An outlet that is used twice, or a macro, can make entries longer than they measured.
        while triggered and (parts := parts_with(always + triggered)).tokens() > room:
            triggered = triggered[: len(triggered) // 2]
            parts = parts_with(always)

        messages, window = self._assemble(parts, moment.line, room, after, wording)
        memory = parts.memory if parts.memory != wording.state.memory else None
        woken = selection.starting(always + triggered)
        prompted = Prompted(window, woken, memory, tuple(wording.refused), moment.now)
        return Prompt(messages, prompted, count_messages(messages))

    def _expanded(self, ids: list[str], wording: Wording) -> Iterator[list[Sent]]:
        """The entries of each place in turn, in the world's own order. Outlets are filled first."""
        entries, ids = self._world.entries, sorted(ids, key=self._lore.order.__getitem__)
        outlets: dict[str, str] = {}
        for name in [name for name in wording.names if name.startswith(OUTLET)]:
            del wording.names[name]
        for place in ("outlet", "top", "examples", "history", "post"):
            sent = [wording.entry(id) for id in ids if entries[id].placed == place]
            sent = [each for each in sent if each.text]
            if place != "outlet":
                yield sent
                continue
            for each in sent:
                name = OUTLET + each.entry.outlet
                outlets[name] = f"{outlets.get(name, '')}\n{each.text}".lstrip()
            wording.names.update(outlets)

    def _persona(self) -> str:
        persona = self._engine.setup.persona
        who = f"The player is {persona.name}." if persona.name else ""
        return block("player", who, persona.description)

    def _authors_note(self, wording: Wording) -> list[Sent]:
        """Its macros see no variable: it is the player's, and some are hidden from them."""
        setup = self._engine.setup
        scope = replace(wording.state.scope("note"), variables={})
        text = block("authors-note", expand(setup.note, scope, self._engine.cast).strip())
        return [Sent("", Entry(text="", role="user", depth=setup.note_depth), text)] if text else []

    def _assemble(
        self, parts: _Parts, line: Line, room: int, after: int, wording: Wording
    ) -> tuple[list[Message], Window]:
        spare = room - parts.tokens()
        examples, cost = _first_within(spare, parts.examples)
        earlier, window = self._history.fit(line, spare - cost, room, after, wording)
        # A share that does not depend on the turn, so that the front stays the same.
        share = (room - count_tokens(parts.front)) // 3
        if window.first and cost > share and not self._world.settings.history_limit:
            examples, cost = _first_within(share, examples)
            earlier, window = self._history.fit(line, spare - cost, room, after, wording)

        front = "\n\n".join(
            filter(None, [parts.front, block("examples", "\n***\n".join(examples))])
        )
        talk = _with_lore(merged([*earlier, *parts.newest]), parts.inserted)
        talk = merged([*talk, *parts.late])
        if talk[0]["role"] != "user" or window.first:
            talk.insert(0, user(_WAS_CUT if window.first else _BEGINS))
        if talk[-1]["role"] != "user":
            talk.append(user(_GO_ON))
        return merged([{"role": "system", "content": front}, *talk]), window


def _texts(entries: list[Sent]) -> list[str]:
    return [sent.text for sent in entries]


def _examples(entries: list[Sent]) -> list[str]:
    blocks = (each.strip() for sent in entries for each in _EXAMPLE_STARTS.split(sent.text))
    return list(filter(None, blocks))


def _first_within(budget: int, texts: list[str]) -> tuple[list[str], int]:
    """As many from the start as fit, and their tokens."""
    totals = [t for t in accumulate(count_tokens(text) + 2 for text in texts) if t <= budget]
    return texts[: len(totals)], max(totals, default=0)


def _instructions(wording: Wording, place: str) -> list[str]:
    standing = wording.state.instructions.items()
    return [
        wording.expand(id, given["text"], given.get("choice"))
        for id, given in sorted(standing, key=lambda pair: -pair[1].get("priority", 0))
        if given.get("place", "post") == place
    ]


def _notes(wording: Wording, happened: list[str]) -> str:
    shown = [f"The player has just read this; go on from it:\n{text}" for text in happened]
    notes = (*_instructions(wording, "post"), *wording.state.notes, *shown)
    return block("narrator-notes", *map(str.strip, notes))


def _message(sent: Sent) -> Message:
    """Many models heed only the first system message, so later ones go as the user's."""
    return assistant(sent.text) if sent.entry.role == "assistant" else user(sent.text)


def _depth(sent: Sent) -> int:
    return 1 if sent.entry.depth is None else sent.entry.depth


def _with_lore(talk: list[Message], entries: list[Sent]) -> list[Message]:
    """Each history entry goes `depth` messages from the end."""
    at: dict[int, list[Sent]] = {}
    # Those deeper than the story is long meet at its start, the deepest first.
    for sent in sorted(entries, key=_depth, reverse=True):
        at.setdefault(max(len(talk) - _depth(sent), 0), []).append(sent)
    talk = list(talk)
    for position in sorted(at, reverse=True):
        inserted: list[Message] = []
        for role, run in groupby(at[position], key=lambda sent: sent.entry.role):
            if role == "system":
                inserted.append(user(block("world-lore", "\n\n".join(_texts(list(run))))))
            else:
                inserted += map(_message, run)
        talk[position:position] = inserted
    return talk


def _last_messages(recent: list[Message]) -> dict[str, str]:
    names = {"user": "lastusermessage", "assistant": "lastcharmessage"}
    last = {names[message["role"]]: message["content"] for message in recent}
    return last | {"lastmessage": recent[-1]["content"] if recent else ""}


def _idle(moment: Moment) -> str:
    """The time since the player's message before this one."""
    earlier = (line.head.narration for line in moment.line.back() if line.head.said)
    narration = next(earlier, None)
    then = narration.prompted.at if narration else None
    if then is None or moment.now is None:
        return "just now"
    for unit, seconds in _UNITS.items():
        if (count := int((moment.now - then) // seconds)) > 0:
            return f"{count} {unit}{'s' * (count > 1)}"
    return "a few seconds"


def _too_full(room: int, needed: int, said: int) -> ContextFullError:
    message = f"This turn needs about {needed:,} tokens, and the model has room for {room:,}."
    if said > needed - room:
        return ContextFullError(
            message, "Shorten your message, or use a model with a larger context."
        )
    return ContextFullError(message, "This world needs a model with a larger context.")
