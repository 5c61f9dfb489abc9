import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from support.foreign_files import BUNDLE, LOREBOOK, as_bytes, media_of, unpacked
from support.world_files import HEAD, MILL, save
from taleloom.runtime.library import named_worlds
from taleloom.spec.chat import Chat, Exchange
from taleloom.spec.loading import load_file, load_world
from taleloom.spec.package import Package
from taleloom.spec.problems import LoadError
from taleloom.spec.saving import added_in_place, added_to, contents, holding, write_folder
from taleloom.spec.values import same
from taleloom.spec.world import World

PIECES = [
    *"007 no null ~ true 1.50 12:30 1e3 0x1F << = - ? : # * & ! | > % @ ` ' \" \\ , [ ] { }".split(),  # noqa: SIM905
    *("{{user}}", "---", "...", "```", ": ", " #", "- ", "a", "key:", "水", "😀", "x" * 120),
    *" \n\n\n\r\t\xa0\x85\x1a\x7f\u2028\u3000\ufeff",
]
CHARACTERS = st.characters(exclude_categories=["Cs"], exclude_characters="\0")
TEXT = st.lists(st.sampled_from(PIECES) | CHARACTERS, max_size=6).map("".join)
SCALARS = TEXT | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
VALUES = st.recursive(
    SCALARS | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
TEXTS, EXTRAS = st.lists(TEXT, max_size=3), st.dictionaries(TEXT, VALUES, max_size=2)
CHANCE = st.floats(0, 1)


def part(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


def by_id(parts):
    return st.dictionaries(TEXT, parts, max_size=2)


THEN = st.one_of(
    st.sampled_from(
        ["narrate", 'a = "b: #c"', "a += [1, 2]", {"start_timer": "t", "seconds": 0.5}]
    ),
    part({"notify": TEXT}, title=TEXT),
    part({"narrate": TEXT}),
    part({"end": TEXT}, epilogue=TEXT | st.booleans()),
)
WORLDS = part(
    {"format": st.just(1), "name": TEXT.filter(bool), "lenient": st.just(True)},
    tags=TEXTS,
    greetings=st.lists(part({"text": TEXT}, start=EXTRAS), max_size=2),
    entries=by_id(part({"text": TEXT}, keywords=TEXTS, chance=CHANCE, extras=EXTRAS)),
    variables=by_id(part({"start": VALUES}, guide=TEXT, name=TEXT)),
    actions=by_id(part({}, label=TEXT, choose=st.just(["a", "007"]))),
    rules=by_id(part({"when": st.just("every turn"), "then": st.lists(THEN, max_size=3)})),
    ui=part(
        {"files": by_id(TEXT).map(lambda files: {f"{n}.tsx": t for n, t in files.items()})}
    ).map(lambda ui: {"files": ui["files"] | {"index.tsx": "x"}}),
    extras=EXTRAS,
).map(World.model_validate)
CHATS = st.builds(
    Chat,
    player=TEXT,
    exchanges=st.lists(st.builds(Exchange, TEXT, TEXTS.map(tuple), aside=st.booleans())).map(tuple),
    memory=EXTRAS,
)


def saved_and_loaded(package):
    with tempfile.TemporaryDirectory() as folder:
        write_folder(contents(package), Path(folder, "w"))
        return load_world(Path(folder, "w"))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(WORLDS, st.none() | CHATS)
def test_what_is_saved_loads_as_it_was(world, chat):
    again = saved_and_loaded(Package(world, chat=chat))
    assert again.world == world
    # Python takes `true` for 1.
    assert same(*(each.model_dump(mode="json", exclude={"rules"}) for each in (again.world, world)))
    assert (list(again.world.entries), again.chat) == (list(world.entries), chat)
    assert [p for p in again.warnings if p.code in ("needs-quotes", "bad-yaml")] == []


@pytest.mark.parametrize("name", ["mill", *named_worlds(Path("none"))])
def test_real_worlds_are_saved_as_they_are(tmp_path, name):
    package = load_world(named_worlds(tmp_path).get(name) or save(tmp_path, MILL))
    again = saved_and_loaded(package)
    assert again.world == package.world
    assert again.tests.keys() == package.tests.keys()


def test_the_yaml_is_what_a_person_would_write():
    text = """\
format: 1
name: "007"

greetings:
  - |
    Clue: Room #3.

    *Wait.*

entries:
  tone: Be brief.

  wheel:
    keywords: [wheel, "no"]
    chance: 30%
    text: It is jammed.
    extras: {kept: 1}

variables:
  lit: false
  calm: {start: 5, max: 9}

rules:
  dusk:
    when: every turn
    then:
      - calm -= 1
      - narrate
"""
    world = World.model_validate(World.model_validate(yaml.safe_load(text)).model_dump(mode="json"))
    assert contents(Package(world))["world.yaml"]().decode() == text


def test_no_name_in_a_world_chooses_where_a_file_goes(tmp_path):
    code = ["../../out.tsx", "/abs.tsx", "CON.tsx", "A.tsx", "a.tsx", "a.tsx/b.tsx", "run.sh"]
    media = {name: holding(name) for name in ("a:b.png", "P.png", "p.png", ".git/x.png")}
    ui = {"files": {name: name for name in ("index.tsx", *code)}}
    world = World.model_validate({"format": 1, "name": "x", "ui": ui, "assets": list(media)})
    write_folder(contents(Package(world, media)), tmp_path / "a" / "w")
    written = {p.relative_to(tmp_path / "a" / "w").as_posix() for p in tmp_path.rglob("*.*")}
    assert written == {
        *("world.yaml", "ui/index.tsx", "ui/A.tsx"),
        *("P.png", "media/p.png", "media/a-b.png", "media/x.png"),
    }
    again = load_world(tmp_path / "a" / "w")
    assert again.world.ui.files == ui["files"]
    assert [again.media[name]().decode() for name in again.world.assets] == list(media)


def test_a_failure_leaves_nothing_behind(tmp_path):
    def fails():
        raise OSError(28, "No space left on device")

    with pytest.raises(LoadError, match="No space left"):
        write_folder({"world.yaml": holding(HEAD), "a.png": fails}, tmp_path / "new" / "w")
    assert list(tmp_path.iterdir()) == []


def guest(tmp_path, data):
    return load_world(save(tmp_path, as_bytes(data), "guest.json"))


HOSTS = {
    "mill": MILL.encode(),
    "windows": b"\xef\xbb\xbf" + MILL.replace("\n", "\r\n").encode(),
    "bare": b"format: 1\nname: x # mine",
    "empty sections": (
        HEAD + "entries:\n\n# mine\nvariables: {}\nsettings: {recursion: 0}\n"
    ).encode(),
    "wide": (HEAD + "entries:\n    a: |\n        # 水😀\n\n# mine\ntags: [a]\n").encode(),
    "flow": "{format: 1, name: 水😀, entries: {a: b,}} # mine\n".encode(),
}


@pytest.mark.parametrize("data", [LOREBOOK, BUNDLE], ids=["lorebook", "bundle"])
@pytest.mark.parametrize("host", HOSTS)
def test_adding_in_place_keeps_the_comments_and_is_done_once(tmp_path, host, data):
    path = save(tmp_path, HOSTS[host])
    before, added = load_file(path), guest(tmp_path, data)
    assert added_in_place(before, added) is not None
    after = path.read_bytes()
    assert (
        load_world(path).world.model_dump() == added_to(before, added)[0].package.world.model_dump()
    )
    counts = [len(each.world.entries) for each in (load_world(path), before.package, added)]
    assert counts[0] == counts[1] + counts[2]
    lines = iter(after.splitlines())
    if host in ("mill", "windows", "wide"):
        assert all(line in lines for line in HOSTS[host].splitlines())
    assert after.count(b"# mine") == HOSTS[host].count(b"# mine")
    added_in_place(load_file(path), added)
    assert path.read_bytes() == after


def test_taken_ids_are_changed_wherever_they_are_named(tmp_path):
    host = load_file(save(tmp_path, MILL))
    merged, notes = added_to(host, guest(tmp_path, BUNDLE))
    world, rule = merged.package.world, merged.package.world.rules["dusk-2"]
    assert (world.variables["calm"].start, world.variables["calm_2"].start) == (50, 7)
    assert world.entries["tone-2"].text == "Calm is {{calm_2}}."
    assert (rule.condition.reads, rule.then[0].target.name) == ({"calm_2"}, "calm_2")
    assert world.switches(rule.then[1].disable) == ["entries.tone-2"]
    assert any("calm_2" in note.message for note in notes)


def test_added_parts_keep_their_settings_and_their_media(tmp_path):
    body = "settings: {scan_depth: 9, recursion: 3}\nentries: {a: {keywords: k, text: t}}\nimages: {i: p.png}"
    added = load_world(unpacked(tmp_path / "a", {"world.yaml": HEAD + body, "p.png": "theirs"}))
    folder = unpacked(tmp_path / "w", {"world.yaml": MILL, "p.png": "mine"})
    for _ in range(2):
        added_in_place(load_file(folder), added)
    package = load_world(folder)
    world = package.world
    assert (world.settings.recursion, world.settings.scan_depth) == (3, 2)
    assert (world.entries["a"].scan_depth, list(world.images)) == (9, ["i"])
    assert media_of(package) == {world.images["i"].source: b"theirs"}
    assert (folder / "p.png").read_text() == "mine"
