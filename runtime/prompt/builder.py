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
from ..memory import Memory
from ..models.model import ContextFullError, Message
from ..steps import Persona, Prompted, Revise, Window
from . import recollections
from .briefing import Briefing, block
from .history import History, Past, assistant, passages, user
from .lore import Lore, Selection
from .measure import Measurer
from .sections import Section, joined
from .tokens import count_texts, count_tokens
from .wording import Sent, Wording

# For the lines that join the parts, which no part counts.
_SLACK = 48
_MOST_IDLE_TURNS = 50

_NO_MEMORY = Memory()
_BEGINS = "(The story begins.)"
_WAS_CUT = "(Earlier parts of the story are left out.)"
_GO_ON = "(Narrate what happens next.)"
_CONTINUE = "(Continue your last message from exactly where it stops. Do not repeat any of it.)"
_SEVERAL = (
    "Several people play this story, each as one of these characters. Every line from them begins"
    " with the name of its speaker, and only that first name tells who speaks. Lines with no name"
    " are {host}'s. Answer them all in one reply, call each character by name, and never speak or"
    " decide for any of them."
)
_NO_TAGS = str.maketrans("<>", "‹›")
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
    # Edits of the line's messages that were made after the reply which this one replaces.
    revised: tuple[Revise, ...] = ()
    memory: Memory = _NO_MEMORY
    # The players' characters, the host's first, where there are several.
    party: tuple[Persona, ...] = ()


@dataclass(frozen=True, slots=True)
class Prompt:
    """One system message, then user and assistant in turn, the user first and last."""

    messages: list[Message]
    prompted: Prompted
    tokens: int
    # The messages are these, with neighbours of one role joined by a blank line.
    sections: list[Section]
    selection: Selection


class _Parts(NamedTuple):
    """All of a prompt but the earlier history."""

    front: list[Section]
    examples: list[Sent]
    inserted: list[Sent]
    newest: list[Section]
    late: list[Section]
    memory: dict[str, Value]

    def front_text(self) -> str:
        return "\n\n".join(section.text for section in self.front if section.text)

    def tokens(self) -> int:
        """Without the examples."""
        late = [part.text for part in (*self.newest, *self.late)]
        return _SLACK + count_texts([self.front_text(), *_texts(self.inserted), *late])


class PromptBuilder:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._world = world = engine.world
        self._lore = Lore(world)
        self._history = History(world)
        self._briefing = Briefing(world)
        self._measurer = Measurer()

    def build(self, moment: Moment, room: int, model: str = "", directives: bool = True) -> Prompt:
        """A prompt of `room` tokens at most.

        When room is short, old history and its memory go first, then examples, then triggered
        entries.
        """
        moment = moment._replace(memory=recollections.with_fewer_secrets(moment.memory, room))
        wording = Wording(self._world, moment.turn.state, self._engine.cast)
        wording.names.update(model=model, idle=_idle(moment))
        said, after = wording.rewrite(moment.said, "player", 0).strip(), int(bool(moment.said))
        past = Past(moment.line, moment.revised, after)
        recent = self._history.recent(past, max(self._lore.scanner.depth, 2), wording)
        recent = joined([*recent, user(said)])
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
            front = [
                *(Section("instructions", "system", t) for t in _instructions(wording, "top")),
                *(Section("entries", "system", sent.text, (sent.id,)) for sent in next(placed)),
                Section("persona", "system", _party(moment.party) or self._persona()),
            ]
            if directives:
                front.append(Section("behavior-rules", "system", wording.expand("rules", rules)))
                front.append(Section("directive-format", "system", help))
            front.append(recollections.pinned(moment.memory))
            examples, inserted = _examples(next(placed)), next(placed)
            late = [
                recollections.secrets(moment.memory),
                Section("game-state", "user", state),
                Section("narrator-notes", "user", _notes(wording, happened)),
                *map(_section, next(placed)),
                Section("player-wishes", "user", block("player-wishes", *moment.wishes)),
            ]
            inserted += self._authors_note(wording)
            return _Parts(front, examples, inserted, newest, late, dict(wording.memory))

        parts = parts_with(always)
        if (needed := parts.tokens()) > room:
            raise _too_full(room, needed, said, recollections.pinned(moment.memory).text)
        triggered = selection.triggered(room - needed)
        # An outlet that is used twice, or a macro, can make entries longer than they measured.
        while triggered and (parts := parts_with(always + triggered)).tokens() > room:
            triggered = triggered[: len(triggered) // 2]
            parts = parts_with(always)

        sections, window, memory = self._assemble(parts, moment.memory, past, room, wording)
        messages: list[Message] = [{"role": s.role, "content": s.text} for s in joined(sections)]
        tokens, checksum = self._measurer.measure(messages)
        prompted = Prompted(
            window=window,
            woken=selection.starting(always + triggered),
            memory=parts.memory if parts.memory != wording.state.memory else None,
            refused=tuple(wording.refused),
            at=moment.now,
            move=moment.move,
            model=model,
            directives=directives,
            wishes=moment.wishes,
            revised=moment.revised,
            remembered=memory.with_texts({}) if memory != _NO_MEMORY else None,
            party=moment.party,
            checksum=checksum,
        )
        selection.sent = {*always, *triggered}
        return Prompt(messages, prompted, tokens, sections, selection)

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
        self, parts: _Parts, memory: Memory, past: Past, room: int, wording: Wording
    ) -> tuple[list[Section], Window, Memory]:
        spare = room - parts.tokens()

        def fit(left: int) -> tuple[list[Section], Window, Memory]:
            kept, cost = recollections.within(memory, room, left)
            earlier, window = self._history.fit(past, left - cost, room, wording)
            return earlier, replace(window, spare=left), kept

        examples, cost = _first_within(spare, parts.examples)
        earlier, window, kept = fit(spare - cost)
        # A share that does not depend on the turn, so that the front stays the same.
        share = (room - count_tokens(parts.front_text())) // 3
        if window.first and cost > share and not self._world.settings.history_limit:
            examples, cost = _first_within(share, examples)
            earlier, window, kept = fit(spare - cost)

        shown = block("examples", "\n***\n".join(_texts(examples)))
        front = [*parts.front, Section("examples", "system", shown, _ids(examples))]
        front.append(recollections.summarised(kept, window.first))
        told = joined([*earlier, *parts.newest])
        told[-1] = told[-1]._replace(kind="message")
        late = [*recollections.recalled(kept, window.first), *parts.late]
        talk = [part for part in [*_with_lore(told, parts.inserted), *late] if part.text]
        if talk[0].role != "user" or window.first:
            talk.insert(0, Section("history", "user", _WAS_CUT if window.first else _BEGINS))
        if talk[-1].role != "user":
            talk.append(Section("message", "user", _GO_ON))
        return [*(part for part in front if part.text), *talk], window, kept


