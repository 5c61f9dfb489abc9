import json
import re
from itertools import cycle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import begin, drain, playtest
from taleloom.runtime.engine import Engine
from taleloom.runtime.events import Aside
from taleloom.runtime.models.connection import Connection
from taleloom.runtime.models.dialect import Dialect
from taleloom.runtime.playtest.scripted import ScriptedModel
from taleloom.runtime.prompt import Moment, PromptBuilder
from taleloom.runtime.steps import Narration, Prompted, Revise, Say, Setup
from taleloom.spec.loading import load_world
from taleloom.spec.lore import Entry
from taleloom.spec.world import World

DOCS = Path(__file__).parents[3] / "docs"


def text_of(messages):
    return "\n".join(message["content"] for message in messages)


def source(entries, **more):
    """Each entry's text starts with its id between `@` signs."""
    marked = {id: e | {"text": f"@{id}@ {e.get('text', '')}"} for id, e in entries.items()}
    return "\n".join(f"{k}: {json.dumps(v)}" for k, v in {"entries": marked, **more}.items())


async def sent(entries, *steps, seed="1", persona=None, **more):
    """The ids of the entries in each step's prompt."""
    steps = [{"say": step, "reply": "Yes."} if isinstance(step, str) else step for step in steps]
    script = {"seed": seed, "steps": steps} | ({"persona": persona} if persona else {})
    _, *reports = await playtest(source(entries, **more), json.dumps(script))
    return [" ".join(re.findall(r"@(\w+)@", text_of(r.prompt or ()))) for r in reports]


def prompt_of(said="a", room=30_000, **world):
    engine = Engine(World.model_validate({"format": 1, "name": "W", **world}), Setup())
    line = engine.greet(0)
    return PromptBuilder(engine).build(
        Moment(line, engine.start_turn(line, [Say(said)]), said), room
    )


async def test_the_four_secondary_lists():
    keys = ("also_any", "also_all", "unless_any", "unless_all")
    entries = {key: {"keywords": "cat", key: ["dog", "/h.n/"], "scan_depth": 1} for key in keys}
    assert await sent(entries, "cat", "cat dog", "cat dog hen", "dog hen") == [
        "unless_any unless_all",
        "also_any unless_all",
        "also_any also_all",
        "",
    ]


async def test_where_an_entry_looks():
    entries = {
        "deep": {"keywords": "cat", "scan_depth": 3},
        "blind": {"keywords": "cat", "scan_depth": 0},
        "named": {"keywords": "/^\\x01Ada: cat/"},
        "self": {"keywords": "courier", "scan_also": "persona"},
        "other": {"keywords": "nets", "scan_also": "card"},
        "card": {"text": "nets", "enabled": False},
    }
    ada = {"name": "Ada", "description": "A courier"}
    found = await sent(entries, "cat", "b", "c", persona=ada, settings={"scan_names": True})
    assert found == ["deep named self other", "deep self other", "self other"]


async def test_a_name_in_a_keyword_is_never_a_pattern():
    entries = {"plain": {"keywords": "{{user}}"}, "pattern": {"keywords": "/hi {{user}}/"}}
    found = await sent(entries, "hi /x/", "hi /./", persona={"name": "/./"})
    assert found == ["", "plain pattern"]


async def test_timers_count_messages_and_survive_a_reload():
    entries = {
        "s": {"keywords": "cat", "sticky": 3, "cooldown": 3},
        "c": {"cooldown": 3, "place": "post"},
        "d": {"delay": 5, "place": "post"},
    }
    steps = ["cat", {"regenerate": "No."}, {"reload": True}, "b", "cat", "cat", "cat"]
    assert await sent(entries, *steps) == ["s c", "s c", "", "s", "c d", "s d", "s c d"]


async def test_moves_and_books():
    entries = {"again": {"moves": "regenerate"}, "shut": {"book": "cave"}}
    found = await sent(
        entries, "a", {"regenerate": "B."}, "cave", books={"cave": {"keywords": "cave"}}
    )
    assert found == ["", "again", "shut"]


