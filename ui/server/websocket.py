"""One tab's websocket: commands in, events out."""

import asyncio
import json
import logging
from collections.abc import Awaitable
from contextlib import ExitStack, suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from ...runtime.errors import DamagedStoryError, NoSuchStoryError, StoreError
from ...runtime.events import Failure
from ...runtime.models import ModelError
from ...runtime.rooms.floor import RoomSettings
from ...runtime.rooms.views import Unseated
from ...runtime.steps import Act, Asked, PlayOn, Revise, Say, Set, Tell
from ...runtime.store import User
from ...runtime.story import Story
from ...runtime.writer import to_the_end
from .journal import annotate, repair
from .permissions import may_send
from .protocol import story as protocol
from .protocol.base import explain
from .protocol.story import CANNOT_OPEN, Accepted, Command, Done, Refused
from .seats import Seat, find_seat
from .spaces import Spaces

_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)
# The standard close code for "try again later". A tab that gets it reconnects.
_TRY_AGAIN = 1013
# A tab that is this many events behind is let go, and gets a snapshot when it comes back.
_MOST_UNSENT, _LOOK_SECONDS = 5000, 2
# Moves wait for a reply to end, and an invited tab must not pile them up meanwhile.
_MOST_MOVES = 50
_log = logging.getLogger(__name__)


async def attend(socket: WebSocket, spaces: Spaces, user: User, id: str) -> None:
    await socket.accept()
    stories = spaces.stories
    with suppress(WebSocketDisconnect):
        try:
            seat = await find_seat(id, user, spaces)
            async with seat.open() as story:
                # A seat can be taken away while the story opens.
                if story.room.place_of(user.id) is None:
                    raise NoSuchStoryError
                with ExitStack() as stack:
                    hosting = seat.place == "host"
                    outbox = stack.enter_context(story.watch("player", hosting=hosting))
                    if hosting:
                        stack.enter_context(stories.reloader(story).telling(outbox))
                    stack.enter_context(story.room.attend(user.id, outbox))
                    if room := story.room.view(user.id):
                        await socket.send_text(room.model_dump_json())
                    await _converse(socket, seat, _Tab(seat, story, outbox), outbox)
        except (NoSuchStoryError, DamagedStoryError) as error:
            refused = Refused(id=None, message=Failure.of(error).words)
            await socket.send_text(refused.model_dump_json())
            await socket.close(CANNOT_OPEN)
        except StoreError as error:
            _log.warning("A story could not be opened: %s", error)
            await socket.close(_TRY_AGAIN)


async def _converse(socket: WebSocket, seat: Seat, tab: "_Tab", outbox: asyncio.Queue[Any]) -> None:
    async def send() -> None:
        # RuntimeError is how a send after the close is reported; `receive` ends the talk.
        with suppress(WebSocketDisconnect, RuntimeError):
            while not isinstance(event := await outbox.get(), Unseated):
                await socket.send_text(seat.heard(event).model_dump_json())
            await socket.send_text(event.model_dump_json())
            await socket.close(CANNOT_OPEN)

    async def look() -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            if outbox.qsize() > _MOST_UNSENT:
                return talk.reschedule(0)

    talk, tasks = asyncio.timeout(None), [asyncio.create_task(work()) for work in (send, look)]
    try:
        async with talk:
            while (message := await socket.receive())["type"] == "websocket.receive":
                # Signing out must not cut a command short between the disk and the story.
                await to_the_end(tab.hear(message.get("text") or message.get("bytes") or ""))
    except TimeoutError:
        if not talk.expired():
            raise
    finally:
        for task in tasks:
            task.cancel()


def _id_in(unreadable: str | bytes) -> str | None:
    """With it, the tab can give the player their words back."""
    try:
        return protocol.Order(id=json.loads(unreadable)["id"]).id
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


