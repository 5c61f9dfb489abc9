"""A story's links, and taking or leaving a seat. `protocol/rooms.py` lists the routes."""

import asyncio
from contextlib import nullcontext

from fastapi import APIRouter, Request, Response

from ...runtime.rooms.members import Invited, plain_name
from ...runtime.store import Store, User
from ...runtime.store.rooms import Link
from .access import Anyone, DeniedError, SignedIn
from .protocol.rooms import Door, Knock, NewSeat, RoomLinks, SharedStory
from .seats import Hosting, Seat, Seated
from .signing_in import admitting_guest, require_login, site_of
from .spaces import AllSpaces

router = APIRouter(prefix="/api")


@router.get("/stories/{story_id}/links")
def links(request: Request, seat: Hosting) -> RoomLinks:
    return _links(request, seat)


@router.put("/stories/{story_id}/links/{place}")
async def renew_link(request: Request, seat: Hosting, place: Invited) -> RoomLinks:
    require_login(request)
    async with seat.open() as story:
        await story.room.open(seat.user.name)
    await asyncio.to_thread(seat.store.rooms.set_link, seat.story, place, True)
    return await asyncio.to_thread(_links, request, seat)


@router.delete("/stories/{story_id}/links/{place}")
def revoke_link(request: Request, seat: Hosting, place: Invited) -> RoomLinks:
    seat.store.rooms.set_link(seat.story, place, False)
    return _links(request, seat)


@router.delete("/stories/{story_id}/seat", status_code=204)
async def leave(seat: Seated) -> None:
    async with seat.open() as story:
        await story.room.remove(seat.user.id)


@router.get("/rooms")
def shared(user: SignedIn, spaces: AllSpaces) -> list[SharedStory]:
    return [_card(spaces.store, *joined) for joined in spaces.store.rooms.joined(user.id)]


@router.post("/rooms/door")
def knock(user: Anyone, spaces: AllSpaces, given: Knock) -> Door:
    return _door(spaces.store, _follow(spaces.store, given.token), user)


@router.post("/rooms/seats")
async def join(
    request: Request, response: Response, user: Anyone, spaces: AllSpaces, new: NewSeat
) -> Door:
    link = await asyncio.to_thread(_follow, spaces.store, new.token)
    host, _ = await asyncio.to_thread(spaces.store.users.host_of, link.story)
    async with spaces.of(host).open(link.story) as story:
        if user is None:
            # A refusal should cost a stranger's request no write.
            story.room.check_newcomer(link.place, new.name)
        name = plain_name(new.name)
        async with nullcontext(user) if user else admitting_guest(request, response, name) as who:
            await story.room.join(who.id, link.place, new.name, new.description)
    return await asyncio.to_thread(_door, spaces.store, link, who)


def _links(request: Request, seat: Seat) -> RoomLinks:
    # The host may be at 127.0.0.1, which is of no use to anyone else.
    site = site_of(request)
    base = site.url(request.scope["server"][1]) if site.has_login else None
    return RoomLinks(base=base, **seat.store.rooms.links(seat.story))


def _follow(store: Store, token: str) -> Link:
    if link := store.rooms.follow(token):
        return link
    raise DeniedError(404, "no-such-link", "This link no longer works. Ask the host for a new one.")


def _card(store: Store, story: str, place: Invited) -> SharedStory:
    host, _ = store.users.host_of(story)
    summary = store.of(host.id).catalog.summary(story)
    return SharedStory(
        id=story,
        title=summary.title or summary.name,
        host=host.name,
        place=place,
        excerpt=summary.excerpt,
        played_at=summary.played_at,
    )


def _door(store: Store, link: Link, user: User | None) -> Door:
    card = _card(store, link.story, link.place)
    is_seated = user and store.rooms.place_of(link.story, user.id)
    you, story = user.name if user else None, link.story if is_seated else None
    return Door(title=card.title, host=card.host, place=link.place, you=you, story=story)
