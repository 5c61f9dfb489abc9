"""The assistant with a capable model, which is scripted to go wrong in every way."""

import json
import re
from pathlib import Path

import pytest

from support.assisting import BLANK, CELLAR, Script, ask, crew, put, reply, write
from support.play import begin
from support.troupe import within
from taleloom.runtime.models.model import ModelError
from taleloom.runtime.prompt.tokens import count_messages, count_tokens
from taleloom.runtime.steps import Say
from taleloom.runtime.store import Store
from taleloom.runtime.trace import trace
from taleloom.studio import assistant
from taleloom.studio.agents import load_roster
from taleloom.studio.assistant.answering import explain
from taleloom.studio.assistant.context import Context
from taleloom.studio.editing import Home

OIL = put("variables.oil", {"start": 3, "min": 0})
BURN = put("rules.burn", {"when": "every turn", "then": ["oil -= 1"]})
MILL = put("entries.mill", "The mill is shut.")


def playtest(expected, name="tests/fright.yaml"):
    step = f"{{say: Boo, reply: 'Ah! [nerve: -2]', expect: {expected}}}"
    return write(name, f"steps:\n  - {step}\n")


async def test_edits_are_checked_and_keep_the_files_comments():
    model = Script(f"Sure!\n```json\n{reply(OIL, BURN, put('variables.nerve.max', 8))}\n```")
    result = await ask(model)
    assert len(model.requests) == 1
    assert (result.answer.text, result.answer.making, result.notes) == ("Done.", "whole", "")
    assert "max: 8}  # keep this low" in result.files["world.yaml"]
    assert result.data["rules"]["burn"]["then"] == ["oil -= 1"]


async def test_a_question_gets_no_edits():
    result = await ask(Script('{"say": "It falls at a fright."}'), "What does nerve do?")
    assert (result.answer.text, list(result.edits)) == ("It falls at a fright.", [])


async def test_the_model_is_shown_only_the_problems_that_it_added():
    files = {"world.yaml": CELLAR["world.yaml"] + "  old: {when: every turn, then: [gone += 1]}\n"}
    never = put("rules.faint", {"when": "nerve drops below 0", "then": [{"end": "You faint."}]})
    model = Script(reply(BURN), reply(OIL, BURN, never), reply(OIL, BURN))
    result = await ask(model, files=files)
    first, second = (request.messages[-1]["content"] for request in model.requests[1:])
    assert "'oil'" in first and "gone" not in first
    assert "rules.faint" in second
    assert (len(result.edits), result.notes) == (2, "")


async def test_what_still_fails_is_left_out_with_all_that_leans_on_it():
    button = put("actions.fill", "Fill the lamp")
    fill = put("rules.fill", {"when": "action fill", "then": ["oil += 1"]})
    bad = put("variables.oil", {"start": "lots", "min": 0})
    test = playtest("{state: {oil: 2}}")
    model = Script(reply(bad, BURN, button, fill, MILL, test))
    result = await ask(model)
    assert len(model.requests) == 3
    assert [edit.at for edit in result.edits] == [["entries", "mill"]]
    for part in ("variables.oil", "rules.burn", "actions.fill", "rules.fill", "tests/fright.yaml"):
        assert f"`{part}` was left out" in result.notes
    assert result.examined.problems == []


async def test_a_removal_that_breaks_another_part_is_left_out():
    result = await ask(Script(reply(MILL, {"op": "remove", "at": "variables.nerve"})))
    assert "`variables.nerve` was left out. It would break `rules.panic`" in result.notes
    assert len(result.edits) == 1


@pytest.mark.parametrize(
    "bad",
    [
        "put",
        None,
        {"op": "explode", "at": ["name"]},
        {"op": "put", "at": []},
        {"op": "put", "at": ["rules", "panic", "then", 9], "value": "nerve = 1"},
        {"op": "insert", "at": ["name"], "value": 1},
        {"op": "rename", "at": ["rules", "nothing"], "to": "x"},
        {"op": "remove", "at": ["format"]},
        put("nonsense", 1),
        put("variables", "many"),
        put("rules.x", {"when": "((", "then": []}),
        write("world.yaml", "format: 1\nname: Gone\n"),
        write("../outside.yaml", "x"),
        write("tests/a.yaml", "steps: [{fly: away}]"),
    ],
)
async def test_a_malformed_edit_is_skipped_with_a_note(bad):
    result = await ask(Script(reply(bad, MILL)))
    assert [edit.at for edit in result.edits] == [["entries", "mill"]]
    assert "left out" in result.notes