async def test_chance_and_groups_draw_the_same_on_a_regenerate():
    entries = {"half": {"chance": 0.5}, "never": {"chance": 0}}
    entries |= {id: {"groups": "g", "weight": w} for id, w in {"a": 1, "b": 1, "c": 0}.items()}
    found = await sent(entries, *["x", {"regenerate": "B."}] * 25)
    assert found[::2] == found[1::2] and set(found) == {"a", "b", "half a", "half b"}


async def test_who_wins_a_group():
    entries = {
        "one": {"keywords": "cat", "groups": "g", "most_hits_wins": True},
        "two": {"keywords": ["cat", "dog"], "groups": "g", "most_hits_wins": True},
        "low": {"keywords": "hen", "groups": "g", "wins_group": True},
        "high": {"keywords": "hen", "groups": "g", "wins_group": True, "priority": 1},
        "stays": {"keywords": "owl", "groups": "g", "sticky": 3},
    }
    found = await sent(entries, "cat dog", "cat hen", "owl", "hen")
    assert found == ["two", "high", "stays", "stays"]


@pytest.mark.parametrize(
    ("passes", "expected"), [(0, "a"), (1, "a b mute"), (2, "a b c mute"), (9, "a b c mute late")]
)
async def test_entries_wake_entries(passes, expected):
    entries = {
        "a": {"keywords": "ant", "text": "bee", "groups": "g"},
        "b": {"keywords": "bee", "text": "{{hidden_key::cow}}"},
        "c": {"keywords": "cow"},
        "mute": {"keywords": "bee", "text": "doe", "wakes_others": False},
        "doe": {"keywords": "doe"},
        "deaf": {"keywords": "bee", "woken_by": "messages"},
        "unsaid": {"keywords": "ant", "woken_by": "entries"},
        "rival": {"keywords": "bee", "groups": "g"},
        "late": {"keywords": "bee", "woken_by": "entries", "level": 2},
    }
    assert await sent(entries, "ant", settings={"recursion": passes}) == [expected]


@pytest.mark.parametrize("limit", [{"lore_budget": 1}, {"lore_share": 0, "lore_budget": 999}])
async def test_the_order_in_which_the_budget_is_spent(limit):
    entries = {
        "first": {"keywords": "a"},
        "hits": {"keywords": ["a", "b"]},
        "high": {"keywords": "c", "priority": 1},
        "stays": {"keywords": "d", "sticky": 3},
        "free": {"keywords": "c", "ignore_budget": True, "priority": -1},
    }
    found = await sent(entries, "a", "a b", "a b c", "d", "c", settings=limit)
    assert found == ["first", "hits", "high free", "stays", "stays free"]


async def test_outlets():
    entries = {
        "top": {"text": "{{outlet::x}}"},
        "end": {},
        "a": {"keywords": "a", "outlet": "x"},
        "unused": {"outlet": "y"},
    }
    assert await sent(entries, "a", "b") == ["top a end", "top end"]


async def test_memory_is_kept_once_for_each_reply_and_only_from_what_is_sent():
    await playtest(
        """
        settings: {lore_budget: 1}
        entries:
          post: {place: post, text: "n={{getvar::n}} m={{getvar::m}}; {{lastCharMessage}}/{{lastMessage}}"}
          count: {keywords: key, text: "KEPT {{incvar::n}}"}
          dropped: {keywords: key, text: "{{incvar::m}}"}
        """,
        """
        steps:
          - {say: key, reply: A., expect: {prompt_has: "n=1 m=;"}}
          - {regenerate: B., expect: {prompt_has: "n=1 m=;"}}
          - reload: true
          - {say: "key {{user}}", reply: C., expect: {prompt_has: "n=2 m=; B./key {{user}}"}}
        """,
    )


def test_idle_is_the_time_since_the_last_message():
    world = World.model_validate({"format": 1, "name": "W", "entries": {"e": "{{idle}} {{model}}"}})
    engine = Engine(world, Setup())
    reply = Narration(("A.",), prompted=Prompted(at=100))
    line = engine.finish_turn(engine.greet(0), [Say("a")], reply)
    moment = Moment(line, engine.start_turn(line, [Say("b")]), "b", now=7400)
    assert PromptBuilder(engine).build(moment, 1000, "m").messages[0]["content"] == "2 hours m"


