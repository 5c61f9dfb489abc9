import base64
import json
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.foreign_files import (
    CARD,
    CHAT,
    YUMINA,
    as_bytes,
    as_lines,
    chunk,
    media_of,
    picture,
    png,
    text_chunk,
    unpacked,
    zipped,
)
from support.world_files import HEAD, brief, problems_at, save
from taleloom.spec.loading import load_file, load_world
from taleloom.spec.loading.foreign import mend

JSON = as_bytes(CARD)
BASE64 = base64.b64encode(JSON)
OTHER = {"name": "Other", "first_mes": "Hello."}
CONTAINERS = {
    "json": JSON,
    "utf-16": JSON.decode().encode("utf-16"),
    "after the pixels": png(text_chunk("chara", CARD)),
    "before the pixels": png(text_chunk("CCV3", CARD), first=True),
    "ccv3 wins": png(text_chunk("chara", OTHER), text_chunk("ccv3", CARD)),
    "plain": png(chunk(b"tEXt", b"chara\0" + JSON)),
    "latin-1": png(chunk(b"tEXt", b"chara\0" + JSON.decode().encode("latin-1"))),
    "wrapped": png(chunk(b"tEXt", b"chara\0" + base64.encodebytes(JSON).replace(b"=", b""))),
    "zTXt": png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(BASE64))),
    "iTXt": png(chunk(b"iTXt", b"Chara\0\0\0en\0\0" + JSON)),
    "packed iTXt": png(chunk(b"iTXt", b"chara\0\1\0\0\0" + zlib.compress(BASE64))),
    "charx": zipped({"card.json": JSON, "x_meta/1.json": "{}"}),
    "jpeg charx": picture("JPEG") + zipped({"card.json": JSON}),
    "zipped json": zipped({"cards/a.json": JSON, "cards/a.png": picture(), "read me.txt": "Hi"}),
    "zipped png": zipped({"a.png": png(text_chunk("chara", CARD))}),
    "among pictures": zipped({"a.png": picture(), "b/c.png": png(text_chunk("chara", CARD))}),
    "zipped charx": zipped({"a.charx": zipped({"card.json": JSON})}),
}


@pytest.mark.parametrize("name", ["card.png", "card.json", "card.charx", "card"])
@pytest.mark.parametrize("container", CONTAINERS)
def test_a_card_is_known_by_its_content(tmp_path, container, name):
    loaded = load_file(save(tmp_path, CONTAINERS[container], name))
    assert (loaded.kind, loaded.package.world.name, loaded.package.warnings) == ("card", "Östa", ())


def test_the_picture_is_the_cover_and_assets_come_along(tmp_path):
    face = {"type": "emotion", "uri": "__asset:1", "name": "glad", "ext": "png"}
    card = CARD | {"data": CARD["data"] | {"assets": [face]}}
    content = png(text_chunk("ccv3", card), text_chunk("chara-ext-asset_:1", b"a face"))
    package = load_world(save(tmp_path, content, "a.png"))
    assert sorted(media_of(package).values()) == [b"a face", picture()]


def test_a_yumina_chunk_wins(tmp_path):
    content = png(text_chunk("ccv3", CARD), text_chunk("yumina", YUMINA))
    assert load_world(save(tmp_path, content, "a.png")).world.name == "The Lock"


def test_a_damaged_chunk_gives_way_to_a_sound_one(tmp_path):
    content = png(text_chunk("ccv3", JSON[:50]), text_chunk("chara", CARD))
    package = load_world(save(tmp_path, content, "a.png"))
    assert (package.world.name, brief(package.warnings)) == ("Östa", [(1, "repaired")])


