"""The files of a made world."""

from typing import Any

from ...spec.saving.yamltext import to_yaml
from ...spec.world import FORMAT
from . import lore, plain
from .game import Game
from .setting import Atlas
from .stakes import ACCENTS, Stakes

_LONGEST_DESCRIPTION = 300
_COMMENTS = {
    "entries": "What the narrator is told: always, while an `if` holds, or on a keyword.",
    "facts": "What is true when the story begins. The journal follows it from there.",
    "variables": "What the engine keeps count of. A `guide` tells the narrator when to change it.",
    "rules": "When something happens, do things.",
}


def world_files(atlas: Atlas, stakes: Stakes, greeting: str) -> dict[str, str]:
    game, concepts = Game(atlas, stakes), lore.concept_entries(atlas)
    world = {
        "format": FORMAT,
        "name": atlas.title,
        "description": plain.shortened(plain.line(atlas.premise), _LONGEST_DESCRIPTION),
        "language": atlas.language,
        "theme": {"accent": ACCENTS[stakes.mood]},
        "greetings": f"{greeting}\n",
        "variables": game.variables,
        "actions": game.actions,
        "rules": game.rules,
        "panels": game.panels,
        "entries": lore.always_sent(atlas) | game.entries | concepts,
        "facts": lore.facts(atlas),
    }
    winning = _asking_about(list(concepts.values())[:1]) + game.winning
    return {
        "world.yaml": _commented(to_yaml({key: part for key, part in world.items() if part})),
        "tests/winning.yaml": to_yaml({"name": "Reaching the goal", "steps": winning}),
        "tests/losing.yaml": to_yaml({"name": "Running out", "steps": game.losing}),
    }


def _asking_about(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {
            "say": f"I ask about {entry['keywords'][0]}",
            "reply": "You listen.",
            "expect": {"prompt_has": entry["text"].partition("\n")[0][:80].strip()},
        }
        for entry in entries
    ]


def _commented(text: str) -> str:
    """All else is indented, so a key at the margin is a section's."""
    for key, comment in _COMMENTS.items():
        text = text.replace(f"\n{key}:\n", f"\n# {comment}\n{key}:\n")
    return text
