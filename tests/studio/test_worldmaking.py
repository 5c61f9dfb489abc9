import json
import random

import pytest

from support.troupe import Troupe
from taleloom.runtime.canon.proposing import Proposer, proposer
from taleloom.runtime.playtest import play, read_script
from taleloom.spec.loading import load_world
from taleloom.spec.saving import holding, write_folder
from taleloom.studio.concepts import Concept, Edge
from taleloom.studio.worldmaking import Setting, make_world
from taleloom.studio.worldmaking.asking import _read_short_scene


def concept(name, kind, definition, **edges):
    edges = tuple(Edge(relation=relation, to=to) for relation, to in edges.items())
    return Concept(name=name, kind=kind, definition=definition, edges=edges)


CITY = Setting(
    "The Drowned Bells",
    "a drowned city ruled by bell-ringers",
    "hushed",
    concepts=[
        concept("The Belfry", "place", "The last dry tower."),
        concept("Eel Market", "place", "Stalls on rafts.", similar_to="the belfry"),
        concept("The Undercroft", "place", "Flooded vaults."),
        concept("Mara Voss", "person", "The eldest ringer.", located_in="The Belfry"),
        concept("Drowned Abbot", "person", "He keeps the hours."),
        concept("Old Tongue", "item", "A cracked bell.", owned_by="Mara Voss"),
    ],
)
GOAL = {"name": "Peals", "aim": "Ring it.", "guide": "For each peal.", "ending": "It rings."}
AIR = {"name": "Air", "icon": "🫧", "guide": "Falls below.", "near_end": "Gasp.", "ending": "Dark."}
SCENE = "The water is at your knees, and somewhere overhead a bell begins to toll."


async def made_by(answer, setting, small=False):
    async with proposer(Troupe(builder=answer)("builder"), lambda _: None) as model:
        model.model.writes_directives = not small
        return await make_world(model, setting)


def answering(stakes, scene=SCENE):
    return lambda prompt: json.dumps(stakes if "mood" in prompt else {"scene": scene})


async def proven(made, folder):
    """The world, once it has no problem at all and its playtests pass."""
    write_folder({name: holding(text) for name, text in made.files.items()}, folder)
    package = load_world(folder)
    assert list(package.warnings) == []
    for name in ("tests/winning.yaml", "tests/losing.yaml"):
        played = [
            each async for each in play(package, read_script(made.files[name].encode(), name))
        ]
        assert [miss for each in played for miss in each.misses] == []
        assert played[0].report.fired == [] and played[0].report.refused == []
        assert played[-1].report.ending
    return package.world


async def test_code_alone_makes_a_world_with_a_map_people_and_stakes(tmp_path):
    made = await make_world(None, CITY)
    world = await proven(made, tmp_path / "city")
    assert made.notes == ()
    assert list(world.variables) == ["location", "trust", "progress", "suspicion", "health"]
    roads, people = world.panels[0].roads, world.panels[1].people
    assert roads["The Belfry"] == ["Eel Market", "The Undercroft"]
    assert people["mara_voss"].name == "Mara Voss"
    assert world.entries["mara_voss"].keywords == ("Mara Voss", "Mara", "Voss")
    assert world.entries["drowned_abbot"].keywords == ("Drowned Abbot", "Abbot")
    assert "Mara Voss is in The Belfry." in world.entries["belfry"].text
    assert (world.facts["mara_voss"].place, world.facts["old_tongue"].held_by) == (
        "The Belfry",
        "Mara Voss",
    )
    assert "You have come to The Belfry." in world.greetings[0].text


async def test_a_model_writes_the_stakes_and_the_greeting(tmp_path):
    made = await made_by(answering({"goal": GOAL, "gauges": [AIR], "mood": "night"}), CITY)
    world = await proven(made, tmp_path / "city")
    assert (made.notes, world.greetings[0].text.strip()) == ((), SCENE)
    assert (world.variables["air"].icon, world.variables["progress"].name) == ("🫧", "Peals")
    assert world.theme.accent == "#5a4f9e"


