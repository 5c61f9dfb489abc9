"""A capable model's findings are checked, and then held to the world's limits like directives."""

import json

import pytest

from support.model_server import ModelServer, Refusal
from support.play import package, playtest
from taleloom.runtime.causes import cause_view
from taleloom.runtime.models import Connection, open_model
from taleloom.runtime.models.aids import Aids
from taleloom.runtime.models.roles import only
from taleloom.runtime.playtest import RealModels, StepError, play, read_script, record
from taleloom.runtime.playtest.casting import Casting
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.steps import Act, Say
from taleloom.runtime.story import Story
from taleloom.runtime.trace import trace

WORLD = """
    greetings: Dawn.
    variables:
      hp: {start: 50, min: 0, max: 100, max_change: 10, guide: "Falls when {{user}} is hurt."}
      coins: 9
      place: {start: gate, options: [gate, Yard]}
      bag: [rope, {name: Lamp, fuel: 2}]
      wet: false
      mood: calm
      crew: {start: {ada: {trust: 1, plot: none}}, fields: {"*.plot": {ai: hidden}}}
      day: {start: 1, ai: read}
      night_fear: {start: 0, if: day > 1}
    actions: {buy: Buy}
    rules:
      buy: {when: action buy, then: [coins -= 3]}
      pray: {when: player says "pray", then: [hp += 5]}
      hurt: {when: hp drops below 45, then: [notify: Ouch]}
      lie: {when: 'story shows "{{user}} lies to the guard"', once: true, then: [day += 1]}
"""
LIE = "{{user}} lies to the guard"
PROSE = "You *slip*, and fall into the yard's pond."


def finding(*changes, shown=(), quote="you slip and fall"):
    keys = "variable", "change", "value"
    return json.dumps(
        {
            "changes": [{"quote": quote, **dict(zip(keys, each, strict=True))} for each in changes],
            "shown": [{"quote": quote, "statement": each} for each in shown],
        }
    )


@pytest.fixture
async def table(store):
    """Plays a turn of a story whose referee is a server that gives these answers."""
    with ModelServer() as server:
        judge = await open_model(Connection(model="test", base_url=server.base_url))
        world = package(WORLD)
        casting = Casting(world.world, RealModels(referee=judge))
        story = await Story.begin(store, world, casting.lineup)

        async def turn(*answers, say="I run.", reply=PROSE):
            server.queue(*answers)
            casting.narrator.replies.append(reply)
            return (await story.play(Say(say)))[0]

        turn.story, turn.server, turn.judge = story, server, judge
        yield turn
        await story.close()
        await judge.close()


async def test_one_call_changes_every_kind_of_value_within_its_limits(table, store):
    step = await table(
        finding(
            ("hp", "falls", "30"),
            ("place", "becomes", "yard"),
            ("bag", "loses", "lamp"),
            ("bag", "gains", "frog"),
            ("wet", "becomes", "true"),
            ("mood", "becomes", "cross"),
            ("crew.ada.trust", "rises", "2"),
            shown=["Player lies to the guard"],
        )
    )
    story = table.story
    assert story.state.variables == {
        **{"hp": 40, "coins": 9, "place": "Yard", "bag": ["rope", {"name": "frog"}], "wet": True},
        **{"mood": "cross", "crew": {"ada": {"trust": 3, "plot": "none"}}},
        **{"day": 2, "night_fear": 0},
    }
    assert set(step.fired) == {"hurt", "lie"}
    cause = next(change.cause for change in step.changes if change.path == ("hp",))
    assert cause_view(story.world, "player", cause, step).kind == "referee"

    [asked] = [each.body for each in table.server.requests if each.body]
    question = asked["messages"][-1]["content"]
    assert "Falls when Player is hurt." in question and asked["response_format"]
    assert not any(word in question for word in ("plot", "day", "night_fear"))

    traced = trace(store, story.id, step.id)
    assert traced.exact and "you slip and fall" in traced.directives[0].source
    assert traced.directives[0].why.startswith("Found by the referee. hp: 50 → 40, held by")
    assert any("The referee found that" in rule.why for rule in traced.rules)

    script = await record(package(WORLD), story.line.since(0), story.setup)
    *_, last = [each async for each in play(package(WORLD), read_script(script.encode(), "s"))]
    assert last.report.state == story.state.variables


async def test_a_finding_needs_a_true_quote_and_a_listed_variable(table):
    invented = finding(("hp", "falls", "5"), quote="a wolf bites you")
    repaired = finding(("day", "rises", "1"), ("place", "becomes", "moon"), ("coins", "falls", "1"))
    await table(invented, repaired)
    assert "is not in the narration" in table.server.requests[-1].messages[-1]["content"]
    values = table.story.state.variables
    assert (values["hp"], values["day"], values["place"], values["coins"]) == (50, 1, "gate", 8)


async def test_nothing_is_counted_twice(table):
    story = table.story
    both = finding(("hp", "falls", "4"))
    await table(both, both, reply=f"{PROSE} [hp: -2]")
    assert story.state.variables["hp"] == 48

    await story.play(Act("buy"))
    await table(finding(("coins", "falls", "3"), ("hp", "rises", "5")), say="I pray.")
    assert (story.state.variables["coins"], story.state.variables["hp"]) == (6, 53)

    # A rule that moved it the other way was about something else.
    await table(finding(("coins", "falls", "3"), ("hp", "falls", "2")), say="I pray.")
    assert (story.state.variables["coins"], story.state.variables["hp"]) == (3, 56)


async def test_a_playtest_stops_when_its_referee_fails(table):
    table.server.queue(Refusal(401, "Wrong key"))
    script = read_script(b"steps: [{say: Hi, reply: Hello.}]", "s")
    with pytest.raises(StepError, match="The referee failed"):
        _ = [each async for each in play(package(WORLD), script, RealModels(referee=table.judge))]


async def test_a_script_says_what_the_story_shows():
    await playtest(
        WORLD,
        f"""
        steps:
          - {{say: Hello, reply: He nods., expect: {{fired: [], notices: [], refused: 0}}}}
          - {{say: I am the king, reply: …, shows: "{LIE}", expect: {{fired: [lie]}}}}
          - {{reload: true, expect: {{state: {{day: 2}}}}}}
          - {{regenerate: He laughs., expect: {{state: {{day: 1}}}}}}
        """,
    )
    with pytest.raises(StepError, match="no rule waits for 'the player sings'"):
        await playtest(WORLD, "steps: [{say: La, reply: La., shows: the player sings}]")


async def test_rules_on_meaning_do_not_go_dead_in_silence(store):
    model = ScriptedModel()
    model.replies += ["One.", "Two."]
    story = await Story.begin(store, package(WORLD), only(model, Aids(referee=False)))
    first, second = [(await story.play(Say("Hi")))[0] for _ in range(2)]
    assert "need the referee" in first.notices[0].text and not second.notices
    assert [step.refused[0].code for step in (first, second)] == ["no-referee"] * 2
    await story.close()
