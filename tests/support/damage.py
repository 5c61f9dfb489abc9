"""Good files with damage done to them, and what must hold of any file. The fuzzers share these."""

import json
import re
from contextlib import suppress
from copy import deepcopy

import yaml
from hypothesis import strategies as st

from taleloom.runtime.beginning import begin_story
from taleloom.runtime.steps import Setup
from taleloom.spec.loading import load_world
from taleloom.spec.problems import LoadError

from .cards import rich_card
from .foreign_files import CHAT, LOREBOOK, as_lines, picture, png, text_chunk, zipped
from .world_files import MILL
from .yumina import ORCHARD

PIECES = [
    *":#-*&!|>'\"[]{},?%@`~\\\t\n\r \xa0\u2028\ufeff\0=.0é🕯“”",
    *(": ", " #", "- ", "{{", "}}", "\n  ", "---\n", "<<: ", "*meter", "null", "1e999"),
    *('"\\ud800"', "\\ud800", "\n```\n", "//", "/*", "? ", "&a ", "!!int ", "@@", "<a ", "<!"),
]
_TEXTS = ["", "calm > 1", "sack += 1", "{{random:a,b}}", "{{", "/(/", "../a.png", "1e999", "\ud800"]


def _values(*samples):
    words = {word for sample in samples for word in re.findall(r"\w+", str(sample))}
    words = st.sampled_from(sorted({*words, *_TEXTS}))
    return st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | words,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
        max_leaves=5,
    ), words


def _slots(value):
    if isinstance(value, list | dict):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def damaged_data(good):
    """A few values are replaced, dropped, put under another key, or copied from elsewhere."""
    values, words = _values(good)
    places = st.integers(0, len(list(_slots(good))))
    ways = st.sampled_from(["replace", "replace", "drop", "add", "copy"])

    def damage(edits):
        data = deepcopy(good)
        for way, number, other, key, value in edits:
            if not (every := list(_slots(data))):
                break
            holder, at = every[number % len(every)]
            if way == "drop":
                del holder[at]
            elif way == "copy":
                source, its = every[other % len(every)]
                holder[at] = deepcopy(source[its])
            else:
                holder[key if way == "add" and isinstance(holder, dict) else at] = deepcopy(value)
        return data

    edit = st.tuples(ways, places, places, words, values)
    return st.lists(edit, min_size=1, max_size=4).map(damage)


def retyped(good):
    """Numbers for numbers and words for words, so that the world mostly keeps its shape."""
    words = _values(good)[1]
    numbers = st.sampled_from([0, -1, 0.5, 99, 10**9, 10**30, 1e308])

    def damage(edits):
        data = deepcopy(good)
        leaves = [(it, at) for it, at in _slots(data) if type(it[at]) in (str, int, float)]
        for place, which, word, number in edits:
            holder, at = leaves[place % len(leaves)]
            if isinstance(holder[at], str):
                parts = holder[at].split(" ")
                parts[which % len(parts)] = word
                holder[at] = " ".join(parts)
            else:
                holder[at] = number
        # It then plays in spite of what the checker finds.
        return data | {"lenient": True}

    edit = st.tuples(st.integers(0, len(list(_slots(good)))), st.integers(0, 9), words, numbers)
    return st.lists(edit, min_size=1, max_size=3).map(damage)


def _spliced(good, pieces, most_cut):
    def damage(edits):
        content = good
        for at, cut, piece in edits:
            content = content[:at] + piece + content[at + cut :]
        return content

    edit = st.tuples(st.integers(0, len(good)), most_cut, pieces)
    return st.lists(edit, min_size=1, max_size=6).map(damage)


def damaged_text(good):
    return _spliced(good, st.sampled_from(PIECES), st.integers(0, 9)).map(str.encode)


def damaged_bytes(good):
    """Mostly one byte for another, which leaves the offsets in a container as they were."""
    return _spliced(good, st.binary(min_size=1, max_size=1), st.sampled_from([1, 1, 1, 1, 0, 9999]))


def _json(data):
    return json.dumps(data).encode()


def _charx(card):
    return zipped({"card.json": _json(card), "assets/icon/main.png": picture()})


def _png(card):
    return png(text_chunk("ccv3", _json(card)), text_chunk("chara-ext-asset_:1", picture()))


_WORLD, _CARD = yaml.safe_load(MILL), rich_card()
# By kind, the file's name and its contents.
FILES = {
    "world, YAML text": ("a.yaml", damaged_text(MILL)),
    "world, JSON text": ("a.json", damaged_text(json.dumps(_WORLD, indent=1))),
    "world, YAML values": ("a.yaml", damaged_data(_WORLD).map(lambda it: yaml.dump(it).encode())),
    "world, JSON values": ("a.json", damaged_data(_WORLD).map(_json)),
    "world, other words": ("a.json", retyped(_WORLD).map(_json)),
    "world, zip bytes": ("a.zip", damaged_bytes(zipped({"world.yaml": "format: 1\nname: x"}))),
    "Yumina world, values": ("a.json", damaged_data(ORCHARD).map(_json)),
    "card, JSON text": ("a.json", damaged_text(json.dumps(_CARD))),
    "card, PNG values": ("a.png", damaged_data(_CARD).map(_png)),
    "card, PNG bytes": ("a.png", damaged_bytes(_png({"name": "Bo", "first_mes": "Hi."}))),
    "card, CHARX values": ("a.charx", damaged_data(_CARD).map(_charx)),
    "card, CHARX bytes": ("a.charx", damaged_bytes(_charx(_CARD))),
    "lorebook, values": ("a.json", damaged_data(LOREBOOK).map(_json)),
    "chat, text": ("a.jsonl", damaged_text(as_lines(CHAT).decode())),
    "chat, values": ("a.jsonl", damaged_data(CHAT).map(lambda it: b"\n".join(map(_json, it)))),
}


def assert_plays_or_is_well_told(path, store):
    """Whether it loaded, and so began a story."""
    try:
        package = load_world(path)
    except LoadError as error:
        package, problems = None, error.problems
        assert any(problem.severity == "error" for problem in problems)
    else:
        problems = package.warnings
        for read in package.media.values():
            with suppress(LoadError):
                read()
        saved, _ = begin_story(store, package, Setup(seed="1"), "", 0)
        assert store.load(saved.id).line.state == saved.line.state
    for problem in problems:
        assert problem.file and problem.line >= 1 and problem.message
        said = str(problem).encode().decode()
        assert not re.search(r"Input should|Value error|while (pars|scann)ing|<class|Error\(", said)
    return package is not None
