import json
import subprocess
import sys
import zipfile

import pytest

from support.world_files import HEAD, brief, problems_at, problems_in, save
from taleloom.spec.loading import load_world

WORLD = HEAD + "audio:\n  tracks:\n    a: {type: sfx, sound: media/é.ogg}\n"
FILES = {"world.yaml": WORLD, "media/é.ogg": "sound", "tests/a.yaml": "steps: []"}


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def unpacked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        save(folder, content, name)
    return folder


def from_a_mac(folder):
    files = {f"My World/{name}".replace("é", "e\u0301"): text for name, text in FILES.items()}
    litter = ["__MACOSX/My World/._world.yaml", "My World/tests/._a.yaml", ".DS_Store"]
    return zipped(folder / "w.zip", files | dict.fromkeys(litter, "\0"))


@pytest.mark.parametrize(
    "make",
    [
        lambda folder: unpacked(folder, FILES),
        lambda folder: unpacked(folder, FILES) / "world.yaml",
        lambda folder: zipped(folder / "w.zip", FILES),
        lambda folder: zipped(folder / "w", {k.replace("/", "\\"): v for k, v in FILES.items()}),
        from_a_mac,
    ],
)
def test_media_and_tests_come_with_the_world(tmp_path, make):
    package = load_world(make(tmp_path))
    assert package.warnings == ()
    assert {name: read() for name, read in package.media.items()} == {"media/é.ogg": b"sound"}
    assert {name: read() for name, read in package.tests.items()} == {"tests/a.yaml": b"steps: []"}


def test_a_file_of_another_name_has_media_but_no_tests(tmp_path):
    package = load_world(save(unpacked(tmp_path, FILES), WORLD, "other.yaml"))
    assert (list(package.media), package.tests) == (["media/é.ogg"], {})


@pytest.mark.parametrize(
    ("cover", "code", "severity"),
    [
        ("../x.png", "outside-folder", "error"),
        ("a\\..\\..\\x.png", "outside-folder", "error"),
        ("/x.png", "outside-folder", "error"),
        ("C:\\x.png", "outside-folder", "error"),
        ("http://example.org/x.png", "remote-media", "warning"),
        ("gone.png", "missing-media", "warning"),
        ("x" * 5000 + ".png", "missing-media", "warning"),
        ("world.yaml", "bad-media", "warning"),
    ],
    ids=lambda value: value[:20],
)
def test_media_that_cannot_be_used(tmp_path, cover, code, severity):
    [problem] = problems_in(tmp_path, f"cover: {cover}")
    assert (problem.line, problem.code, problem.severity) == (3, code, severity)
    if severity == "warning":
        assert load_world(tmp_path).media == {}


def test_a_link_cannot_lead_outside(tmp_path):
    folder = unpacked(tmp_path / "w", {"world.yaml": HEAD + "cover: c.png"})
    try:
        (folder / "c.png").symlink_to(save(tmp_path, "private", "private.png"))
    except OSError:
        pytest.skip("this account may not make links")
    assert brief(problems_at(folder)) == [(3, "outside-folder")]


def test_a_zip_cannot_lead_outside(tmp_path):
    link = zipfile.ZipInfo("c.png")
    link.external_attr = 0o120777 << 16
    for member in ("../c.png", link):
        path = zipped(tmp_path / "w.zip", {"world.yaml": HEAD + "cover: c.png", member: "../x"})
        assert [problem.code for problem in problems_at(path)] == ["outside-folder"]


def test_what_cannot_be_opened(tmp_path):
    assert brief(problems_at(tmp_path)) == [(1, "no-world")]
    assert brief(problems_at(tmp_path / "gone.yaml")) == [(1, "unreadable")]
    cut = zipped(tmp_path / "w.zip", FILES).read_bytes()[:100]
    assert brief(problems_at(save(tmp_path, cut, "w.zip"))) == [(1, "bad-archive")]


