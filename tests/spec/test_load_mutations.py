"""However a world is damaged, it loads or its problems are told in our own words."""

import json
import re
import zipfile

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from support.world_files import MILL, problems_at, save
from taleloom.spec.loading import read_yaml

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
PIECES = [
    *":#-*&!|>'\"[]{},?%@`~\\\t\n\r \xa0\u2028\ufeff\0=.0é🕯",
    *(
        ": ",
        " #",
        "- ",
        "{{",
        "}}",
        "\n  ",
        "---\n",
        "<<: ",
        "*meter",
        "null",
        "1e999",
        '"\\ud800"',
    ),
]
WORDS = st.sampled_from(sorted({*re.findall(r"\w+", MILL), "", "calm > 1", "sack += 1"}))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)
EXPRESSIONS = st.recursive(
    st.sampled_from(["calm", "room", "sack", "folk", "folk.ida", "sack[0]", "folk[room]", "lit"])
    | st.sampled_from(["turn", "choice", "gone", "0", "-2.5", '"loft"', '"d6"', "true", "[]"]),
    lambda inner: (
        st.builds(
            "({} {} {})".format,
            inner,
            st.sampled_from(["+", "-", "*", "/", "%", "==", "!=", "<", ">=", "in", "and", "or"]),
            inner,
        )
        | st.builds(
            "{}({})".format,
            st.sampled_from(["min", "sum", "pick", "abs", "round", "len", "roll", "-"]),
            inner,
        )
        | st.builds("if({}, {}, [{}])".format, inner, inner, inner)
    ),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("mutations")


def assert_well_told(path):
    for problem in problems_at(path):
        assert problem.file and problem.line >= 1 and problem.message
        assert not re.search(r"Input should|Value error|while (pars|scann)ing|<class", str(problem))


@seeded
@given(st.lists(st.tuples(st.integers(0, len(MILL)), st.integers(0, 9), st.sampled_from(PIECES))))
def test_damaged_text(folder, edits):
    text = MILL
    for at, cut, piece in edits:
        text = text[:at] + piece + text[at + cut :]
    assert_well_told(save(folder, text))


def slots(value):
    if isinstance(value, list | dict):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


@seeded
@given(st.lists(st.tuples(st.integers(0, 999), VALUES), min_size=1, max_size=4), st.booleans())
def test_damaged_values(folder, edits, as_json):
    world = yaml.safe_load(MILL)
    for number, value in edits:
        every = list(slots(world))
        holder, key = every[number % len(every)]
        holder[key] = value
    assert_well_told(save(folder, json.dumps(world) if as_json else yaml.safe_dump(world)))


@seeded
@given(EXPRESSIONS, st.sampled_from(["calm", "room", "sack", "folk"]), st.sampled_from("+-* "))
def test_any_expression(folder, expression, target, sign):
    rule = {"when": expression, "then": f"{target} {sign}= {expression}"}
    assert_well_told(save(folder, f"{MILL}  extra: {json.dumps(rule)}\n"))


@seeded
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), min_size=1, max_size=4))
def test_damaged_zip(folder, edits):
    with zipfile.ZipFile(folder / "w.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo("world.yaml"), "format: 1\nname: x", zipfile.ZIP_DEFLATED)
    data = bytearray((folder / "w.zip").read_bytes())
    for at, byte in edits:
        data[at % len(data)] = byte
    assert_well_told(save(folder, bytes(data), "w.zip"))


@seeded
@given(st.lists(st.lists(st.sampled_from([*PIECES, "word", "No"])).map("".join)), st.booleans())
def test_what_a_program_wrote_is_read_back(texts, flow):
    data = {"steps": [{"say": text} for text in texts]}
    written = yaml.safe_dump(data, width=20, default_flow_style=flow)
    document = read_yaml(written.encode(), "s.yaml")
    assert document.data == {"steps": [{"say": text.replace("\0", "")} for text in texts]}
    assert document.problems == ()
