"""Cards and lorebooks for tests, and the worlds that they become."""

from taleloom.spec.formats import tavern
from taleloom.spec.formats.translation import Foreign
from taleloom.spec.world import World


def card(*entries, book=None, **fields):
    data = {"name": "Odile", "description": "{{char}} keeps bees.", "first_mes": "Mind the hives."}
    if entries:
        data["character_book"] = {"entries": list(entries), **(book or {})}
    return {"spec": "chara_card_v3", "spec_version": "3.0", "data": data | fields}


def lore(content, *keys, x=None, **fields):
    return {"keys": list(keys), "content": content, "extensions": x or {}, **fields}


def translated(data, **foreign):
    assert tavern.recognises(data)
    return tavern.translate(Foreign(data, "orchard", **foreign))


def world_of(data, **foreign):
    return World.model_validate(translated(data, **foreign).world)


def said(translation, code):
    return "\n".join(problem.message for problem in translation.problems if problem.code == code)


def rich_card():
    """Sound, and with something of everything."""
    return card(
        lore("Smoke calms them.", "smoke", "пчела", id=7, insertion_order=5, mine={"a": [1]}),
        lore(
            "@@activate_only_after 2\n@@exclude_keys wasp\nThe queen is <USER>'s.\r\nShe is old.",
            "queen",
            "/qu?een/i",
            id=2,
            comment="The queen",
            selective=True,
            secondary_keys=["old"],
            x={"position": 4, "depth": 2, "role": 1, "sticky": 3, "probability": 80, "odd": 1},
        ),
        lore("It is June.", "june", id=3, constant=True, x={"position": 2, "group": "a, b"}),
        lore("Wax.", "wax", id=4, x={"position": 7, "outlet_name": "shop", "match_scenario": True}),
        book={"name": "Hives", "scan_depth": 3, "token_budget": 900, "extensions": {"kept": 1}},
        nickname="Odi",
        personality="Dry. {{random:Slow,Quick}}.",
        scenario="An orchard. {{outlet::shop}}",
        mes_example="<START>\r\n{{user}}: Honey?\r\n{{char}}: Later.",
        system_prompt="{{original}} Be brief.",
        post_history_instructions="{{original}}Two lines.",
        alternate_greetings=["<b>Hush.</b><br>They swarm.", "Evening."],
        creator="A beekeeper",
        creator_notes="Best played slowly.",
        character_version="2",
        tags=["bees"],
        source=["orchard"],
        assets=[{"type": "icon", "uri": "ccdefault:", "name": "main", "ext": "png"}],
        extensions={
            "depth_prompt": {"prompt": "Bees hum.", "depth": 2, "role": "user"},
            "regex_scripts": [
                {
                    "id": "one",
                    "scriptName": "Mood",
                    "findRegex": "/MOOD:(\\w+)/g",
                    "replaceString": "<b>$1</b>",
                    "placement": [2],
                    "markdownOnly": True,
                }
            ],
            "elsewhere": {"level": [1, None]},
        },
    ) | {"avatar": "none"}
