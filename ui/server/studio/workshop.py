"""What the studio's routes work with."""

from dataclasses import dataclass
from pathlib import Path

from ....runtime.jobs import Jobs
from ....runtime.models.chosen import ChosenModels
from ....runtime.store import Store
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
