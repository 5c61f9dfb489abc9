"""A short mystery with its ledger filled in, as an observer would have."""

from taleloom.runtime.canon.annotations import Observation
from taleloom.runtime.canon.ledger import Delta
from taleloom.runtime.steps import Say

from .play import begin

WORLD = "greetings: Rain on the inn."

TURNS = [
    (
        "Ada the innkeeper shows you into the Taproom at dusk. A stranger holds a brass key.",
        {
            "entities": [
                {"name": "Lord Vane", "kind": "person", "aliases": ["the stranger", "the Viper"]}
                | {"about": "A poisoner.", "shown": False},
                {"name": "the stranger", "kind": "person"},
                {"name": "Ada", "kind": "person", "about": "Keeps the inn."},
                {"name": "Morwen", "kind": "person", "shown": False},
            ],
            "claims": [
                {"subject": "Ada", "relation": "located_in", "value": "Taproom"}
                | {"quote": "shows you into the Taproom"},
                {"subject": "brass key", "relation": "owned_by", "value": "the stranger"},
                {"relation": "time", "value": "dusk"},
                {"subject": "Lord Vane", "value": "He drowned the miller.", "shown": False}
                | {"secret": "drowning", "known_by": ["Morwen"], "quote": "unseen words"},
            ],
            "events": [{"summary": "Ada let you in.", "actors": ["Ada"], "place": "Taproom"}],
            "threads": [{"title": "Who is the stranger?"}],
        },
    ),
    (
        "“The miller left town,” the stranger says. Ada goes to the Cellar. Tom finds wet boots.",
        {
            "claims": [
                {"subject": "Ada", "relation": "located_in", "value": "Cellar"}
                | {"quote": "Ada goes to the Cellar"},
                {"subject": "Tom", "relation": "status", "value": "dead"},
                {"relation": "clue", "value": "Wet boots by the door.", "quote": "wet boots"},
            ],
            "reports": [
                {"speaker": "the stranger", "listeners": ["Ada"], "lie": True}
                | {"value": "The miller left town.", "secret": "drowning"},
                {"speaker": "Morwen", "listeners": ["Ada"], "value": "Flee.", "shown": False},
            ],
        },
    ),
    (
        "Tom pours the ale.",
        {"events": [{"summary": "Tom poured.", "actors": ["Tom"], "quote": "Tom pours the ale"}]},
    ),
]
# The observer would read so many of the last turns, if they had not been.
_BACKLOG = 8
DROPPED = "The quote “a raven” is not in the passage."


async def observe(story, delta, dropped=()):
    """Of the latest step."""
    depth, body = story.line.head.depth, Observation(Delta.model_validate(delta), dropped)
    await story.canon.annotate(lambda canon: [canon.chronicle.drawn_from(depth, depth, body)])


async def mystery(store, *later_replies, between=0):
    """`between` turns of nothing come before the last."""
    turns = [*TURNS[:-1], *((f"Hour {n} passes.", {}) for n in range(between)), TURNS[-1]]
    story = await begin(store, WORLD, *(text for text, _ in turns), *later_replies)
    await observe(story, {})
    for number, (_, delta) in enumerate(turns):
        await story.play(Say("I look about."))
        if delta or number >= len(turns) - _BACKLOG:
            await observe(story, delta, () if number else (DROPPED,))
    return story
