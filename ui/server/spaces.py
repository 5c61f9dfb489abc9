"""What one user has. Routes get it as an argument, and close over nothing of a user's."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from ...runtime.allowances import CountedModels, Models, Purse
from ...runtime.hub import hub_for
from ...runtime.hub.jobs import SharedJobs
from ...runtime.jobs import Jobs, OwnJobs
from ...runtime.models.chosen import ChosenModels
from ...runtime.models.status import ModelStatus
from ...runtime.paths import member_folder
from ...runtime.store import Store, User
from ...runtime.story import Story
from .access import Member
from .open_stories import OpenStories
from .published import Library
from .shelf import Shelf

# What a member is told in place of a connection's name, which may be an address or a file.
SERVER_MODEL = "this server's model"
_LOADING = "Preparing the model"


@dataclass(frozen=True)
class Space:
    user: User
    store: Store
    shelf: Shelf
    # A member's calls count against their allowance.
    models: Models
    jobs: OwnJobs
    # The user's own folder: the data folder for the owner, and one inside it for a member.
    data_dir: Path
    # Everybody's. Each of its methods is told whose story is meant.
    stories: OpenStories

    @property
    def library(self) -> Library:
        return Library(self.user, self.store, self.shelf)

    def model_status(self) -> ModelStatus:
        """A member is told whether the narrator is ready, and nothing of what or where it is."""
        status = self.models.status()
        if self.user.role == "owner":
            return status
        loading = status.progress and status.progress.model_copy(update={"label": _LOADING})
        name = SERVER_MODEL if status.name else ""
        return ModelStatus(state=status.state, name=name, progress=loading, failure=status.failure)

    def open(self, story: str) -> AbstractAsyncContextManager[Story]:
        """One of the user's own stories. Another's is missing."""
        return self.stories.open(self, story)


class Spaces:
    """Making a space reads no file and no row."""

    def __init__(
        self, store: Store, data_dir: Path, named: Sequence[Path], models: ChosenModels
    ) -> None:
        self.store, self.models = store, models
        self.hub = hub_for(store.conninfo)
        self.stories = OpenStories(self.hub)
        self.jobs = SharedJobs(self.hub, store.board) if self.hub.shared else Jobs()
        self.data_dir = data_dir
        self._shelf = Shelf(data_dir, named)
        self._members: dict[str, Shelf] = {}
        self._counted: dict[str, CountedModels] = {}

    def of(self, user: User) -> Space:
        folder, shelf = self.data_dir, self._shelf
        if user.role != "owner":
            folder = member_folder(folder, user.id)
            known = self._members.get(user.id)
            shelf = known or self._members.setdefault(user.id, shelf.for_member(folder))
        store, jobs = self.store.of(user.id), OwnJobs(self.jobs, user.id)
        models = self.models if user.role == "owner" else self._models_of(user)
        return Space(user, store, shelf, models, jobs, folder, self.stories)

    def purse(self, member: User) -> Purse:
        return self._models_of(member).purse

    def _models_of(self, member: User) -> CountedModels:
        if known := self._counted.get(member.id):
            return known
        purse = Purse(self.store.allowances, member.id)
        return self._counted.setdefault(member.id, CountedModels(self.models, purse))

    async def close(self) -> None:
        await self.jobs.close()
        await self.stories.close()
        for counted in list(self._counted.values()):
            await counted.purse.settled()
        await self.models.close()
        await self.hub.close()


async def _spaces(connection: HTTPConnection) -> Spaces:
    return connection.app.state.spaces


AllSpaces = Annotated[Spaces, Depends(_spaces)]


async def _own(user: Member, spaces: AllSpaces) -> Space:
    return spaces.of(user)


# A route's argument: the space of whoever asks.
Own = Annotated[Space, Depends(_own)]