BAD = {
    "only a picture": lambda: picture(),
    "cut off before": lambda: png(text_chunk("chara", CARD))[:-40],
    "JPEG": lambda: picture("JPEG"),
    "WebP": lambda: picture("WEBP"),
    "RisuAI": lambda: png(chunk(b"tEXt", b"chara\0rcc||rccv1||abc")),
    "64 MB when unpacked": lambda: png(
        chunk(b"zTXt", b"chara\0\0" + zlib.compress(bytes(2**21))[:-4] + b"oops") * 50
    ),
    "10,000 files": lambda: zipped({f"{n}{'a' * 60_000}": "" for n in range(170)}),
    "not JSON": lambda: png(text_chunk("chara", b"\xff\xfe\1")),
    "64 MB": lambda: png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(bytes(100 * 2**20), 1))),
    "outside": lambda: zipped({"card.json": JSON, "../a.png": ""}),
    "2 files": lambda: zipped({"a.json": JSON, "b.json": JSON}),
    "3 files": lambda: zipped(
        {
            "cards/a.png": png(text_chunk("chara", CARD)),
            "worlds/b.json": "{}",
            "chats/a/c.jsonl": "",
        }
    ),
    "and 2 files": lambda: zipped({"a.png": png(text_chunk("chara", CARD)), "b.json": "{}"}),
    "chat completion preset": lambda: as_bytes({"temperature": 1, "prompt_order": []}),
    "a group": lambda: as_bytes({"name": "All", "activation_strategy": 0, "chat_metadata": {}}),
    "instruct template": lambda: as_bytes({"name": "Plain", "input_sequence": ">"}),
    "not a world, a card": lambda: as_bytes({"name": "Plain", "content": "Write."}),
    "damaged": lambda: zipped({"card.json": JSON})[:60],
    "not a world": lambda: b'{"rows": [1]}',
}


@pytest.mark.parametrize("cause", BAD)
def test_a_refusal_names_the_cause(tmp_path, cause):
    [problem] = problems_at(save(tmp_path, BAD[cause](), "download"))
    assert (problem.severity, cause in problem.message) == ("error", True), problem


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_json_that_is_cut_off_anywhere_is_called_so(tmp_path, indent):
    whole = json.dumps(YUMINA | CARD, ensure_ascii=False, indent=indent).encode()
    for end in range(1, len(whole)):
        [problem] = problems_at(save(tmp_path, whole[:end], "a.json"))
        assert "ends too soon" in problem.message, whole[:end]


@pytest.mark.parametrize("damage", [b'{"name": "x", "me', b"\xff\xfe", b"}{", b'{"mes": "\xc3'])
@pytest.mark.parametrize("line", [1, 3, 5])
def test_a_damaged_line_of_a_chat_costs_only_itself(tmp_path, damage, line):
    clean = load_world(save(tmp_path, as_lines(CHAT), "a.jsonl")).chat
    assert clean.exchanges[1].said == "I do.\u2028Twice."
    lines = as_lines(CHAT).split(b"\n")[:-1]
    lines.insert(line - 1, damage)
    package = load_world(save(tmp_path, b"\r\n".join(lines), "a.txt"))
    assert package.chat == clean
    assert [p.line for p in package.warnings if p.code == "repaired"] == [line]


def test_a_chat_may_have_comments_and_last_commas(tmp_path):
    clean = load_world(save(tmp_path, as_lines(CHAT), "a.jsonl"))
    typed = b"// Mine\n" + as_lines(CHAT).replace(b"}\n", b",},\n")
    package = load_world(save(tmp_path, typed, "a.jsonl"))
    assert (package.chat, len(package.warnings)) == (clean.chat, len(clean.warnings))


@pytest.mark.parametrize("start", ['{"name": "A", "entries": [', '{\n"name": "A",\n"entries": ['])
def test_json_with_an_item_on_each_line_is_not_a_chat(tmp_path, start):
    text = start + "".join(f'\n{{"id": "e{n}", "content": "x"}},' for n in range(9))
    assert len(load_world(save(tmp_path, text + "\n]}", "a.json")).world.entries) == 9
    assert "ends too soon" in problems_at(save(tmp_path, text, "a.json"))[0].message


def test_a_repeated_key_does_not_cost_a_foreign_file(tmp_path):
    package = load_world(save(tmp_path, '{"name": "A",\n"name": "B", "first_mes": "Hi"}', "a.json"))
    assert (package.world.name, brief(package.warnings)) == ("B", [(2, "repaired")])


