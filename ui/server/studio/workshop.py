"""What the studio's routes work with."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from ....runtime.jobs import Jobs
from ....runtime.models.chosen import ChosenModels
from ....runtime.store import Store
from ....studio.editing import Drafts, Home
from ....studio.editing.errors import refused
from ..open_stories import OpenStories
from ..shelf import Shelf


@dataclass(frozen=True, slots=True)
class Workshop:
    store: Store
    shelf: Shelf
    stories: OpenStories
    models: ChosenModels
    jobs: Jobs
    data_dir: Path

    @property
    def drafts(self) -> Drafts:
        return Drafts(self.store.works, self.data_dir)

    def home(self, world: str) -> Home:
        if home := Home.of(self.shelf.path(world)):
            return home
        raise refused("not-editable", "Editing this world", "it can be edited only as a copy")


async def _workshop(request: Request) -> Workshop:
    return request.app.state.workshop


# A route's argument: the workshop of whoever asks.
Shop = Annotated[Workshop, Depends(_workshop)]
