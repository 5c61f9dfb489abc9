"""Which of a world's entries go into a prompt."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from ...spec.evaluate import holds
from ...spec.lore import Move
from ...spec.world import World
from .scan import Hits, Scanner, score
from .sections import Section
from .tokens import count_tokens
from .wording import Wording

# Without a `lore_budget` or a `lore_share`, triggered entries may take this share of the room.
LORE_SHARE = 0.25
# For the tags around an entry.
_PER_ENTRY = 8


Reason = Literal[
    "always",
    "keywords",
    "condition",
    "sticky",
    "resting",
    "no-keyword",
    "disabled",
    "delay",
    "move",
    "book",
    "not-met",
    "group",
    "chance",
    "recursion",
    "budget",
]


class Lore:
    """What is worked out once for a world, so that a turn looks only at entries that may wake."""

    def __init__(self, world: World) -> None:
        self.scanner = Scanner(world)
        self.order = {id: position for position, id in enumerate(world.entries)}
        self.without_keywords = [id for id, entry in world.entries.items() if not entry.keywords]


class Selection:
    """The entries of one prompt."""

    def __init__(self, lore: Lore, wording: Wording, move: Move, room: int) -> None:
        self._lore, self._wording, self._move = lore, wording, move
        self._world, self._state = wording.world, wording.state
        self._entries = self._world.entries
        self._is_open = cache(lambda book: self._world.is_open(book, self._state))
        # Each entry is expanded once here, to be measured and searched.
        self._tried = cache(wording.entry)
        self._hits: Hits = {}
        self._awake: list[str] = []
        self._lost: dict[str, Reason] = {}
        # What the prompt came to hold.
        self.sent: set[str] = set()
        self._sticky = {
            id
            for id, since in self._state.woken.items()
            if id in self._entries and self._state.messages < since + self._entries[id].sticky
        }
        settings = self._world.settings
        share = None if settings.lore_share is None else int(room * settings.lore_share)
        limits = [limit for limit in (settings.lore_budget, share) if limit is not None]
        self._budget = min(limits, default=int(room * LORE_SHARE))

    def wake(self, talk: list[Section], happened: list[str]) -> None:
        """First by the messages, then pass by pass by the entries that have just woken."""
        lore, entries = self._lore, self._entries
        self._hits = lore.scanner.in_messages(talk, happened, self._wording)
        self._wording.start_over()
        unprompted = {*lore.without_keywords, *self._sticky}
        first = [
            id
            for id in unprompted | self._hits.keys()
            if entries[id].woken_by != "entries" or id in self._sticky
        ]
        decided = set(ready := self._ready(first))
        new = self._admit(ready)
        named, level = set(lore.without_keywords), 1
        for _ in range(self._world.settings.recursion):
            if self._overflows():
                break
            telling = [self._tried(id) for id in new if entries[id].wakes]
            text = "\n".join(f"{sent.text}\n{sent.hidden_keys}" for sent in telling)
            for id, found in lore.scanner.in_entries(text, self._wording).items():
                self._hits.setdefault(id, set()).update(found)
                if entries[id].woken_by == "both" or not found.isdisjoint(entries[id].keywords):
                    named.add(id)
            waiting = self._ready(i for i in named - decided if entries[i].woken_by != "messages")
            if not (waiting and self._awake):
                break
            level = max(level, min(entries[id].level for id in waiting))
            decided.update(ready := [id for id in waiting if entries[id].level <= level])
            new = self._admit(ready)

    def always(self) -> list[str]:
        """Those that no budget limits."""
        return [id for id in self._awake if not self._entries[id].triggered]

    def triggered(self, spare: int) -> list[str]:
        """The most important first, up to one that passes the budget. The first never does."""
        kept, budget, first, full = [], self._budget, True, False
        for id in self._ranked():
            counted = not self._entries[id].ignore_budget
            if counted and full:
                continue
            cost = self._cost(id)
            if cost + _PER_ENTRY > spare:
                continue
            if counted and cost:
                if full := cost > budget and not first:
                    continue
                budget, first = budget - cost, False
            spare -= cost + _PER_ENTRY
            kept.append(id)
        return kept

    def starting(self, sent: Iterable[str]) -> tuple[str, ...]:
        """Those whose timers start now. Waking again does not prolong one."""
        timed = (id for id in sent if self._entries[id].sticky or self._entries[id].cooldown)
        return tuple(id for id in timed if id not in self._sticky)

    def reason(self, id: str) -> Reason:
        """Why an entry is among those sent, or is not."""
        entry = self._entries[id]
        if id not in self.sent:
            woke = id in self._awake
            return "budget" if woke else self._lost.get(id) or self._asleep(id) or "recursion"
        if id in self._sticky:
            return "sticky"
        return "keywords" if entry.keywords else "condition" if entry.condition else "always"

    def found(self, id: str) -> set[str]:
        """Those of an entry's keywords that were found."""
        return self._hits.get(id, set())

    def _cost(self, id: str) -> int:
        text = self._tried(id).text
        return count_tokens(text) if text else 0

    def _ranked(self) -> list[str]:
        def rank(id: str) -> tuple[bool, int, int, int]:
            priority = self._entries[id].priority
            return id not in self._sticky, -priority, -self._score(id), self._lore.order[id]

        return sorted((id for id in self._awake if self._entries[id].triggered), key=rank)

    def _overflows(self) -> bool:
        spent = 0
        counted = (id for id in self._ranked() if not self._entries[id].ignore_budget)
        return any((spent := spent + self._cost(id)) > self._budget for id in counted)

    def _score(self, id: str) -> int:
        return score(self._entries[id], self._hits[id]) if id in self._hits else 0

    def _ready(self, ids: Iterable[str]) -> list[str]:
        return sorted((id for id in ids if not self._asleep(id)), key=self._lore.order.__getitem__)

    def _asleep(self, id: str) -> Reason | None:
        entry, state = self._entries[id], self._state
        if not state.enabled.get(f"entries.{id}", entry.enabled):
            return "disabled"
        if id not in self._sticky:
            if entry.keywords and not self._score(id):
                return "no-keyword"
            if (
                id in state.woken
                and state.messages < state.woken[id] + entry.sticky + entry.cooldown
            ):
                return "resting"
        if entry.delay and state.messages < entry.delay:
            return "delay"
        if entry.moves and self._move not in entry.moves:
            return "move"
        if not self._is_open(entry.book):
            return "book"
        return (
            None
            if entry.condition is None or holds(entry.condition, state.scope(id))
            else "not-met"
        )

    def _admit(self, ready: list[str]) -> list[str]:
        """One of each group, and of those the ones that chance lets through."""
        groups: dict[str, list[str]] = {}
        for id in ready:
            for group in self._entries[id].groups:
                groups.setdefault(group, []).append(id)
        taken = {group for id in self._awake for group in self._entries[id].groups}
        lost = {id for group in taken for id in groups.get(group, ())}
        for group, members in groups.items():
            if members := [id for id in members if id not in lost]:
                lost |= {*members} - self._winners(group, members)
        new = [id for id in ready if id not in lost and self._lucky(id)]
        if len(new) < len(ready):
            self._lost |= {id: "group" if id in lost else "chance" for id in {*ready} - {*new}}
        self._awake += new
        return new

    def _winners(self, group: str, members: list[str]) -> set[str]:
        entries = self._entries
        if sticky := self._sticky.intersection(members):
            return sticky
        most = max(map(self._score, members))
        members = [
            id for id in members if not entries[id].most_hits_wins or self._score(id) == most
        ]
        if favoured := [id for id in members if entries[id].wins_group]:
            return {max(favoured, key=lambda id: entries[id].priority)}
        dice = self._state.scope(f"group:{group}").dice
        return {dice.pick(members, [entries[id].weight for id in members])}

    def _lucky(self, id: str) -> bool:
        chance = self._entries[id].chance
        sure = chance == 1 or id in self._sticky
        return sure or self._state.scope(f"chance:{id}").dice.draw() < chance
