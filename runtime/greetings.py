"""What a world's greetings say, before there is a story."""

from ..spec.package import Package
from .engine import Engine
from .events import Prose
from .steps import Persona, Setup
from .view import View

PREVIEW_LENGTH = 2000


def greetings_offered(package: Package) -> int:
    """A chat has its opening already, and a world's own interface chooses for itself."""
    return 0 if package.chat or package.world.ui else len(package.world.greetings)


def greeting_previews(package: Package, player: str) -> list[tuple[str, str]]:
    """Each one's name, and the prose that the player would be shown."""
    # With one seed, a preview does not change each time it is asked for.
    engine = Engine(package.world, Setup(seed="preview", persona=Persona(player)))
    previews = []
    for index in range(greetings_offered(package)):
        step = View(engine, "player").steps(engine.greet(index), 0)[0]
        pieces = [Prose(text=step.text)] if step.pieces is None else step.pieces
        text = "\n\n".join(piece.text for piece in pieces if isinstance(piece, Prose))
        previews.append((engine.greetings[index].name, text.strip()[:PREVIEW_LENGTH]))
    return previews
