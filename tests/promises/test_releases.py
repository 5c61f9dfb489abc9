"""What any release saved opens whole, and goes on."""

import gzip
import json
import time
from importlib.metadata import version

import pytest
from promises.reading import ADDRESS, RELEASES, illustrations, lost, shown, signed_in, unpack

from support.command import run_command
from support.model_server import ModelServer
from support.novelist_server import NovelistServer
from support.walk import answer
from taleloom.spec.loading import load_world
from taleloom.studio.agents.roster import load_roster

every_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda p: p.name)


def contents(release, address=ADDRESS):
    text = gzip.decompress((release / "contents.json.gz").read_bytes()).decode()
    return json.loads(text.replace(ADDRESS, address))


def run(*words):
    done = run_command(*words)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def lost_of(recorded, people):
    return [
        fault
        for user, answers in recorded.items()
        for path, was in answers.items()
        for fault in lost(was, shown(people[user], path), path)
    ]


def values(snapshot):
    return {each["id"]: each["value"] for each in snapshot["status"]["variables"]}


def play_on(who, story, model):
    """The words that had no reply get one, from a prompt that holds the story so far."""
    before = values(shown(who, f"stories/{story}/socket"))
    model.queue("Someone is. [coins: +2]")
    with who.socket(story) as tab:
        assert answer(tab, "retry")[-1]["type"] == "done"
    after = shown(who, f"stories/{story}/socket")
    assert after["steps"][-1]["text"] == "Someone is."
    assert values(after)["coins"] == before["coins"] + 2
    prompt = json.dumps(model.requests[-1].body["messages"])
    for words in "Is anyone there?", "I bring the rope.", "Keep it cold.", "The quay is bright.":
        assert words in prompt


def write_on(people, book):
    olive, ada, at = people["Olive"], people["Ada"], f"studio/books/{book}"
    before = shown(ada, f"{at}/contents")["chapters"]
    with NovelistServer() as novelist:
        choice = {"base_url": novelist.base_url, "model": "test"}
        olive.put("settings/connections", json={"name": "Pen", "choice": choice})
        olive.put("settings/roles/narrator", json={"connection": "Pen"})
        # One chapter was waiting, and the next is written on what the old ones left.
        ada.post(f"{at}/chapters").raise_for_status()
        ada.post(f"{at}/run", json={"until": "published"}).raise_for_status()
        while shown(ada, f"{at}/run")["running"]:
            time.sleep(0.05)
    after = shown(ada, f"{at}/contents")["chapters"]
    assert len(after) == len(before) + 2
    assert list(lost(before, after[:-2])) == []


def test_this_version_has_fixtures():
    how = ".venv/bin/python tests/promises/record.py --fixtures"
    assert (RELEASES / version("taleloom")).is_dir(), f"Run `{how}`."


@every_release
def test_a_data_folder_opens_whole_and_its_story_and_book_go_on(release, tmp_path):
    unpack(release, tmp_path)
    with ModelServer(key="not-a-key") as model, signed_in(tmp_path, model) as people:
        was = contents(release, model.base_url)
        assert lost_of(was["shown"], people) == []
        play_on(people["Olive"], was["things"]["quay"], model)
        write_on(people, was["things"]["book"])


@every_release
def test_a_backup_and_a_story_file_come_back_whole(release, tmp_path):
    run("restore", release / "backup.zip", "--data-dir", tmp_path)
    with ModelServer() as model, signed_in(tmp_path, model) as people:
        was, olive = contents(release, model.base_url), people["Olive"]
        # A backup holds no keys.
        for connection in was["shown"]["Olive"]["settings"]["connections"]:
            del connection["key"]
        assert lost_of(was["shown"], people) == []

        file = (release / "story.json").read_bytes()
        story = olive.post("imports?name=story.json", content=file).json()["story"]["id"]
        old, new = was["shown"]["Olive"], shown(olive, f"stories/{story}/socket")
        opened = old[f"stories/{was['things']['quay']}/socket"]
        assert values(new) == values(opened)
        # An imported story has ids of its own.
        tree = old[f"stories/{was['things']['quay']}/tree"]
        tree = [{k: v for k, v in node.items() if k not in ("id", "parent")} for node in tree]
        assert list(lost(tree, shown(olive, f"stories/{story}/tree"))) == []
        assert len(illustrations(olive, story)) == 1
        play_on(olive, story, model)


@every_release
@pytest.mark.parametrize("name", ["world", "world.zip"])
def test_a_world_means_what_it_meant(release, name, tmp_path):
    package = load_world(release / name)
    assert (
        list(lost(contents(release)["world"], json.loads(json.dumps(package.world.dump())))) == []
    )
    assert package.media["quay.svg"]() == (release / "world/quay.svg").read_bytes()
    assert "1 passed, 0 failed" in run("test", release / name, "--data-dir", tmp_path)


@every_release
def test_a_user_s_agents_skills_and_prompts_load(release, tmp_path):
    unpack(release, tmp_path)
    roster = load_roster(tmp_path, "noir")
    assert roster.problems == [] and "sea-law" in roster.skills
    assert "dish" in roster.agents["cook"].kinds and "raining" in roster.lead("writer").prompt


def test_a_loss_is_noticed_and_an_addition_is_not():
    was = {"steps": [{"text": "Fog."}], "turn": 1}
    assert list(lost(was, {"steps": [{"text": "Fog.", "new": 1}], "turn": 1})) == []
    assert list(lost(was, {"steps": [{"text": "Fig."}]})) == [
        ".steps[0].text was 'Fog.', and is 'Fig.'",
        ".turn is gone",
    ]
    assert list(lost(was, was | {"steps": []})) != []