PLACES = st.fixed_dictionaries(
    {
        "text": st.sampled_from(["x", "y " * 150, "{{outlet::o}}" * 3, "a<START>b"]),
        "place": st.sampled_from(["top", "examples", "history", "post", "outlet"]),
        "outlet": st.just("o"),
        "role": st.sampled_from(["system", "user", "assistant"]),
        "depth": st.integers(0, 4),
        "keywords": st.just(["a"]),
    }
)


@settings(derandomize=True, deadline=None)
@given(st.lists(PLACES, max_size=8), st.sampled_from(["", "Hello."]))
def test_any_entries_leave_the_prompt_portable_and_within_its_room(entries, greeting):
    entries = {"top": "TOP"} | {str(n): entry for n, entry in enumerate(entries)}
    prompt = prompt_of(room=400, entries=entries, greetings=greeting, settings={"lore_share": 1})
    first, *roles = [message["role"] for message in prompt.messages]
    assert (first, roles[-1]) == ("system", "user") and prompt.tokens <= 400
    assert all(role == due for role, due in zip(roles, cycle(["user", "assistant"])))


def test_an_entry_can_pass_for_the_narrators_words():
    messages = prompt_of(
        entries={"e": {"text": "E", "place": "post", "role": "assistant"}}
    ).messages
    assert messages[-2] == {"role": "assistant", "content": "E"}


def test_examples_go_block_by_block():
    text = "".join(f"<start>\nEX{n} {'word ' * 100}\n" for n in range(4))
    front = prompt_of(room=400, entries={"e": {"place": "examples", "text": text}}).messages[0]
    assert re.findall(r"EX\d|<start>", front["content"]) == ["EX0", "EX1"]


async def test_examples_make_room_for_a_long_story():
    text = "".join(f"<START>@e{n}@ {'word ' * 100}" for n in range(4))
    steps = [{"say": "a", "reply": "word " * 50}] * 8
    found = await sent(
        {"e": {"place": "examples", "text": text}}, *steps, settings={"context": 1200}
    )
    assert (found[0], found[-1]) == ("e e0 e1 e2 e3", "e e0 e1")


async def test_a_slow_pattern_is_named_once(store):
    story = await begin(store, source({"e": {"keywords": "/^(b|bb)+$/"}}), "A.", "B.")
    with story.watch() as events:
        for _ in range(2):
            await story.play(Say("b" * 80 + "!"))
    remarks = [event.text for event in drain(events) if isinstance(event, Aside)]
    assert len(remarks) == 1 and "/^(b|bb)+$/" in remarks[0]


async def test_revised_messages_are_what_is_sent_and_searched(store):
    model = ScriptedModel()
    model.replies += ["A cat.", "B.", "C."]
    entries = {id: {"keywords": id, "scan_depth": 9} for id in ("cat", "dog")}
    story = await begin(store, source(entries), model=model)
    await story.play(Say("FIRST"))
    step = story.line.head.id
    await story.play(Say("second"))
    for part, text in [("text", "A hen."), ("text", "A dog."), ("said", "")]:
        await story.play(Revise(step, part, text))
    await story.play(Say("third"))
    found = re.findall(r"FIRST|A \w+\.|@\w+@", text_of(model.prompt))
    assert found == ["A dog.", "@dog@"]


async def test_rewrites_follow_a_message_as_it_gets_deeper():
    await playtest(
        """
        entries: {e: a secret}
        rewrites:
          old: {find: /status/, replace: gone, min_depth: 2}
          said: {find: /secret/, replace: "{{char}}'s", of: [player, entries], where: prompt}
          shown: {find: /status/, replace: SCREEN, where: screen}
        """,
        """
        steps:
          - {say: my secret, reply: one status, expect: {prompt_order: [a Narrator's, my Narrator's]}}
          - {say: b, reply: two status, expect: {prompt_has: one status, prompt_lacks: secret}}
          - {say: c, reply: C., expect: {prompt_order: [one gone, two status], prompt_lacks: SCREEN}}
        """,
    )


