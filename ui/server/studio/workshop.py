"""What the studio's routes work with."""

from typing import Annotated

from fastapi import Depends

from ....studio.editing import Drafts, Home
from ....studio.editing.errors import refused
from ..spaces import Own, Space


class Workshop(Space):
    @property
    def drafts(self) -> Drafts:
        return Drafts(self.store.works, self.data_dir)

    def home(self, world: str) -> Home:
        if home := Home.of(self.shelf.path(world)):
            return home
        raise refused("not-editable", "Editing this world", "it can be edited only as a copy")


async def _workshop(space: Own) -> Workshop:
    return Workshop(**vars(space))


# A route's argument: the workshop of whoever asks.
Shop = Annotated[Workshop, Depends(_workshop)]
