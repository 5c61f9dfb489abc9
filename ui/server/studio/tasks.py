"""Long work, described so that another process can take it on."""

import json
from dataclasses import asdict
from functools import partial
from typing import ClassVar

from pydantic import BaseModel

from ....runtime.jobs import Work
from ....runtime.models.model import OnProgress
from ....runtime.store import User
from ..spaces import Spaces
from .at_need import studio_routers
from .workshop import Workshop


class Task(BaseModel):
    """Running one again must go on from what is stored, and repeat nothing that was finished."""

    kind: ClassVar[str]

    async def run(self, shop: Workshop, progress: OnProgress) -> None:
        raise NotImplementedError

    async def start(self, shop: Workshop, key: str) -> None:
        told = {"user": asdict(shop.user), "kind": self.kind, "task": self.model_dump(mode="json")}
        await shop.jobs.start(key, partial(self.run, shop), json.dumps(told))


def resumed(spaces: Spaces, described: str) -> Work:
    studio_routers()  # Their modules define the kinds of task.
    told, kinds = json.loads(described), {each.kind: each for each in Task.__subclasses__()}
    shop = Workshop(**vars(spaces.of(User(**told["user"]))))
    return partial(kinds[told["kind"]].model_validate(told["task"]).run, shop)