@pytest.mark.parametrize(
    "bad",
    [
        "",
        "I would love to help!",
        reply(OIL)[:-9],
        "{}",
        '{"say": 3}',
        '{"edits": "some"}',
        '{"read": ["a"]}',
        '{"edits": [{"op": "put", "at": ["extras", "x"], "value": NaN}]}',
        pytest.param('{"edits": ' + "[" * 5000, id="deep"),
        pytest.param(reply(*[OIL] * 101), id="many"),
    ],
)
async def test_an_unreadable_answer_is_repaired_or_gives_way_to_small_steps(bad):
    assert len((await ask(Script(bad, reply(OIL)))).edits) == 1
    result = await ask(Script(bad), "Raise the maximum of nerve to 12")
    assert (result.answer.making, result.data["variables"]["nerve"]["max"]) == ("steps", 12)
    assert "could not be used" in result.notes


async def test_half_a_character_can_be_stored():
    result = await ask(Script(reply(put("entries.mill", "a \ud83d"), say="b \ud83d")))
    assert result.answer.model_dump_json() and result.edits[0].model_dump_json()


async def test_a_model_that_fails_while_repairing_leaves_what_was_good():
    down = ModelError("unreachable", "Down.")
    assert len((await ask(Script(reply(MILL, BURN), down))).edits) == 1
    with pytest.raises(ModelError, match="Down"):
        await ask(Script(down))


async def test_putting_a_whole_group_keeps_its_other_members():
    result = await ask(Script(reply(put("entries", {"mill": "Shut."}))))
    assert list(result.data["entries"]) == ["keeper", "mill"]


async def test_yaml_that_cannot_be_read_may_be_written_whole():
    model = Script(reply(write("world.yaml", BLANK["world.yaml"])))
    result = await ask(model, "Mend it", {"world.yaml": "format: 1\nname: [Blank\n"})
    assert "name: [Blank" in model.prompt(0)
    assert result.files == BLANK


async def test_a_failing_playtest_goes_back_and_the_world_is_mended():
    test = playtest("{state: {nerve: 5}}")
    model = Script(reply(test), reply(put("variables.nerve.max_change", 1), test))
    (ran,) = (await ask(model, "Write a playtest")).answer.playtests
    assert "### `playtest.steps[]`" in model.prompt(0)
    assert "expected 5, got 4" in model.prompt(1)
    assert (ran.file, ran.observed, ran.withdrawn) == ("tests/fright.yaml", [], [])


@pytest.mark.parametrize("name", ["tests/fright.yaml", "tests/renamed.yaml"])
async def test_an_expectation_fitted_to_the_run_is_shown_as_observed(name):
    first = playtest("{state: {nerve: 5}, fired: [panic], text: Ah!}")
    model = Script(reply(first), reply(playtest("{state: {nerve: 4}, text: Ah!}", name)))
    (ran,) = (await ask(model)).answer.playtests
    assert ran.observed == ["state.nerve: 4"]
    assert sorted(ran.withdrawn) == ['fired: ["panic"]', "state.nerve: 5"]


async def test_breaking_one_of_the_worlds_playtests_is_told():
    files = CELLAR | {"tests/a.yaml": playtest("{state: {nerve: 4}}")["text"]}
    files |= {"tests/broken.yaml": playtest("{state: {nerve: 0}}")["text"]}
    result = await ask(Script(reply(put("variables.nerve.start", 9))), files=files)
    assert len(result.edits) == len(result.answer.notes) == 1
    assert "`tests/a.yaml`: It passed before" in result.notes


async def test_a_world_with_no_folder_gains_no_file(tmp_path):
    (file := tmp_path / "cellar.yaml").write_text(CELLAR["world.yaml"])
    result = await ask(Script(reply(MILL, playtest("{}"))), home=Home.of(file))
    assert list(result.files) == ["world.yaml"]
    assert "single file" in result.notes


SCREEN = "export default function Screen() {\n  const { variables } = useStory();\n  return <Chat>{variables.nerve}</Chat>;\n}\n"


