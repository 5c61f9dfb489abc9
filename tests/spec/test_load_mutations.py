"""However a file is damaged, it loads or its problems are told in our own words."""

import json
from contextlib import closing

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.damage import FILES, PIECES, assert_plays_or_is_well_told
from support.world_files import MILL, save
from taleloom.runtime.store import Store
from taleloom.spec.loading import read_yaml

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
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


@pytest.fixture(scope="module")
def database(folder):
    with closing(Store(folder / "stories.db")) as store:
        yield store


@pytest.mark.parametrize("kind", FILES)
@settings(seeded, max_examples=40, suppress_health_check=[HealthCheck.too_slow])
@given(data=st.data())
def test_a_damaged_file(folder, database, kind, data):
    name, contents = FILES[kind]
    assert_plays_or_is_well_told(save(folder, data.draw(contents), name), database)


@settings(seeded, max_examples=100)
@given(EXPRESSIONS, st.sampled_from(["calm", "room", "sack", "folk"]), st.sampled_from("+-* "))
def test_any_expression(folder, database, expression, target, sign):
    rule = {"when": expression, "then": f"{target} {sign}= {expression}"}
    assert_plays_or_is_well_told(save(folder, f"{MILL}  extra: {json.dumps(rule)}\n"), database)


@seeded
@given(st.lists(st.lists(st.sampled_from([*PIECES, "word", "No"])).map("".join)), st.booleans())
def test_what_a_program_wrote_is_read_back(texts, flow):
    data = {"steps": [{"say": text} for text in texts]}
    written = yaml.safe_dump(data, width=20, default_flow_style=flow)
    document = read_yaml(written.encode(), "s.yaml")
    assert document.data == {"steps": [{"say": text.replace("\0", "")} for text in texts]}
    assert document.problems == ()