def test_only_what_is_malformed_is_dropped():
    world, problems = mend(
        {
            "tags": ["a", {}, "b", []],
            "entries": {
                "a": {"text": "A", "depth": -1, "odd": 1},
                "b": {"text": []},
                "c": {"text": "C", "if": "1 +"},
                "d": {"text": "D", "keywords": [{}]},
            },
            "variables": {"n": {"type": "number", "start": "many", "max": 3}},
            "rules": {"r": {"when": "every turn", "then": ["n += 1", "n ++", {"play": []}]}},
        },
        "file",
    )
    assert (world.name, world.tags, list(world.entries)) == ("file", ("a", "b"), ["a", "c", "d"])
    assert (str(world.entries["c"].condition), world.entries["d"].enabled) == ("false", False)
    assert (world.variables["n"].start, world.variables["n"].max) == (0, 3)
    assert list(map(str, world.rules["r"].then)) == ["n += 1"]
    assert {problem.code for problem in problems} == {"repaired"}


def test_a_foreign_file_cannot_name_its_neighbours(tmp_path):
    unpacked(tmp_path, {"private.png": picture()})
    world = YUMINA | {"avatar": "private.png"}
    assert load_world(save(tmp_path, as_bytes(world), "a.json")).media == {}


@pytest.mark.parametrize("packed", [False, True])
def test_the_ui_folder_is_the_interface(tmp_path, packed):
    files = {
        "world.yaml": HEAD + "assets: https://example.org/a.png",
        "ui/index.jsx": "\ufeffa\r\n",
        "ui/parts/b.css": "b",
        "ui/font.woff2": "c",
        "ui/notes.txt": "",
        "ui/.env.json": "",
        "ui/node_modules/x.js": "",
    }
    package = load_world(
        save(tmp_path, zipped(files), "w") if packed else unpacked(tmp_path, files)
    )
    ui = package.world.ui
    assert (ui.entry, ui.files) == ("index.jsx", {"index.jsx": "a\r\n", "parts/b.css": "b"})
    assert (media_of(package), package.warnings) == ({"ui/font.woff2": b"c"}, ())


def test_an_interface_with_no_entry_is_told_of(tmp_path):
    package = load_world(unpacked(tmp_path, {"world.yaml": HEAD, "ui/App.tsx": ""}))
    assert (package.world.ui, brief(package.warnings)) == (None, [(1, "no-interface")])


@settings(
    derandomize=True, deadline=None, max_examples=300, suppress_health_check=list(HealthCheck)
)
@given(
    st.sampled_from(sorted(CONTAINERS)), st.integers(0, 999), st.binary(max_size=4), st.booleans()
)
def test_damage_gives_a_problem_or_a_world(tmp_path, container, at, damage, cut):
    content = CONTAINERS[container]
    at %= len(content)
    content = content[:at] + damage + (b"" if cut else content[at + len(damage) :])
    assert all(problem.message for problem in problems_at(save(tmp_path, content, "a")))


@pytest.mark.parametrize("packed", [True, False])
def test_exports_beside_a_card_json_are_told_of(tmp_path, packed):
    files = {"card.json": JSON, "lore.json": "{}", "face.png": picture()}
    path = save(tmp_path, zipped(files), "a.zip") if packed else unpacked(tmp_path / "a", files)
    [note] = [note for note in load_world(path).warnings if note.code == "left-behind"]
    assert note.message.endswith("beside it: 'lore.json'.")


def test_a_whole_number_may_have_a_point(tmp_path):
    script = {"scriptName": "hush", "findRegex": "!", "placement": [1.0, 2.0]}
    world = load_world(save(tmp_path, as_bytes(script), "a.json")).world
    assert list(world.rewrites["hush"].of) == ["player", "narrator"]


def test_an_unknown_macro_is_told_of_once(tmp_path):
    text = "{{Reverse:ab}}{{space}}{{reverse:cd}} {{idle_duration}} {{model}} {{roll:many}}"
    package = load_world(save(tmp_path, as_bytes(OTHER | {"description": text}), "a.json"))
    assert [note.code for note in package.warnings] == ["will-not-run", "unknown-macro"]
    assert "{{roll::many}}" in package.warnings[1].message
    assert "}} {{reverse:cd}} {{idle}} {{model}}" in package.world.entries["description"].text


def test_json_may_open_with_a_comment_whatever_its_name(tmp_path):
    path = save(tmp_path, b"// From a friend\n" + json.dumps(OTHER, indent=1).encode(), "download")
    assert load_world(path).world.name == "Other"
