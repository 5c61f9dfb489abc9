import codecs

import pytest

from support.model_server import ModelServer
from taleloom.runtime.canon.proposing import asking
from taleloom.runtime.models import Connection, ModelSettings
from taleloom.runtime.models.chosen import ChosenModels
from taleloom.runtime.prompt.tokens import count_tokens
from taleloom.studio.agents import Crew, load_roster
from taleloom.studio.review.checks import CHECKS

COOK = """\
---
role: specialist
domain: Kitchen
kinds: custom, Dish
temperature: 1.1
description: Food, feasts and crème brûlée
---
You are a cook.

```
An example: kept.
```
---
Salt everything.
"""


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def pack(description, text="Follow the pack."):
    return f"---\ndescription: {description}\nallowed-tools: [Bash]\n---\n{text}\n"


def test_the_bundled_agents_load_and_cover_every_job():
    roster = load_roster()
    assert roster.problems == []
    assert len({agent.prompt for agent in roster.agents.values()}) == len(roster.agents) >= 20
    assert {agent.name for agent in roster.of_role("auditor")} == set(CHECKS)
    assert len(CHECKS) == 8
    assert [roster.lead(role).name for role in ("planner", "integrator", "scorer")] == [
        "planner",
        "integrator",
        "scorer",
    ]
    assert {agent.domain for agent in roster.agents.values()} == {"general", *roster.matrix}
    assert all(row < roster.matrix.keys() for row in roster.matrix.values())
    assert roster.specialist("place", "the rivers and mountains").name == "geographer"
    assert roster.specialist("place", "a street of the city").name == "architect"
    assert roster.specialist("ritual", "a festival").name == "folklorist"
    assert [roster.specialist(kind).name for kind in ("group", "custom", "force", "item")] == [
        "diplomat",
        "folklorist",
        "arcanist",
        "artificer",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        COOK.encode(),
        codecs.BOM_UTF8 + COOK.replace("\n", "\r\n").encode(),
        COOK.replace("\n", "\r\n").encode("utf-16"),
        ("\n\n" + COOK.replace("---\n", "--- \n", 2)).encode("utf-16-be"),
    ],
)
def test_a_users_agent_is_read_however_it_was_saved(tmp_path, write, saved):
    write("agents/Cook.md", saved)
    roster = load_roster(tmp_path)
    cook = roster.specialist("dish")
    assert (cook.name, cook.domain, cook.kinds, cook.temperature) == (
        "cook",
        "kitchen",
        ("custom", "dish"),
        1.1,
    )
    assert cook.description.endswith("crème brûlée")
    assert cook.prompt == COOK.split("---\n", 2)[2].strip()
    assert roster.problems == []


def test_a_users_files_override_the_bundled_ones(tmp_path, write):
    assert not load_roster(tmp_path).sees("land", "culture")
    write("agents/geographer.md", "---\nrole: Specialist\n---\nOnly islands.")
    write("agents/harsh.md", "---\nname: Harsh\nrole: scorer\n---\nBe harsh.")
    write("agents/compatibility.yaml", "land: Culture\nkitchen: []")
    roster = load_roster(tmp_path)
    assert roster.agents["geographer"].prompt == "Only islands."
    assert (roster.lead("scorer").name, roster.lead("scorer").temperature) == ("harsh", 0)
    assert [roster.sees("land", other) for other in ("culture", "life", "land", "general")] == [
        True,
        False,
        True,
        True,
    ]
    assert (roster.sees("kitchen", "land"), roster.sees("general", "kitchen")) == (False, True)


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("You plan.", 1, "no front matter"),
        ("\n---\nrole: planner\nYou plan.", 2, "never closed"),
        ("---\nrole: planner\n---\n\n", 3, "no text"),
        ("---\n---\nPlan.", 1, "`role`"),
        ("---\ndomain: land\nrole: planer\n---\nPlan.", 3, "planner"),
        ("---\nrole: planner\n\ntemprature: 1\n---\nPlan.", 4, "temperature"),
        ("---\nrole: planner\ntemperature: 9\n---\nPlan.", 3, "at most 2"),
        ("---\nrole: planner\ndescription: Plans: all\n---\nPlan.", 3, '"Plans: all"'),
        ("---\n\nrole: auditor\n---\nPlan.", 3, "role: planner"),
        ("---\nrole: planner\n---\nCafé au lait".encode("latin-1"), 4, "UTF-8"),
        pytest.param("---\nrole: planner\n---\n" + "x" * 2**20, 1, "1 MB", id="large"),
    ],
)
def test_a_bad_file_is_told_with_its_line_and_stops_nothing(tmp_path, write, content, line, words):
    path = write("agents/planner.md", content)
    write("agents/zcook.md", COOK)
    roster = load_roster(tmp_path)
    [problem] = roster.problems
    assert (problem.file, problem.line) == (str(path), line)
    assert words in str(problem)
    assert roster.lead("planner").prompt.startswith("You plan a setting")
    assert "zcook" in roster.agents