class _Tab:
    def __init__(self, seat: Seat, story: Story, outbox: asyncio.Queue[Any]) -> None:
        self._seat, self._stories, self._user = seat, seat.space.stories, seat.user.id
        self._story = story
        # Answers share the events' queue, so that the tab gets both in the order they happened.
        self._outbox = outbox
        self._moves = 0

    async def hear(self, message: str | bytes) -> None:
        try:
            command = _COMMAND.validate_json(message)
        except ValidationError as error:
            cause = explain(error.errors())
            self._refuse(_id_in(message), f"That command cannot be read: {cause}.")
            return
        if not may_send(self._story.room.place_of(self._user), command.type):
            self._refuse(command.id, "Your seat in this story does not allow that.")
            return
        if self._moves >= _MOST_MOVES and self._seat.place != "host":
            self._refuse(command.id, "Too many of your moves are waiting for the narrator.")
            return
        try:
            move = await self._start(command)
        except Exception as error:
            self._refuse(command.id, Failure.of(error).words)
            return
        self._outbox.put_nowait(Accepted(id=command.id))
        if move:
            self._moves += 1
            self._stories.run(self._story, self._finish(command.id, move))
        else:
            self._outbox.put_nowait(Done(id=command.id))

    async def _start(self, command: Command) -> Awaitable[object] | None:
        """Do what must come before the acknowledgement, and return the rest."""
        story, room = self._story, self._story.room
        match command:
            case protocol.SayCommand():
                return await self._accept(Say(command.text, id=command.id))
            case protocol.ActCommand():
                return await self._accept(Act(command.action, command.choice, id=command.id))
            case protocol.SetCommand():
                return await self._accept(Set(command.values, id=command.id))
            case protocol.TellCommand():
                return await self._accept(Tell(command.text, id=command.id))
            case protocol.ReviseCommand(step=step, part=part, text=text):
                return await self._accept(Revise(step, part, text, id=command.id))
            case protocol.GreetCommand():
                return story.greet(command.index, fresh=command.fresh)
            case protocol.CheckpointCommand():
                return story.save_checkpoint(command.id, command.name)
            case protocol.RestoreCommand(type="restore"):
                return story.restore_checkpoint(command.checkpoint)
            case protocol.RestoreCommand():
                return story.forget_checkpoint(command.checkpoint)
            case protocol.SwipeCommand():
                return story.swipe(command.index)
            case protocol.EditCommand():
                return story.edit(command.text, keep_directives=True)
            case protocol.RewindCommand():
                return story.rewind(command.step)
            case protocol.RegenerateCommand():
                return story.regenerate(command.step, command.hint)
            case protocol.GoCommand():
                return story.go(command.step)
            case protocol.NoteCommand():
                return story.set_note(command.text)
            case protocol.PersonaCommand():
                if command.name.strip() and len(room.members) > 1:
                    room.check_name(self._user, command.name)
                return story.set_persona(command.name, command.description)
            case protocol.AnnotateCommand():
                return await annotate(self._seat, story, command.change)
            case protocol.RepairCommand():
                return repair(story, command.step)
            case protocol.RoomCommand(speech=speech, answering=answering, seconds=seconds):
                return await room.configure(RoomSettings(speech, answering, seconds))
            case protocol.CharacterCommand():
                return await room.set_character(self._user, command.name, command.description)
            case protocol.PlaceCommand():
                return await room.set_place(command.member, command.place)
            case protocol.MemberCommand(type="skip"):
                return await room.pass_turn(command.member)
            case protocol.MemberCommand():
                return await room.remove(command.member)
            case protocol.TypingCommand():
                return room.set_typing(self._user, True)
            case protocol.OwnCommand(type="pass"):
                return await room.pass_turn(self._user)
            case protocol.OwnCommand():
                return story.discard(self._user)
            case protocol.PlainCommand(type="catch_up"):
                return story.canon.retry()
            case protocol.IllustrateCommand(type="illustrate"):
                return await story.illustrator.begin(command.subject)
            case protocol.IllustrateCommand(type="stop_drawing"):
                return story.illustrator.stop(command.subject)
            case protocol.IllustrateCommand():
                return story.illustrator.remove(command.subject)
            case protocol.PlainCommand(type="play_on"):
                return await self._accept(PlayOn(id=command.id))
            case protocol.PlainCommand(type="continue"):
                return story.go_on()
            case protocol.PlainCommand(type="retry"):
                return story.retry()
            case protocol.PlainCommand(type="discard"):
                return story.discard()
            case protocol.PlainCommand(type="update_world"):
                return self._stories.reloader(story).move_on()
            case protocol.PlainCommand():
                return story.stop()

    async def _accept(self, input: Asked) -> Awaitable[object] | None:
        story, input = self._story, self._story.room.signed(input, self._user)
        is_for_now = await story.accept(input) and story.is_for_now(input)
        return story.answer(input.id) if is_for_now else None

    async def _finish(self, id: str, move: Awaitable[object]) -> None:
        try:
            await move
        except (ModelError, StoreError):
            pass  # Every tab has it, as the story's `failure`.
        except Exception as error:
            self._refuse(id, Failure.of(error).words)
        self._moves -= 1
        self._outbox.put_nowait(Done(id=id))

    def _refuse(self, id: str | None, message: str) -> None:
        self._outbox.put_nowait(Refused(id=id, message=message))