@pytest.mark.parametrize(
    ("screen", "told"),
    [
        (SCREEN.replace("export default ", ""), "no default export"),
        (SCREEN[:-3], "braces"),
        (SCREEN.replace(".nerve", ".nerves"), "Did you mean 'nerve'"),
        ('import x from "left-pad";\n' + SCREEN, "'left-pad' cannot be imported"),
        ('import { Bar } from "./Bar";\n' + SCREEN, "no such file"),
        (SCREEN + 'story.executeAction("fly");', "No action is called 'fly'"),
        (SCREEN + 'story.setVariable("nerve", 1);', "player: write"),
        (SCREEN + 'fetch("notes.txt");', "sandbox"),
    ],
)
async def test_an_interface_is_checked_and_repaired(screen, told):
    model = Script(reply(write("ui/index.tsx", screen)), reply(write("ui/index.tsx", SCREEN)))
    result = await ask(model, "Give it an interface")
    assert "useStory()" in within("format", model.prompt(0))
    assert told in model.requests[1].messages[-1]["content"]
    assert (result.files["ui/index.tsx"], result.notes) == (SCREEN, "")


def test_the_guide_to_interfaces_names_only_what_the_manual_does():
    guide = Path(assistant.__file__).with_name("interface.md").read_text("utf-8")
    manual = (Path(__file__).parents[3] / "docs/interfaces.md").read_text("utf-8")
    names = re.findall(r"`<?(\w+)", guide.partition("- These")[2])
    assert len(names) > 25
    assert [name for name in names if name not in manual] == []


def test_a_huge_world_is_told_within_the_budget():
    entries = {f"e{n}": {"text": f"Street number {n} of the town."} for n in range(10_000)}
    entries["e7777"] = {"text": "The tannery reeks."}
    data = {"name": "Town", "entries": entries, "variables": {"coins": {"start": 1}}}
    told = Context(BLANK, data, []).told("Play rain sounds in the tannery's street", [], [], 8000)
    assert 6000 < count_tokens(told) <= 8100
    assert within("world", told).partition("entries.")[2].startswith("e7777")
    assert "variables.coins" in within("world", told)
    assert "entries (10,000 in all)" in within("index", told)
    assert "## Sound" in told and "## Captures" not in told


async def test_the_model_may_ask_to_read_more_and_a_small_window_is_kept_to():
    model = Script(json.dumps({"read": ["Books", "nothing"]}), reply(OIL), context=8192)
    await ask(model)
    assert "## Books" not in model.prompt(0) and "## Books" in model.prompt(1)
    assert all(count_messages(r.messages) + 2 * r.max_tokens < 8192 for r in model.requests)


async def test_packs_and_agents_are_called_on_by_name(tmp_path):
    (tmp_path / "skills/noir").mkdir(parents=True)
    (tmp_path / "skills/noir/SKILL.md").write_text("---\ndescription: Crime\n---\nIt always rains.")
    (tmp_path / "agents").mkdir()
    (tmp_path / "agents/terse.md").write_text("---\nrole: assistant\ntemperature: 1\n---\nBe curt.")
    model = Script(reply(OIL))
    await ask(model, data_dir=tmp_path)
    result = await ask(model, "@noir @terse @historian @nior Add oil", data_dir=tmp_path)
    for text in ("It always rains.", "Be curt.", load_roster().agents["historian"].prompt):
        assert text in model.prompt(1) and text not in model.prompt(0)
    assert model.requests[1].temperature == 1
    assert result.notes == "No skill pack or agent is called 'nior'. Did you mean 'noir'?"


async def test_a_trace_is_explained_by_the_model_or_else_by_code(tmp_path):
    store = Store(tmp_path / "a.db")
    world = CELLAR["world.yaml"].split("\n", 2)[2]
    story = await begin(store, world, "A shriek. [nerve: -9] [luck: +1]")
    await story.play(Say("I listen."))
    traced, question = trace(store, story.id, story.line.head.id), "Why no keeper?"
    await story.close()
    store.close()

    model = Script("Nobody named him.")
    told = await explain(traced, question, crew(model), load_roster())
    assert (told.text, told.making) == ("Nobody named him.", "whole")
    facts = ["`keeper` was not sent", "`[luck: +1]` was refused", "`panic` (when `nerve <= 0`) ran"]
    assert all(fact in model.prompt(0) for fact in facts)
    for weak in (Script("x", small=True), Script(""), Script(ModelError("no-model", "None."))):
        told = await explain(traced, question, crew(weak), load_roster())
        assert told.making == "code"
        assert all(fact in told.text for fact in facts)
