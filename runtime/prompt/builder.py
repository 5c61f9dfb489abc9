"""Assembling a prompt: what stays the same comes first, and what changes comes last."""

from dataclasses import dataclass, replace

from ...rules import Outcome
from ...spec.macros import expand
from ...spec.state import State
from ..engine import Engine
from ..line import Line
from ..models.model import ContextFullError, Message
from ..steps import Window
from .briefing import behavior_rules, block, directive_help, game_state
from .history import History, assistant, merged, passages, user
from .lore import Lore, Sent
from .tokens import count_messages, count_tokens

# Without a `lore_budget`, triggered entries may take this share of the room.
LORE_SHARE = 0.25
# For the lines that join the parts, which no part counts.
_SLACK = 48

_BEGINS = "(The story begins.)"
_WAS_CUT = "(Earlier parts of the story are left out.)"
_GO_ON = "(Narrate what happens next.)"
_CONTINUE = "(Continue your last message from exactly where it stops. Do not repeat any of it.)"


@dataclass(frozen=True, slots=True)
class Prompt:
    """One system message, then user and assistant in turn, the user first and last."""

    messages: list[Message]
    window: Window
    tokens: int


class PromptBuilder:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._world = world = engine.world
        self._lore = Lore(world, self._expand)
        self._history = History()
        self._rules = behavior_rules(world)
        self._help = directive_help(world)

    def build(
        self,
        line: Line,
        turn: Outcome,
        said: str,
        room: int,
        *,
        directives: bool = True,
        so_far: str = "",
    ) -> Prompt:
        """A prompt of `room` tokens at most, for a turn under way after `line`.

        `so_far` is a reply to continue. When room is short, old history goes first, then
        triggered entries, then examples.
        """
        state, settings = turn.state, self._world.settings
        newest = [user(said or _GO_ON), *([assistant(so_far), user(_CONTINUE)] if so_far else [])]
        happened = passages(turn.notices, early=True)
        notes = block("narrator-notes", *self._notes(state, happened))
        late = [user(game_state(self._world, state)), user(notes)]

        entries = self._lore.always(state)
        if (spare := self._spare(room, entries, state, directives, newest + late)) < 0:
            entries = [sent for sent in entries if sent.entry.placed != "examples"]
            spare = self._spare(room, entries, state, directives, newest + late)
        if spare < 0:
            raise _too_full(room, room - spare, count_tokens(said))

        recent = merged([*self._history.recent(line, settings.scan_depth), user(said)])
        scanned = [message["content"] for message in recent[::-1][: settings.scan_depth]]
        budget = int(room * LORE_SHARE) if settings.lore_budget is None else settings.lore_budget
        woken = self._lore.triggered(state, "\n".join(scanned + happened), min(budget, spare))
        spare -= sum(count_tokens(sent.text) + 8 for sent in woken)
        entries += woken

        earlier, window = self._history.fit(line, spare, room)
        talk = merged([*earlier, *newest])
        if talk[0]["role"] != "user" or window.first:
            talk = merged([user(_WAS_CUT if window.first else _BEGINS), *talk])
        post = [user(sent.text) for sent in entries if sent.entry.placed == "post"]
        front = self._front(entries, state, directives)
        messages = merged([front, *_with_lore(talk, entries), *late, *post])
        return Prompt(messages, window, count_messages(messages))

    def _spare(
        self, room: int, entries: list[Sent], state: State, directives: bool, rest: list[Message]
    ) -> int:
        later = [user(sent.text) for sent in entries if sent.entry.placed in ("history", "post")]
        front = self._front(entries, state, directives)
        return room - _SLACK - count_messages([front, *rest, *later])

    def _front(self, entries: list[Sent], state: State, directives: bool) -> Message:
        persona = self._engine.setup.persona
        who = f"The player is {persona.name}." if persona.name else ""
        parts = [
            *(sent.text for sent in entries if sent.entry.placed == "top"),
            block("player", who, persona.description),
            *([self._expand("rules", self._rules, state), self._help] if directives else []),
            block("examples", *(sent.text for sent in entries if sent.entry.placed == "examples")),
        ]
        return {"role": "system", "content": "\n\n".join(filter(None, parts))}

    def _notes(self, state: State, happened: list[str]) -> list[str]:
        instructions = [
            expand(
                given["text"],
                replace(state.scope(id), choice=given.get("choice")),
                self._engine.cast,
            )
            for id, given in state.instructions.items()
        ]
        shown = [f"The player has just read this; go on from it:\n{text}" for text in happened]
        return [note.strip() for note in (*instructions, *state.notes, *shown)]

    def _expand(self, purpose: str, text: str, state: State) -> str:
        if "{{" in text:
            text = expand(text, state.scope(purpose), self._engine.cast)
        return text.strip()


def _with_lore(talk: list[Message], entries: list[Sent]) -> list[Message]:
    """Each history entry goes `depth` messages from the end; by default, before the newest."""
    at: dict[int, list[str]] = {}
    for entry, text in entries:
        if entry.placed == "history":
            depth = 1 if entry.depth is None else entry.depth
            at.setdefault(max(len(talk) - depth, 0), []).append(text)
    talk = list(talk)
    for position in sorted(at, reverse=True):
        talk.insert(position, user(block("world-lore", "\n\n".join(at[position]))))
    return talk


def _too_full(room: int, needed: int, said: int) -> ContextFullError:
    message = f"This turn needs about {needed:,} tokens, and the model has room for {room:,}."
    if said > needed - room:
        return ContextFullError(
            message, "Shorten your message, or use a model with a larger context."
        )
    return ContextFullError(message, "This world needs a model with a larger context.")
