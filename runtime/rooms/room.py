"""A story's room: its members, whose turn it is, and calling the narrator when that is due."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from ...spec.values import whole
from ..asking import refused
from ..errors import StoreError
from ..steps import Act, Asked, Persona, Say
from ..store import Saved, Store
from ..writer import Writer
from .floor import Circle, Floor, RoomSettings
from .members import Invited, Member, Place, checked_name, plain_name, require_seat
from .presence import Presence
from .views import MemberView, RoomView, Unseated

# One player must not be able to fill the prompt.
_MOST_WAITING = 10
_LONGEST_WORDS = 8000


class Room:
    """Every story has one, which does nothing until the host opens it.

    Its changes do not wait for a reply, and each is on disk before anyone hears of it.
    """

    def __init__(
        self,
        store: Store,
        saved: Saved,
        writer: Writer,
        answer: Callable[[], Coroutine[Any, Any, None]],
    ) -> None:
        self._rooms, self._story, self._host = store.rooms, saved.id, saved.host
        self._writer, self._answer = writer, answer
        self._floor = saved.floor
        self._members = {member.id: member for member in saved.members}
        self._presence = Presence()
        self._lock = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None
        self._listeners: dict[asyncio.Queue[Any], str] = {}
        self._told: tuple[RoomView, float | None] | None = None

    @property
    def members(self) -> list[Member]:
        """The host plays the story's persona, if it has one."""
        persona = self._writer.engine.setup.persona
        name, description = plain_name(persona.name), persona.description
        return [
            replace(member, name=name or member.name, description=description)
            if member.place == "host"
            else member
            for member in self._members.values()
        ]

    @property
    def party(self) -> tuple[Persona, ...]:
        """The players' characters. Empty while the host plays alone."""
        party = tuple(Persona(each.name, each.description) for each in self.members if each.plays)
        return party if len(party) > 1 else ()

    @property
    def answers_at_once(self) -> bool:
        return self._floor is None or self._floor.settings.answering == "at_once"

    def place_of(self, user: str) -> Place | None:
        if user == self._host:
            return "host"
        return self._members[user].place if user in self._members else None

    def view(self, user: str) -> RoomView | None:
        if (floor := self._floor) is None:
            return None
        here, circle = self._presence, self._circle()
        members = [
            MemberView(
                id=each.id,
                place=each.place,
                name=each.name,
                description=each.description,
                connected=here.is_connected(each.id),
                typing=here.is_typing(each.id),
            )
            for each in self.members
        ]
        return RoomView(
            you=user,
            settings=floor.settings,
            members=members,
            turn=floor.turn,
            awaited=floor.awaited(circle) if floor.settings.answering == "all_spoken" else [],
            seconds_left=floor.deadline and max(floor.deadline - circle.now, 0),
        )

    @contextmanager
    def attend(self, user: str, outbox: asyncio.Queue[Any]) -> Iterator[None]:
        """They are present for as long as this lasts, and the queue gets the room's news."""
        self._listeners[outbox] = user
        self._presence.arrive(user)
        self._tell()
        self.wake()
        try:
            yield
        finally:
            del self._listeners[outbox]
            self._presence.leave(user)
            self._tell()
            self.wake()

    async def open(self, host_name: str) -> None:
        async with self._lock:
            if self._floor is None:
                host = Member(self._host, "host", plain_name(host_name) or "Host")
                await asyncio.to_thread(self._rooms.open, self._story, host, Floor())
                self._members, self._floor = {host.id: host}, Floor()
                self._tell()

    def check_newcomer(self, place: Invited, name: str) -> None:
        require_seat(place, self.members)
        self.check_name("", name)

    def check_name(self, user: str, name: str) -> str:
        # The host has two: the persona's, and their own for when that is cleared.
        named = *self.members, *self._members.values()
        return checked_name(name, (each for each in named if each.id != user))

    async def join(self, user: str, place: Invited, name: str, description: str = "") -> None:
        """Someone who has a seat keeps it as it is."""
        async with self._changing():
            if self.place_of(user) is None:
                self.check_newcomer(place, name)
                await self._seat(Member(user, place, plain_name(name), whole(description).strip()))
                self._presence.expect(user)

    async def set_character(self, user: str, name: str, description: str) -> None:
        async with self._changing():
            name, description = self.check_name(user, name), whole(description).strip()
            await self._seat(replace(self._invited(user), name=name, description=description))

    async def set_place(self, user: str, place: Invited) -> None:
        async with self._changing() as floor:
            if (member := self._invited(user)).place != place:
                require_seat(place, self.members)
                await self._keep(floor.after(user, self._circle()))
                await self._seat(replace(member, place=place))

    async def remove(self, user: str) -> None:
        """What they have said stays in the story, but not words that are still waiting."""
        async with self._changing() as floor:
            self._invited(user)
            await self._keep(floor.after(user, self._circle()))
            await asyncio.to_thread(self._rooms.unseat, self._story, user)
            self._forget(user)

    async def configure(self, settings: RoomSettings) -> None:
        async with self._changing() as floor:
            waiting = not self.answers_at_once and floor.waiting(self._circle())
            deadline = floor.deadline if settings.seconds == floor.settings.seconds else None
            await self._keep(replace(floor, settings=settings, deadline=deadline))
            if waiting and self.answers_at_once:
                await self._call()

    async def pass_turn(self, user: str) -> None:
        """By their own wish, or the host's."""
        async with self._changing() as floor:
            if user not in self._circle().players or not floor.allows(user):
                raise refused("Passing", "it is not that player's turn")
            await self._keep(floor.passed_by(user, self._circle()))

    def set_typing(self, user: str, typing: bool) -> None:
        self._presence.set_typing(user, typing)
        self._tell()

    def signed(self, input: Asked, user: str) -> Asked:
        """Under an id that nobody else's input can have: no command's id holds a colon."""
        id = input.id if user == self._host else f"u:{uuid5(NAMESPACE_OID, f'{user} {input.id}')}"
        names = (each.name for each in self.members if each.id == user and self.party)
        return replace(input, id=id, author=user, speaker=next(names, ""))

    async def accept(self, input: Asked) -> bool:
        """As the writer does, if its author has the floor."""
        if self._floor is None or not isinstance(input, Say | Act):
            return await self._writer.accept(input)
        async with self._changing() as floor:
            # A resend may come when the turn has moved on.
            if await self._writer.has_had(input):
                return await self._writer.accept(input)
            self._require_floor(input, floor)
            await self._writer.accept(input, due=self.answers_at_once)
            if isinstance(input, Say):
                self._presence.set_typing(input.author, False)
                await self._keep(floor.after(input.author, self._circle()))
            return True

    async def end_round(self) -> None:
        """For the host's own call of the narrator."""
        if self._floor and not self.answers_at_once:
            async with self._changing() as floor:
                await self._keep(floor.next_round(self._circle()))

    def wake(self) -> None:
        """Look again at who has a seat, whose turn it is, and whether the narrator is due."""

        async def look() -> None:
            # Any process, or the command, may have erased an account and its seats.
            with suppress(StoreError):
                async with self._lock:
                    seated = await asyncio.to_thread(self._rooms.seated, self._story)
                    for user in self._members.keys() - seated - {self._host}:
                        self._forget(user)
            async with self._changing():
                pass

        if self._floor and not self._writer.closed:
            self._writer.spawn(look())

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[Floor]:
        async with self._lock:
            if self._floor is None:
                raise refused("That", "nobody has been invited to this story")
            try:
                await self._keep(self._floor.settled(self._circle()))
                yield self._floor
                await self._keep(self._floor.settled(self._circle()))
                if self._floor.is_due(self._circle()):
                    await self._call()
            finally:
                self._tell()

    async def _call(self) -> None:
        assert self._floor
        circle = self._circle()
        await self._writer.set_due(list(circle.pending), True)
        self._writer.spawn(self._answer())
        await self._keep(self._floor.next_round(circle))

    async def _keep(self, floor: Floor) -> None:
        if floor != self._floor:
            await asyncio.to_thread(self._rooms.keep, self._story, floor)
            self._floor = floor

    async def _seat(self, member: Member) -> None:
        await asyncio.to_thread(self._rooms.seat, self._story, member)
        self._members[member.id] = member

    def _forget(self, user: str) -> None:
        del self._members[user]
        for outbox in (box for box, listener in self._listeners.items() if listener == user):
            outbox.put_nowait(Unseated())
        self._writer.spawn(self._writer.discard(user))

    def _invited(self, user: str) -> Member:
        if self.place_of(user) in (None, "host"):
            raise refused("That", "it is only for someone who was invited to this story")
        return self._members[user]

    def _require_floor(self, input: Say | Act, floor: Floor) -> None:
        what, circle = "The message" if isinstance(input, Say) else "The action", self._circle()
        if input.author not in circle.players:
            raise refused(what, "only players take part")
        if not floor.allows(input.author):
            name = next(each.name for each in self.members if each.id == floor.turn)
            raise refused(what, f"it is {name}'s turn")
        if input.author == self._host:
            return
        if sum(each.author == input.author for each in self._writer.pending) >= _MOST_WAITING:
            raise refused(what, f"{_MOST_WAITING} of yours are waiting for the narrator already")
        if isinstance(input, Say) and len(input.text) > _LONGEST_WORDS:
            raise refused(what, f"it may have {_LONGEST_WORDS:,} characters at most")

    def _circle(self) -> Circle:
        players = [id for id, member in self._members.items() if member.plays]
        pending = {say.id: say.author for say in self._writer.says if say.author in self._members}
        present = set(filter(self._presence.is_present, players))
        return Circle(players, present, pending, time.time())

    def _tell(self) -> None:
        """Tell of any change, and set the alarm for the next that time alone will bring."""
        now = time.time()
        if not (self._floor and (view := self.view(""))):
            return
        told = view.model_copy(update={"seconds_left": None}), self._floor.deadline
        if told != self._told:
            self._told = told
            for outbox, user in self._listeners.items():
                if self.place_of(user):
                    outbox.put_nowait(view.model_copy(update={"you": user}))
        self.close()
        times = [at for at in map(self._presence.changes_at, self._members) if at > now]
        if deadline := self._floor.deadline:
            # One that has passed is still there only if the store has failed.
            times.append(deadline if deadline > now else now + 1)
        if times and not self._writer.closed:
            self._alarm = asyncio.get_running_loop().call_later(min(times) - now, self.wake)
