"""`import taleloom`, as `docs/python.md` describes it."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

import taleloom
from support.model_server import ModelServer

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
BLOCKS = dict(re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


@pytest.fixture
def ferry(tmp_path):
    (tmp_path / "ferry.yaml").write_text(BLOCKS["yaml"] + "settings: {reply_length: 16}\n")
    return taleloom.load_world(tmp_path / "ferry.yaml")


def saying(*replies):
    async def narrator(messages):
        narrator.heard.append(messages)
        if isinstance(reply := replies[len(narrator.heard) - 1], Exception):
            raise reply
        return reply

    narrator.heard = []
    return narrator


def test_the_example_prints_what_the_page_says(tmp_path):
    (tmp_path / "ferry.yaml").write_text(BLOCKS["yaml"])
    command = sys.executable, "-c", BLOCKS["python"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (BLOCKS["text"], "")


def test_importing_loads_nothing_else():
    code = "import sys; had = {*sys.modules}; import taleloom; print(*{*sys.modules} - had)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", code], text=True)
    assert loaded.split() == ["taleloom"]


def test_every_name_is_on_the_page():
    members = [name for kind in (taleloom.Story, taleloom.World) for name in vars(kind)]
    for name in (*taleloom.__all__, *members):
        assert name.startswith("_") or re.search(rf"`(await )?{name}\b", PAGE), name
    assert not hasattr(taleloom, "Store")


def test_checking_lists_the_problems_that_loading_raises(tmp_path):
    (file := tmp_path / "bad.yaml").write_text("format: 1\nname: Bad\ngretings: Hello")
    with pytest.raises(taleloom.LoadError) as raised:
        taleloom.load_world(file)
    [problem] = taleloom.check_world(str(file))
    assert (problem,) == raised.value.problems
    assert (problem.severity, problem.line) == ("error", 3) and "greetings" in problem.hint
    assert taleloom.check_world("sanatorium") == []
    assert taleloom.check_world(tmp_path / "none")[0].code == "no-such-world"


async def test_moves_change_the_state_and_a_copy_does_not(ferry):
    async with taleloom.begin_story(ferry, saying("One. [coins: -1]", "Two. [coins: -9]")) as story:
        await story.say("I pay.")
        assert (await story.regenerate(), story.variables) == ("Two.", {"coins": 0})
        await story.undo()
        story.variables["coins"] = 9
        assert story.variables == {"coins": 3} and "ferryman" in story.text
        with pytest.raises(taleloom.RefusedError, match="swim"):
            await story.act("swim")
    with pytest.raises(taleloom.StoreError, match="closed"):
        await story.say("Wait!")


@pytest.mark.parametrize(("failure", "told"), [(OSError("no line"), "no line"), (7, "not text")])
async def test_words_that_got_no_reply_can_be_said_again(ferry, failure, told):
    async with taleloom.begin_story(ferry, narrator := saying(failure, "Aye.")) as story:
        with pytest.raises(taleloom.ModelError, match=told):
            await story.say("Ahoy")
        assert await story.say("Ahoy") == "Aye."
    assert str(narrator.heard[-1]).count("Ahoy") == 1


async def test_cancelled_words_are_not_kept(ferry):
    asked = asyncio.Event()

    async def narrator(messages):
        if not asked.is_set():
            asked.set()
            await asyncio.Event().wait()
        return f"Heard {str(messages).count('Ahoy')}."

    async with taleloom.begin_story(ferry, narrator) as story:
        first = asyncio.create_task(story.say("Ahoy"))
        await asked.wait()
        first.cancel()
        with pytest.raises(asyncio.CancelledError):
            await first
        assert await story.say("Ahoy") == "Heard 1."


async def test_words_said_at_once_each_get_their_own_outcome(ferry):
    async with taleloom.begin_story(ferry, narrator := saying(OSError(), "Aye.")) as story:
        both = story.say("Ahoy"), story.say("Hello")
        failed, reply = await asyncio.gather(*both, return_exceptions=True)
    assert isinstance(failed, taleloom.ModelError) and reply == "Aye."
    assert "Ahoy" not in str(narrator.heard[-1])


async def test_a_model_file_may_be_a_path(ferry, tmp_path):
    with pytest.raises(taleloom.ModelError, match=r"gone\.gguf cannot be read"):
        async with taleloom.begin_story(ferry, tmp_path / "gone.gguf"):
            pass


async def test_a_seed_fixes_the_dice(tmp_path):
    (file := tmp_path / "dice.yaml").write_text(
        "format: 1\nname: Dice\nvariables: {die: 0}\n"
        """rules: {cast: {when: story starts, then: 'die = roll("9d1000")'}}"""
    )
    rolled = []
    for seed in "aab":
        async with taleloom.begin_story(taleloom.load_world(file), saying(), seed=seed) as story:
            rolled.append(story.variables["die"])
    assert rolled[0] == rolled[1] != rolled[2]


async def test_a_wrong_database_is_named_and_leaves_no_file(ferry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(taleloom.StoreError, match="no database at"):
        async with taleloom.open_story("none", saying(), database="typo/db"):
            pass
    with pytest.raises(taleloom.StoreError, match="Name a file"):
        async with taleloom.begin_story(ferry, saying(), database=":memory:"):
            pass
    assert [file.name for file in tmp_path.iterdir()] == ["ferry.yaml"]


async def test_a_missing_story_is_an_error(ferry, tmp_path):
    async with taleloom.begin_story(ferry, saying(), database=tmp_path / "db"):
        pass
    with pytest.raises(taleloom.StoreError, match="no such story"):
        async with taleloom.open_story("none", saying(), database=tmp_path / "db"):
            pass


async def test_a_server_narrates_with_its_key(ferry):
    with ModelServer("Aye.", key="sesame") as server:
        async with taleloom.begin_story(ferry, "test", base_url=server.base_url, key="sesame") as s:
            assert await s.say("Ahoy") == "Aye."


async def test_the_tiny_model_narrates(ferry):
    async with taleloom.begin_story(ferry, "embedded:tiny") as story:
        greeting = story.text
        assert await story.say("I pay the ferryman.") not in ("", greeting)