def _party(party: tuple[Persona, ...]) -> str:
    """One line each, so that a description cannot add a character or close the block."""
    if not party:
        return ""
    about = (" ".join(each.description.translate(_NO_TAGS).split()) for each in party)
    lines = (f"- {p.name}: {text}".removesuffix(": ") for p, text in zip(party, about, strict=True))
    return block("players", _SEVERAL.format(host=party[0].name), *lines)


def _ids(entries: list[Sent]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(sent.id for sent in entries))


def _texts(entries: list[Sent]) -> list[str]:
    return [sent.text for sent in entries]


def _examples(entries: list[Sent]) -> list[Sent]:
    """One for each example, of which an entry may have several."""
    split = ((sent, text.strip()) for sent in entries for text in _EXAMPLE_STARTS.split(sent.text))
    return [sent._replace(text=text) for sent, text in split if text]


def _first_within(budget: int, examples: list[Sent]) -> tuple[list[Sent], int]:
    """As many from the start as fit, and their tokens."""
    totals = [t for t in accumulate(count_tokens(e.text) + 2 for e in examples) if t <= budget]
    return examples[: len(totals)], max(totals, default=0)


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


def _section(sent: Sent) -> Section:
    """Many models heed only the first system message, so later ones go as the user's."""
    if not sent.id:
        return Section("authors-note", "user", sent.text)
    role = "assistant" if sent.entry.role == "assistant" else "user"
    return Section("entries", role, sent.text, (sent.id,))


def _depth(sent: Sent) -> int:
    return 1 if sent.entry.depth is None else sent.entry.depth


def _with_lore(talk: list[Section], entries: list[Sent]) -> list[Section]:
    """Each history entry goes `depth` messages from the end."""
    at: dict[int, list[Sent]] = {}
    # Those deeper than the story is long meet at its start, the deepest first.
    for sent in sorted(entries, key=_depth, reverse=True):
        at.setdefault(max(len(talk) - _depth(sent), 0), []).append(sent)
    talk = list(talk)
    for position in sorted(at, reverse=True):
        inserted: list[Section] = []
        for role, group in groupby(at[position], key=lambda sent: sent.entry.role):
            run = list(group)
            if role == "system":
                lore = block("world-lore", "\n\n".join(_texts(run)))
                inserted.append(Section("entries", "user", lore, _ids(run)))
            else:
                inserted += map(_section, run)
        talk[position:position] = inserted
    return talk


def _last_messages(recent: list[Section]) -> dict[str, str]:
    names = {"user": "lastusermessage", "assistant": "lastcharmessage"}
    last = {names[message.role]: message.text for message in recent}
    return last | {"lastmessage": recent[-1].text if recent else ""}


def _idle(moment: Moment) -> str:
    """The time since the player's message before this one, or at least since many turns ago."""
    turns = enumerate(line.head for line in moment.line.back() if line.head.narrated)
    narration = next((s.narration for n, s in turns if s.said or n == _MOST_IDLE_TURNS), None)
    then = narration.prompted.at if narration else None
    if then is None or moment.now is None:
        return "just now"
    for unit, seconds in _UNITS.items():
        if (count := int((moment.now - then) // seconds)) > 0:
            return f"{count} {unit}{'s' * (count > 1)}"
    return "a few seconds"


def _too_full(room: int, needed: int, said: str, pinned: str) -> ContextFullError:
    message = f"This turn needs about {needed:,} tokens, and the model has room for {room:,}."
    if pinned and count_tokens(pinned) > max(needed - room, count_tokens(said)):
        return ContextFullError(message, "Shorten or remove some pinned notes in the journal.")
    if count_tokens(said) > needed - room:
        return ContextFullError(
            message, "Shorten your message, or use a model with a larger context."
        )
    return ContextFullError(message, "This world needs a model with a larger context.")