def laughs(folder):
    levels = [f"  a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)]
    return save(folder, HEAD + "extras:\n  a0: &a0 []\n" + "".join(levels))


def deep_aliases(folder):
    levels = [f"  a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99)]
    return save(folder, HEAD + "extras:\n  a0: &a0 []\n" + "".join(levels))


def long_file(folder):
    with (folder / "world.yaml").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    return folder


def vast_zip(folder):
    with zipfile.ZipFile(folder / "w.zip", "w") as archive:
        archive.writestr("world.yaml", HEAD)
        archive.filelist[0].file_size = 2**30 + 1
    return folder / "w.zip"


def many_entries(folder):
    entries = dict.fromkeys(range(100_001), "x")
    return save(folder, json.dumps({"format": 1, "name": "x", "entries": entries}))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (laughs, "64 MB"),
        (long_file, "64 MB"),
        (vast_zip, "1 GB"),
        (lambda f: zipped(f / "w.zip", dict.fromkeys(map(str, range(10_001)), "")), "10,000"),
        (deep_aliases, "64 levels"),
        (lambda f: save(f, HEAD + "extras: " + "[" * 100_000), "64 levels"),
        (lambda f: save(f, "[" * 100_000), "64 levels"),
        (lambda f: save(f, "[" * 65 + "]" * 65), "64 levels"),
        (many_entries, "100,000"),
        (lambda f: save(f, HEAD + "variables:\n  a: " + "x" * 1_000_001), "1 MB"),
    ],
)
def test_a_refusal_names_the_limit(tmp_path, make, limit):
    [problem] = problems_at(make(tmp_path))
    assert problem.severity == "error"
    assert limit in problem.message


@pytest.mark.parametrize(
    "form",
    [HEAD + "extras: {a: [%s]}", '{"format": 1, "name": "x", "extras": {"a": [%s]}}'],
    ids=["yaml", "json"],
)
def test_values_are_counted_and_commas_in_a_text_are_not(tmp_path, monkeypatch, form):
    for reader in ("builder", "jsontext"):
        monkeypatch.setattr(f"taleloom.spec.loading.{reader}.MAX_VALUES", 50)
    value = r'"a, \"[b], {c}"'
    assert load_world(save(tmp_path, form % ",".join([value] * 46))).world
    [problem] = problems_at(save(tmp_path, form % ",".join([value] * 47)))
    assert "2,000,000 values" in problem.message


def test_a_compression_that_cannot_be_bounded_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "w.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("world.yaml", HEAD)
    assert brief(problems_at(tmp_path / "w.zip")) == [(1, "bad-archive")]


def test_findings_in_a_foreign_world_are_warnings(tmp_path):
    track = {"id": "t", "type": "bgm", "url": "../t.ogg"}
    text = f'{{"name": "Old",\n"audioTracks": [\n{json.dumps(track)}]}}'
    package = load_world(save(tmp_path, text, "old.json"))
    assert package.media == {}
    assert {(problem.line, problem.severity) for problem in package.warnings} == {(3, "warning")}


def test_a_lenient_world_plays_in_spite_of_its_findings(tmp_path):
    body = "cover: ../x.png\nrules: {r: {when: every turn, then: gone += 1}}\nlenient: true"
    package = load_world(save(tmp_path, HEAD + body))
    assert brief(package.warnings) == [(3, "outside-folder"), (4, "unknown-variable")]
    assert package.media == {}


def test_a_world_in_yaml_imports_no_importer(tmp_path):
    code = "import sys, pathlib, taleloom.spec.loading as it;"
    code += "it.load_world(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    path = save(tmp_path, HEAD)
    loaded = subprocess.check_output([sys.executable, "-c", code, path], text=True).split()
    unwanted = ("formats", "saving", "loading.foreign", "loading.zips")
    assert {"PIL", *(f"taleloom.spec.{name}" for name in unwanted)}.isdisjoint(loaded)