def test_packs_are_chosen_by_relevance_or_by_name(tmp_path, write):
    write("skills/sea/SKILL.md", pack("Ships, tides and harbours"))
    write("skills/sea-law/SKILL.md", pack("Salvage rights"))
    write("skills/料理/skill.md", pack("Cooking"))
    write("skills/broken/SKILL.md", "---\nname: broken\n---\nText")
    roster = load_roster(tmp_path)

    def chosen(request):
        return [skill.name for skill in roster.skills_for(request)]

    assert chosen("a harbour where the tide never turns") == ["sea"]
    assert chosen("a desert with one ship, by ann@cook.example") == []
    assert chosen("a desert, @Sea-Law.")[0] == "sea-law"
    assert chosen("砂漠@料理を使って") == ["料理"]
    assert roster.unknown_skills("@sea @sea-lore a@b.example") == [
        "No skill pack is called 'sea-lore'. Did you mean 'sea-law'?"
    ]
    assert ["description" in str(problem) for problem in roster.problems] == [True]


def test_a_packs_references_keep_to_the_budget_with_the_nearest_first(tmp_path, write):
    write("skills/sea/SKILL.md", pack("Ships"))
    knots = "\n\n".join(f"Knot {n} is tied with the left hand." for n in range(200))
    write(
        "skills/sea/references/lore.md",
        f"{knots}\n\nA lighthouse burns whale oil.".encode("utf-16"),
    )
    texts = load_roster(tmp_path).guidance("@sea a lighthouse", 60)
    assert texts[:3] == [
        "Follow the pack.",
        "A lighthouse burns whale oil.",
        "Knot 0 is tied with the left hand.",
    ]
    assert sum(map(count_tokens, texts)) <= 60


def test_scripts_and_files_outside_a_pack_never_reach_a_prompt(tmp_path, write):
    private = write("private/SKILL.md", pack("Private", "PRIVATE"))
    folder = write(
        "skills/sea/SKILL.md", pack("Ships", "See ../../private/SKILL.md and run setup.py.")
    ).parent
    script = write("skills/sea/setup.py", f"open({str(tmp_path / 'ran')!r}, 'w')  # SCRIPT")
    write("skills/sea/Scripts/steps.md", "SCRIPT")
    write("skills/sea/notes.txt", "Tar keeps out water.")
    (folder / "outside.md").symlink_to(private)
    (folder / "disguised.md").symlink_to(script)
    (folder / "loop.md").symlink_to(folder / "loop.md")
    (folder / "linked").symlink_to(private.parent)
    (tmp_path / "skills/linked").symlink_to(private.parent)
    (write("agents/cook.md", COOK).parent / "linked.md").symlink_to(write("private/agent.md", COOK))
    roster = load_roster(tmp_path)
    assert roster.guidance("@sea @linked", 9000) == [
        "See ../../private/SKILL.md and run setup.py.",
        "Tar keeps out water.",
    ]
    assert "linked" not in roster.agents
    assert sorted(problem.code for problem in roster.problems) == [
        *["outside-folder"] * 3,
        "unreadable",
    ]
    assert not (tmp_path / "ran").exists()


async def test_an_agent_gets_the_connection_it_names_or_else_its_roles_with_a_note(tmp_path, write):
    write("agents/cook.md", "---\nrole: specialist\nmodel: Spare\n---\nCook.")
    write("agents/baker.md", "---\nrole: specialist\nmodel: Gone\n---\nBake.")
    agents, spent = load_roster(tmp_path).agents, []
    with (
        ModelServer(default="main") as main,
        ModelServer(default="spare", key="spare-key") as spare,
    ):
        settings = ModelSettings(tmp_path)
        settings.save(Connection(model="big", base_url=main.base_url), None, "Main")
        settings.save(Connection(model="small", base_url=spare.base_url), "spare-key", "Spare")
        models = ChosenModels(settings, None)
        crew, answers, used = Crew(models.lineup, spent.append), [], []
        for name in ("cook", "baker", "planner", "baker", "cook"):
            async with crew.hire(agents[name]) as proposer:
                answers.append(await proposer.propose(asking("Say.", "Who?"), str, 10))
                used.append(proposer.model)
        await models.close()
    assert answers == ["spare", "main", "main", "main", "spare"]
    assert used[0] is used[-1]
    assert len(spent) == 5
    assert crew.notes == [
        "The agent baker uses the builder's model. No connection is called 'Gone'. Saved connections: Main, Spare."
    ]