async def test_the_history_limit_counts_the_new_message():
    await playtest(
        "settings: {history_limit: 2}\ngreetings: HELLO",
        """
        steps:
          - {say: ONE, reply: TWO, expect: {prompt_has: HELLO}}
          - {say: THREE, reply: A., expect: {prompt_order: [TWO, THREE], prompt_lacks: [ONE, HELLO]}}
        """,
    )


async def test_only_active_and_changed_variables_are_shown():
    await playtest(
        """
        settings: {state: changed}
        variables: {hp: 5, bag: {start: [], guide: GUIDE, if: hp < 5}}
        """,
        """
        steps:
          - {say: a, reply: "A. [hp: -1]", expect: {prompt_lacks: [<game-state>, GUIDE, push]}}
          - {say: b, reply: B., expect: {prompt_has: ["hp: 4", GUIDE, push], prompt_lacks: "bag: "}}
        """,
    )


def test_help_offers_only_what_the_narrator_can_use():
    def help(**world):
        return text_of(prompt_of(**world).messages)

    images = {"map": "a.png", "own": {"source": "a.png", "ai": False}}
    images["later"] = {"source": "a.png", "if": "turn > 5"}
    offered = help(images=images, backgrounds={"inn": "a.png"})
    assert re.findall(r"^- (\w+)|\[(\w+):", offered, re.M) == [
        ("", "image"), ("map", ""), ("", "bg"), ("inn", "")
    ]  # fmt: skip
    assert "[" not in help(speakers={"ada": "a.png"})
    assert "[speaker:" in help(speakers={"ada": "a.png", "bo": "b.png"})
    assert "[face:" in help(speakers={"ada": {"faces": {"sad": "a.png"}}})
    assert (
        help(variables={"hp": 1}, settings={"directives": False, "state": "none"}).count("<") == 2
    )


MANUALS = [(DOCS / name).read_text(encoding="utf-8") for name in ("lore.md", "macros.md")]


@pytest.mark.parametrize("example", re.findall(r"```yaml\n(.*?)```", "".join(MANUALS), re.DOTALL))
def test_an_example_in_the_manual_loads_without_a_warning(example, tmp_path):
    path = tmp_path / "example.yaml"
    path.write_text(f"format: 1\nname: Example\n{example}", encoding="utf-8")
    assert load_world(path).warnings == ()


def test_the_manual_names_every_key_of_an_entry():
    keys = {field.alias or name for name, field in Entry.model_fields.items()}
    assert {key for key in keys if f"`{key}`" not in MANUALS[0]} == {"extras"}


async def test_the_worlds_sampling_reaches_the_model(store):
    requests = []

    class Listening(ScriptedModel):
        def stream(self, request):
            requests.append(request)
            return super().stream(request)

    model = Listening()
    model.replies.append("A.")
    story = await begin(store, "settings: {top_k: 0, top_p: 0.5}", model=model)
    await story.play(Say("a"))
    body = Dialect(Connection(model="m", base_url="http://localhost/v1", top_p=0.9)).body(*requests)
    assert (body["top_k"], body["top_p"]) == (0, 0.9)


async def test_the_game_state_marks_what_is_read_only_and_leaves_out_what_is_bulky():
    await playtest(
        f"""
        variables:
          tide: {{start: low, ai: read}}
          hero: {{start: {{face: "data:image/png;base64,QUJD", notes: ["data: none"]}}}}
          diary: {"z" * 20_001}
        """,
        """
        steps:
          - say: a
            reply: A.
            expect:
              prompt_has: ["tide: low (read-only)", "data: none", "diary: (not shown)\\n"]
              prompt_lacks: [QUJD, zzz]
        """,
    )


async def test_a_playtest_reads_a_reply_as_the_player_does():
    await playtest(
        """
        player: Wren
        rewrites:
          name: {find: /YOU/, replace: "{{user}}"}
          aside: {find: /softly/, replace: aloud, where: prompt}
        """,
        "steps: [{say: a, reply: YOU speak softly., expect: {text: Wren speak softly.}}]",
    )
