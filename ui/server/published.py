"""The server's library: published worlds, as one user sees them beside their own shelf."""

import time
from functools import partial

from ...runtime.store import Store, User
from ...runtime.store.publications import Publication
from ...runtime.watching import saved_at
from ...spec.loading.files import Reader
from ...spec.loading.png import holds_card, read_png
from ...spec.package import Package
from .access import DeniedError, forbidden
from .protocol.library import PublicationView, WorldCard
from .shelf import SHARED, Shelf, card_of, no_such_world

# How a published world's id begins, in a library and in its stories. It is for play only.
_PUBLISHED = f"{SHARED}library:"


class _Listed(WorldCard):
    """What is stored with a publication."""

    cover: str


def publication_id(world: str) -> str | None:
    return world.removeprefix(_PUBLISHED) if world.startswith(_PUBLISHED) else None


class Library:
    """What can be played: the shelf's worlds and the published ones. Every method blocks."""

    def __init__(self, user: User, store: Store, shelf: Shelf) -> None:
        self._user, self._kept, self._shelf = user, store.publications, shelf

    def cards(self, has_login: bool) -> list[WorldCard]:
        """A publisher sees their own world, and the published copy only once that is gone."""
        cards = {card.id: card for card in self._shelf.cards()}
        own = self._shelf.publishable()
        for id in own.keys() & cards.keys() if has_login else ():
            cards[id] = cards[id].model_copy(update={"can_publish": not cards[id].problems})
        for each in self._kept.all():
            id, view = each.source, self._view(each)
            if each.owner == self._user.id and id in own and id in cards:
                view = view.model_copy(update={"is_behind": saved_at(own[id]) > each.published_at})
                card = cards[id]
            else:
                id, listed = _PUBLISHED + each.id, _Listed.model_validate_json(each.card)
                card = WorldCard(**listed.model_dump(exclude={"cover"}))
            cards[id] = card.model_copy(update={"id": id, "publication": view})
        return list(cards.values())

    def load_for_play(self, world: str, *, with_media: bool = True) -> Package:
        if (id := publication_id(world)) is None:
            return self._shelf.load_for_play(world)
        if package := self._kept.package(id, with_media=with_media):
            return package
        raise no_such_world()

    def version(self, world: str) -> str:
        id = publication_id(world)
        return self._shelf.version(world) if id is None else self._find(id).digest

    def cover(self, world: str) -> tuple[str, bytes | None]:
        if (id := publication_id(world)) is None:
            return self._shelf.cover(world)
        name = _Listed.model_validate_json(self._find(id).card).cover
        return name, self._kept.file(id, name)

    def publish(self, world: str) -> None:
        """As its files are now. It replaces the version that was published before."""
        when, loaded = time.time(), self._shelf.load(world)
        if world not in self._shelf.publishable():
            message = "This world is in everybody's library already. Publish a copy of it."
            raise DeniedError(409, "not-publishable", message)
        package = Package(
            loaded.world,
            {name: partial(_without_card, name, read) for name, read in loaded.media.items()},
        )
        card = _Listed(**card_of(_PUBLISHED, package).model_dump(), cover=package.world.cover)
        self._kept.publish(self._user.id, world, package, card.model_dump_json(), when)

    def withdraw(self, world: str) -> None:
        """`world` is the published copy, or the user's own from which it was made."""
        if (id := publication_id(world)) is not None:
            found = self._find(id)
        else:
            self._shelf.path(world)
            own = (p for p in self._kept.all() if (p.owner, p.source) == (self._user.id, world))
            # Another tab may have been first.
            if (found := next(own, None)) is None:
                return
        if not self._view(found).can_withdraw:
            raise forbidden("Only its publisher and the owner of this server can withdraw a world.")
        self._kept.withdraw(found.id)

    def _find(self, id: str) -> Publication:
        if found := self._kept.find(id):
            return found
        raise no_such_world()

    def _view(self, publication: Publication) -> PublicationView:
        return PublicationView(
            publisher=publication.publisher,
            published_at=publication.published_at,
            can_withdraw=self._user.role == "owner" or publication.owner == self._user.id,
        )


def _without_card(name: str, read: Reader) -> bytes:
    """A picture that is also a character card would give the character's source to players."""
    content = read()
    return read_png(content, name).picture if holds_card(content) else content