async def test_unfit_answers_give_way_to_stock_parts_with_a_note():
    twice = {"goal": GOAL, "gauges": [AIR, AIR | {"name": "air"}], "mood": "sea"}
    made = await made_by(answering(twice, "Hm."), CITY)
    assert made.files == (await make_world(None, CITY)).files
    assert ["in use already" in made.notes[0], "too short" in made.notes[1]] == [True, True]


TRAPS = (
    *(
        "{{user}}",
        "{{",
        "}}",
        "{{if x}}",
        "[progress: +1]",
        "【health：-5】",
        "<think>",
        "/(a+)+$/",
    ),
    *("/", "*", "＊", "no", "007", "12:30", "a: b", "#3", "- x", '"', "'", "\\", "\n", "\r", "\t"),
    *("\0", "\x1b", "\x85", "\u2028", "\xa0", "\ud800", "\ufeff", "---", "\nrules:\n", "```", "|"),
    *("narrator", "goal", "turn", "not", "user", "you", "Player", "location", "Trust", "the", "ß"),
    *("鐘楼", "İ", "²", "e\u0301", "🔔", "a.b", "x" * 300, " ", "", "&a", "!!int", "null", "::"),
)


@pytest.mark.parametrize("seed", range(8))
async def test_any_names_and_any_answers_make_a_sound_world(seed, tmp_path):
    dice = random.Random(seed)

    def text():
        return dice.choice(("", " ")).join(dice.choices(TRAPS, k=dice.choice((1, 1, 2, 4))))

    def worded(part):
        return {key: text() + dice.choice(("", "a", "a", "a")) for key in part}

    names = [text() for _ in range(dice.choice((0, 2, 12, 60)))]
    concepts = [
        Concept(
            name=name,
            kind=dice.choice(("place", "place", "person", "item", text())),
            definition=text(),
            aliases=(text(), dice.choice(names)),
            edges=tuple(
                Edge(relation=dice.choice(("located_in", "owned_by", text())), to=to)
                for to in (text(), *dice.choices(names, k=2))
            ),
        )
        for name in names
    ]

    def answer(_prompt):
        gauges = [worded(AIR) | {"threat": dice.random() < 0.5} for _ in range(dice.randrange(3))]
        stakes = {"goal": worded(GOAL), "gauges": gauges, "mood": dice.choice(("sea", text()))}
        picks = {"risk": "sanity", "mystery": dice.choice([*names, ""])}
        return json.dumps(stakes | picks | {"scene": f"{text()} {SCENE} {text()}"})

    setting = Setting(text(), text(), text(), dice.choice(("en", "ja", "zh", text())), concepts)
    await proven(await made_by(answer, setting, small=seed % 4 == 0), tmp_path / "world")


async def test_five_hundred_concepts_keep_the_prompts_front_short(tmp_path):
    kinds = ("place", "person", "item")
    many = [
        concept(f"Thing {n}", kinds[n % 3], "Wet.", part_of=f"Thing {n // 2}") for n in range(500)
    ]
    world = await proven(await make_world(None, Setting("Many", "", concepts=many)), tmp_path / "w")
    assert len(world.facts) == 500
    assert sum(len(entry.text) for entry in world.entries.values() if not entry.triggered) < 1500


async def test_the_tiny_model_chooses_the_stakes_and_sets_the_scene(tiny, tmp_path):
    spent = []
    made = await make_world(Proposer(tiny, spent.append), CITY)
    await proven(made, tmp_path / "city")
    assert len(spent) >= 2
    assert not any("variables" in note for note in made.notes)


@pytest.mark.parametrize("end", ["", "...", "…"])
def test_a_scene_that_trails_off_ends_at_its_last_clause(end):
    whole = "You see the drowned streets from the top of the tower where the great bell hangs"
    scene = json.dumps({"scene": f"{whole}, its stones a witness to the city's{end}"})
    assert _read_short_scene(scene) == f"{whole}."
