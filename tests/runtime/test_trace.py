"""The trace says what really happened, and why."""

import pytest

from support.play import begin, package
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.prompt.sections import joined
from taleloom.runtime.steps import Act, Say
from taleloom.runtime.trace import trace
from taleloom.runtime.trace.tracer import MOST_LISTED

WORLD = """
    greetings: "Dawn. [gold: +1]"
    settings: {lore_budget: 20}
    variables:
      hp: {start: 10, min: 0, max: 10}
      gold: 0
      bag: [rope]
      fate: {start: kind, ai: read}
    actions: {dig: Dig}
    books: {night: {if: gold > 50}}
    entries:
      voice: {text: "Narrate at {{time}}."}
      sample: {text: "<START>One.<START>Two.", place: examples}
      well: {keywords: [well], text: The well is deep., priority: 1}
      long: {keywords: [well], text: "The well is older than the village, and nobody alive has seen the bottom of it."}
      mill: {keywords: [mill, wheel], text: The mill.}
      dry: {keywords: [well], also_any: [summer], text: Dry.}
      rich: {if: hp > 0 and gold > 9, text: Rich.}
      owl: {book: night, text: Owls.}
      never: {keywords: [well], chance: 0, text: Never.}
      last: {place: post, text: Be brief.}
    rules:
      hurt: {when: hp changes, then: gold += 2}
      open: {when: player says "well", if: hp > 0 and "key" in bag, then: gold += 9}
      fall: {when: player says "well", if: gold > 5, then: hp = 0, else: bag += "bruise"}
      first: {when: every turn, once: true, then: {notify: Hello.}}
      wealth: {when: gold >= 100, then: {end: Rich.}}
      dig: {when: action dig, if: roll("d6") > 6, then: gold += 1}
    """


@pytest.fixture
def model():
    return ScriptedModel()


@pytest.fixture
async def story(store, model):
    return await begin(store, WORLD, model=model)


async def say(store, story, model, words, reply):
    model.replies.append(reply)
    (step,) = await story.play(Say(words))
    return trace(store, story.id, step.id)


def messages(traced):
    return [{"role": s.role, "content": s.text} for s in joined(traced.prompt.sections)]


async def test_the_prompt_is_the_one_that_was_sent(store, story, model):
    first = await say(store, story, model, "I look.", "A field.")
    assert first.exact and messages(first) == model.prompt and first.prompt.reused_tokens == 0
    await say(store, story, model, "I walk to the well.", "Stone.")
    model.replies.append("Moss.")
    (step,) = await story.regenerate(hint="Greener.")
    second = trace(store, story.id, step.id)
    assert second.exact and messages(second) == model.prompt
    told = [(s.kind, s.entries, s.reused == len(s.text)) for s in second.prompt.sections]
    assert told == [
        ("entries", ["voice"], True),
        ("behavior-rules", [], True),
        ("directive-format", [], True),
        ("examples", ["sample"], True),
        *[("history", [], True)] * 3,
        ("history", [], False),
        ("entries", ["well"], False),
        ("message", [], False),
        ("game-state", [], False),
        ("entries", ["last"], False),
        ("player-wishes", [], False),
    ]
    assert 0 < second.prompt.reused_tokens < second.prompt.tokens
    await story.set_note("Rain.")
    assert not trace(store, story.id, step.id).exact


async def test_each_entry_is_in_or_out_for_a_reason(store, story, model):
    traced = await say(store, story, model, "The well.", "Stone.")
    assert {e.id: (e.sent, e.why) for e in traced.entries} == {
        **dict.fromkeys(("voice", "sample", "last"), (True, "It is always sent.")),
        "well": (True, "Found `well`."),
        "long": (False, "It woke, and entries that rank higher had used the budget for lore."),
        "mill": (False, "Not in the last 2 messages: `mill`, `wheel`."),
        "dry": (False, "Found `well`, but none of `summer`."),
        "rich": (False, "`gold > 9` is false (gold is 1)."),
        "owl": (False, "Its book `night` is closed: `gold > 50` is false (gold is 1)."),
        "never": (False, "Its chance of 0% did not come up."),
    }


async def test_each_directive_is_applied_or_refused_for_a_reason(store, story, model):
    reply = 'Ow. [hp: -3] [hp: -30] [hp: -1] [fate: set "grim"] [mana: +1]'
    traced = await say(store, story, model, "I jump.", reply)
    assert traced.raw == reply and traced.refused == []
    assert [(d.source, d.applied, d.why) for d in traced.directives[:4]] == [
        ("[hp: -3]", True, "hp: 10 → 7."),
        ("[hp: -30]", True, "hp: 7 → 0, held by `min: 0`."),
        ("[hp: -1]", True, "No change; its limits are `min: 0`, `max: 10`."),
        ('[fate: set "grim"]', False, "Refused: the narrator may not change it."),
    ]
    assert not traced.directives[4].applied and "mana" in traced.directives[4].why
    greeting = trace(store, story.id, story.line.since(0)[0].id)
    assert greeting.exact and [d.why for d in greeting.directives] == ["gold: 0 → 1."]


async def test_each_rule_fired_or_not_for_a_reason(store, story, model):
    await say(store, story, model, "I look.", "A field.")
    traced = await say(store, story, model, "The well.", "Ow. [hp: -1]")
    heard = "The player said `well`, but"
    assert {r.id: (r.ran, r.why, r.changes) for r in traced.rules} == {
        "hurt": ("then", "`hp` went from 10 to 9.", ["gold: 1 → 3"]),
        "fall": (
            "else",
            f"{heard} `gold > 5` is false (gold is 1).",
            ['bag: ["rope"] → ["rope", "bruise"]'],
        ),
        "open": (None, f'{heard} `"key" in bag` is false (bag is ["rope"]).', []),
        "first": (None, "It has fired its one time.", []),
        "wealth": (None, "`gold >= 100` is false (gold is 3).", []),
        "dig": (None, "Nothing woke it: `action dig`.", []),
    }
    (step,) = await story.play(Act("dig"))
    traced = trace(store, story.id, step.id, find="DIG")
    assert traced.exact and traced.prompt is None
    assert [r.why for r in traced.rules] == [
        'The action `dig` was taken, but `roll("d6") > 6` is false.'
    ]


async def test_a_step_is_traced_with_the_world_as_it_was(store, story, model):
    before = await say(store, story, model, "The well.", "Ow. [hp: -1]")
    await story.change_world(package("variables: {mana: 1}"))
    assert trace(store, story.id, before.step) == before
    assert trace(store, story.id, story.line.head.id).exact
    assert (await say(store, story, model, "Hm.", "So.")).exact


async def test_a_large_world_lists_what_matters_first(store, model):
    entries = ", ".join(f"e{n}: {{keywords: [k{n}], text: T{n}}}" for n in range(1000))
    story = await begin(store, f"entries: {{{entries}}}", model=model)
    traced = await say(store, story, model, "k999", "So.")
    assert (traced.entries[0].id, traced.more_entries) == ("e999", 1000 - MOST_LISTED)
    assert [entry.id for entry in trace(store, story.id, traced.step, "e998").entries] == ["e998"]
