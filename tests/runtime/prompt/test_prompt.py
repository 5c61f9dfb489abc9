from itertools import pairwise
from os.path import commonprefix

import pytest

from support.play import begin, playtest
from taleloom.runtime.models import ContextFullError
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.prompt.tokens import count_messages, count_tokens
from taleloom.runtime.steps import Say


def text_of(report):
    return "".join(f"<{message['role']}>{message['content']}" for message in report.prompt)


async def test_the_parts_come_in_order_and_in_the_portable_shape():
    reports = await playtest(
        """
        greetings: GREETING
        entries:
          post: {text: POST, place: post}
          example: {text: "{{char}}: EXAMPLE", place: examples}
          deep: {text: DEEP, depth: 3}
          after: {text: AFTER, depth: 0}
          lore: {text: LORE, keywords: key}
          top: TOP for {{user}}
        variables:
          hp: {start: 5, guide: GUIDE}
          note: "two\\nhp: 99"
          crew: {start: {ada: {age: 3, secret: SPY}}, fields: {"*.secret": {ai: hidden}}}
          culprit: {start: BUTLER, guide: CLUE, ai: hidden}
        rules:
          see: {when: player says "key", then: [{notify: PASSAGE, style: story}, {notify: TOAST}]}
        """,
        """
        persona: {name: Ada, description: COURIER}
        steps:
          - {say: FIRST, reply: REPLY}
          - say: a key
            reply: SECOND
            expect:
              prompt_order: [TOP for Ada, COURIER, GUIDE, <directive-format>, "Narrator: EXAMPLE", GREETING,
                             DEEP, FIRST, REPLY, LORE, a key, AFTER, "hp: 5", PASSAGE, POST]
              prompt_lacks: [SPY, BUTLER, CLUE, culprit, TOAST, "\\nhp: 99"]
          - {say: THIRD, reply: A., expect: {prompt_order: [a key, PASSAGE, SECOND], prompt_lacks: LORE}}
        """,
    )
    roles = [message["role"] for message in reports[-1].prompt]
    assert roles == ["system", *["user", "assistant"] * 3, "user"]


async def test_echoing_the_whole_system_message_changes_nothing():
    world = """
        variables: {id: 1, text: a, amount: false, item: [], key: {start: {a: 1}}}
        audio: {tracks: {track: {type: bgm, sound: "builtin:dirge"}}}
        """
    opening, first = await playtest(world, "steps: [{say: a, reply: A.}]")
    help = first.prompt[0]["content"].split("<directive-format>")[1].split("</")[0]
    reply = "\n".join(f"      {line}" for line in help.strip().split("\n"))
    _, echoed = await playtest(world, f"steps:\n  - say: a\n    reply: |\n{reply}")
    assert len(echoed.refused) > 10 and "[" not in echoed.text
    assert (echoed.state, echoed.playing) == (opening.state, [])


async def test_triggered_entries_keep_to_their_budget_by_priority():
    await playtest(
        f"""
        settings: {{lore_budget: 60}}
        entries:
          low: {{keywords: key, text: LOW {"x" * 140}}}
          high: {{keywords: key, priority: 1, text: HIGH {"x" * 140}}}
          small: {{keywords: key, priority: 1, text: SMALL}}
          both: {{keywords: key, if: turn > 5, text: BOTH}}
        """,
        "steps: [{say: key, reply: A., expect: {prompt_order: [HIGH, SMALL], prompt_lacks: [LOW, BOTH]}}]",
    )


@pytest.mark.parametrize(
    "sentence", ["The river runs on. ", "河水不停地向东流去。", "川は静かに流れていく。"]
)
async def test_a_long_story_keeps_to_the_context_and_mostly_to_one_prefix(sentence):
    steps = "".join(f"  - {{say: go {n}, reply: {n} {sentence * 8}}}\n" for n in range(120))
    world = (
        "settings: {context: 4000, reply_length: 500}\nentries: {top: ALWAYS}\nvariables: {a: 1}"
    )
    _, *reports = await playtest(
        world, f"steps:\n{steps}  - reload: true\n  - {{say: x, reply: A.}}"
    )
    reports = [report for report in reports if report.prompt]
    prompts = list(map(text_of, reports))
    assert all(count_messages(report.prompt) <= 3500 for report in reports)
    assert all("ALWAYS" in prompt for prompt in prompts) and "go 0" not in prompts[-1]
    cuts = sum(len(commonprefix(pair)) < len(pair[0]) * 0.7 for pair in pairwise(prompts[10:]))
    assert 1 <= cuts <= 12


def test_chinese_and_japanese_count_for_more_than_a_token_a_character():
    assert count_tokens("灯塔" * 50) > 140 and count_tokens("あ" * 100) > 140
    assert 25 <= count_tokens("word " * 20) <= 30


async def test_examples_give_way_before_the_turn_does():
    await playtest(
        f"settings: {{context: 400}}\nentries: {{top: TOP, e: {{place: examples, text: {'EX ' * 500}}}}}",
        "steps: [{say: a, reply: A., expect: {prompt_has: TOP, prompt_lacks: EX}}]",
    )


async def test_a_turn_that_cannot_fit_says_so_and_keeps_the_words(store):
    story = await begin(store, "settings: {context: 1000}", "A.")
    with pytest.raises(ContextFullError, match="Shorten your message"):
        await story.play(Say("word " * 2000))
    assert len(store.load(story.id).pending) == 1


async def test_a_model_that_cannot_write_directives_is_not_asked_to(store):
    model = ScriptedModel()
    model.replies.append("A.")
    model.writes_directives = False
    story = await begin(store, "variables: {hp: 5}", model=model)
    await story.play(Say("a"))
    assert "[" not in str([message["content"] for message in model.prompt])[1:]
    assert "hp: 5" in model.prompt[-1]["content"]
