"""What drafting a story engine gives."""

from typing import NamedTuple

from ....runtime.canon.ledger import Delta
from ..plans import StoryEngine


class Drafted(NamedTuple):
    title: str
    engine: StoryEngine
    # The places, things and secrets that it needs, and that the book's source lacks.
    delta: Delta
