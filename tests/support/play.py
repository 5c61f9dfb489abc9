"""Small worlds written inline, played through real playtests and real stories."""

from taleloom.runtime.models.roles import only
from taleloom.runtime.playtest import play, read_script
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.story import Story
from taleloom.spec.loading import load_model
from taleloom.spec.package import Package
from taleloom.spec.world import World


def package(source):
    """Without the checker, so that tests can reach what it would refuse."""
    return Package(load_model(_unindent(source, "format: 1\nname: Test\n"), "world.yaml", World))


async def playtest(world, script):
    """Play a script, fail on any missed expectation, and return each step's report."""
    parsed = read_script(_unindent(script), "script.yaml")
    played = [step async for step in play(package(world), parsed)]
    assert [(step.number, miss) for step in played for miss in step.misses] == []
    return [step.report for step in played]


def source(model, aids=None):
    return only(model, aids)


async def begin(store, world, *replies, model=None, setup=None):
    if model is None:
        model = ScriptedModel()
        model.replies += replies
    return await Story.begin(store, package(world), source(model), setup)


def drain(events):
    return [events.get_nowait() for _ in range(events.qsize())]


def _unindent(text, header=""):
    lines = text.strip("\n").split("\n")
    margin = len(lines[0]) - len(lines[0].lstrip())
    return (header + "\n".join(line[margin:] for line in lines)).encode()
