"""Worlds as cards, and back."""

import json

from support.cards import card, lore, rich_card, said, translated, world_of
from support.play import package
from taleloom.spec.formats.tavern import to_card, translate
from taleloom.spec.formats.translation import Foreign
from taleloom.spec.world import World

MILL = """
    variables: {flour: 3}
    greetings: ["{{flour}} sacks.[flour: +1]", Dusk.]
    backgrounds: {yard: art/1.jpg}
    entries:
      style: Be plain.
      miller: The miller has {{flour}} sacks.
      wheel: {keywords: [wheel, grind*], also_all: [water], unless_any: [ice], text: It turns.}
      secret: {if: flour > 5, text: He steals.}
      last: {place: post, text: Be brief.}
    rules:
      grind: {when: every turn, then: [flour += 1]}
"""


def exported(world):
    return json.loads(json.dumps(to_card(world)[0]))


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_a_card_gets_all_its_fields_back():
    original = rich_card()
    original["data"]["character_book"]["entries"].sort(key=lambda entry: entry["id"])
    again, problems = to_card(world_of(original))
    assert holds(again, original)
    assert holds(again, {"first_mes": "Mind the hives.", "creatorcomment": "Best played slowly."})
    assert problems == []
    assert "taleloom" not in again["data"]["extensions"]


def test_a_card_with_a_picture_is_the_same_world_after_a_round_trip():
    def read(data):
        return translate(Foreign(data, "file", b"picture")).world

    first = read(card(extensions={"mine": 1}))
    again = read(exported(World.model_validate(first)))
    assert again["cover"] == first["cover"]
    assert again["extras"]["tavern"]["data"] == {"extensions": {"mine": 1}}


def test_edits_win_over_what_was_kept():
    native = translated(rich_card()).world
    native["entries"]["personality"] = "Warm."
    native["entries"]["the_queen"] |= {"text": "She is gone.", "sticky": 1}
    native["entries"]["lore"]["depth"] = 1
    native["greetings"][1]["text"] = "Quiet."
    data = exported(World.model_validate(native))["data"]
    queen, june, _, smoke = data["character_book"]["entries"]
    assert (data["personality"], data["alternate_greetings"]) == ("Warm.", ["Quiet.", "Evening."])
    assert queen["content"] == "@@exclude_keys wasp\n@@activate_only_after 2\nShe is gone."
    assert holds(queen["extensions"], {"sticky": 1, "odd": 1})
    assert holds(june, {"keys": ["june"], "extensions": {"position": 4, "depth": 1}})
    assert smoke["mine"] == {"a": [1]}


def test_what_was_malformed_is_exported_mended():
    entries = lore("A", id=1) | {"keys": "a, b"}, lore("B", "b", id=1)
    data = exported(world_of(card(*entries, alternate_greetings="Evening.")))["data"]
    assert data["alternate_greetings"] == ["Evening."]
    entries = data["character_book"]["entries"]
    assert [(e["id"], e["keys"]) for e in entries] == [(1, ["a", "b"]), (2, ["b"])]


def test_a_native_world_is_as_much_of_a_card_as_it_can_be():
    written, problems = to_card(package(MILL).world)
    data = written["data"]
    assert data["description"] == "Be plain.\n\nThe miller has 3 sacks."
    assert (data["first_mes"], data["post_history_instructions"]) == ("3 sacks.", "Be brief.")
    wheel, secret = data["character_book"]["entries"]
    assert holds(wheel, {"keys": ["wheel", r"/\bgrind/i"], "secondary_keys": ["water"]})
    assert (wheel["content"], secret["enabled"]) == ("@@exclude_keys ice\nIt turns.", False)
    report = " ".join(problem.message for problem in problems)
    assert [word in report for word in ("variables", "rules", "audio")] == [True, True, False]


def test_a_carried_world_comes_back_whole_though_another_app_has_saved_the_card():
    world = package(MILL).world
    saved = exported(world)
    saved["data"]["extensions"] |= {"fav": True, "talkativeness": "0.5"}
    saved["data"]["assets"] += [{"type": "background", "uri": "__asset:0", "path": "art/1.jpg"}]
    translation = translated(saved, assets={"__asset:0": b"yard".lower})
    assert translation.world == world.dump()
    assert translation.media["art/1.jpg"]() == b"yard"


def test_a_card_edited_elsewhere_is_read_by_its_own_fields():
    edited = exported(package(MILL).world)
    edited["data"]["description"] = "A baker now."
    translation = translated(edited)
    assert world_of(edited).entries["description"].text == "A baker now."
    assert "variables" not in translation.world
    assert "was edited" in said(translation, "will-not-run")
