"""A writer's notes, what a capable model makes of them, and PDFs to put notes in."""

import json

PEOPLE = """\
# People

## Mara Voss

Mara Voss, called the Keeper, is a bell-ringer of Saltmere. She is 34 years old. \
Mara lives in the Tide Tower.

## Tomas Reed

Tomas Reed is a ferryman. Tomas believes that the Great Bell was stolen by smugglers.

# Rules

No one may ring a bell after dusk.

# Secrets

Only Mara knows that the Great Bell lies under the harbour.
"""
HISTORY = """\
In 412 the sea took the lower town of Saltmere. The Keeper is 41 years old. \
The Tide Tower stands in Saltmere.
"""

_SAID = {
    "entities": [
        (
            "Mara Voss, called the Keeper",
            {
                "name": "Mara Voss",
                "kind": "person",
                "aliases": ["the Keeper", "Mara"],
                "about": "A bell-ringer of Saltmere.",
            },
        ),
        (
            "Tomas Reed is a ferryman",
            {"name": "Tomas Reed", "kind": "person", "aliases": ["Tomas"], "about": "A ferryman."},
        ),
        ("the Great Bell was stolen", {"name": "Great Bell", "kind": "bell"}),
        ("The Keeper is 41", {"name": "The Keeper", "kind": "person"}),
        (
            "the lower town of Saltmere",
            {"name": "Saltmere", "kind": "place", "about": "A half-drowned town."},
        ),
        ("The Tide Tower stands", {"name": "Tide Tower", "kind": "place"}),
    ],
    "claims": [
        (
            "Mara lives in the Tide Tower",
            {"subject": "Mara", "relation": "located_in", "value": "Tide Tower"},
        ),
        (
            "The Tide Tower stands in Saltmere",
            {"subject": "Tide Tower", "relation": "located_in", "value": "Saltmere"},
        ),
    ],
    "traits": [
        ("She is 34 years old", {"subject": "Mara Voss", "aspect": "age", "value": 34}),
        ("The Keeper is 41 years old", {"subject": "The Keeper", "aspect": "Age", "value": "41"}),
    ],
    "rules": [
        ("No one may ring a bell after dusk", {"text": "No one may ring a bell after dusk."})
    ],
    "events": [
        (
            "In 412 the sea took",
            {"summary": "In 412 the sea took the lower town.", "place": "Saltmere"},
        ),
    ],
    "knowledge": [
        (
            "Tomas believes that",
            {
                "text": "Smugglers stole the Great Bell.",
                "about": "Great Bell",
                "holders": "Tomas",
                "stance": "believes",
            },
        ),
        (
            "Only Mara knows",
            {
                "text": "The Great Bell lies under the harbour.",
                "about": "Great Bell",
                "holders": ["Mara"],
                "stance": "secret",
            },
        ),
    ],
}


def indexer(prompt):
    """Answers for whichever of these notes a prompt holds."""
    if "List the kinds" in prompt:
        return json.dumps({"kinds": [{"name": "Place"}, {"name": "bell", "about": "A named bell"}]})
    return json.dumps(
        {
            key: [item | {"quote": quote} for quote, item in items if quote in prompt]
            for key, items in _SAID.items()
        }
    )


def pdf(*pages):
    """Each page is a list of lines. One with none is a grey picture."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    kids = []
    for lines in pages:
        drawn = "".join(f"({line}) Tj T* " for line in lines)
        stream = f"BT /F 11 Tf 14 TL 50 750 Td {drawn}ET" if lines else "0.5 g 0 0 600 800 re f"
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects)} 0 R>>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode("latin-1")
