"""A small world, and short ways to read replies in it."""

from dataclasses import replace

from taleloom.directives import ReplyParser, parse_reply
from taleloom.spec.effects import Refusal, Write
from taleloom.spec.world import World

WORLD = World.model_validate(
    {
        "format": 1,
        "name": "The Salt Mine",
        "variables": {
            "health": 45,
            "coins": 5,
            "mood": "calm",
            "has_key": False,
            "bag": ["lamp"],
            "nerve": {"start": 60, "name": "Steady Nerve"},
            "air": {"start": 90, "name": "Air (litres)"},
            "place": {"options": ["shaft", "Gallery (north)"]},
            "crew": {"start": {"ada": {"trust": 10, "job": "guide"}}},
            "traitor": {"start": "Ada", "ai": "hidden"},
            "quest.main": {"start": {"step": 1}},
            "room-2": 0,
            "体力": 3,
            "शक्ति": 3,
        },
    }
)


def stream(chunks, world=WORLD):
    """Each provisional text, and the finished reply."""
    parser = ReplyParser(world)
    return [parser.feed(chunk) for chunk in chunks], parser.finish()


def read(raw, world=WORLD):
    """The reply, which must come out the same whole and a character at a time."""
    reply = parse_reply(raw, world)
    assert stream(raw, world)[1] == reply
    return reply


def effects(raw):
    """The effects of a directive that must leave no trace in the prose, without their sources."""
    reply = read(f"Before. {raw} After.")
    assert reply.text == "Before. After."
    return [replace(effect, source="") for effect in reply.effects]


def world_with(**keys):
    """The same world, with more to it."""
    written = WORLD.dump()
    variables = written["variables"] | keys.pop("variables", {})
    return World.model_validate({**written, **keys, "variables": variables})


def told(raw, world=WORLD):
    """The prose, and each write as its path, operation and value; of a refusal, only the code."""
    reply = read(raw, world)
    return reply.text, [_briefly(effect) for effect in reply.effects]


def _briefly(effect):
    if isinstance(effect, Write):
        return ".".join(effect.path), effect.operation, effect.value
    return effect.code if isinstance(effect, Refusal) else effect
