import re
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from support.fuzzing import CAPTURING, MARKS, chunked, replies
from support.replies import stream

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

# Everything that must not show holds a Z or a bracket.
hidden = st.sampled_from(
    [
        "[health: -5 (Z)]",
        '[mood: set "Z] Z"]',
        "【mood：Z】",
        "[bag push Z]",
        '[crew: merge {\n  "Z": ["Z]"]\n}]',
        "[audio: Z play]",
        "[Z: +1]",
        "<think>Z [coins: +1]</think>",
        "<game-state>\nZ\n</game-state>",
        "<directive>Z [coins: +1]</directive>",
        "[state-changes]Z[/state-changes]",
        '<UpdateVariable>Z<JSONPatch>[{"op": "Z"}]</JSONPatch></UpdateVariable>',
        "<n>Z</n>",
    ]
)
wrapped = st.tuples(st.sampled_from(["", "*", "**", "`", "__"]), hidden).map(
    lambda pair: pair[0] + pair[1] + pair[0]
)
words = st.sampled_from(["Dust", "falls.", "It's", '"Go!"', "灯。"])
spaces = st.sampled_from([" ", "\n", "\n\n"])


@seeded
@given(replies.filter(lambda raw: "</think>" not in raw))
def test_provisional_prose_only_grows(raw):
    shown, reply = stream(raw)
    assert all(later.startswith(earlier) for earlier, later in pairwise([*shown, reply.text]))


@seeded
@given(st.lists(st.tuples(words | wrapped, spaces), max_size=10))
def test_nothing_hidden_ever_shows_and_every_word_does(parts):
    shown, reply = stream("".join(part + space for part, space in parts), CAPTURING)
    assert not set("".join([*shown, reply.text])) & set("Z[]【】<>*`_")
    assert reply.text.split() == [part for part, _ in parts if "Z" not in part]
    assert "  " not in reply.text
    assert "\n\n\n" not in reply.text


@seeded
@given(st.lists(st.sampled_from([mark for mark in MARKS if not set(mark) & set(":：")])))
def test_prose_with_no_directive_survives(parts):
    text = f"Up{''.join(parts)}, down"
    reply = stream(text)[1]
    assert (re.sub(r"\n\s*\n", "¶", reply.text), reply.effects) == (
        re.sub(r"\n\s*\n", "¶", text),
        (),
    )


@seeded
@given(chunked(st.lists(replies | words | spaces, max_size=8).map("".join)))
def test_what_is_shown_so_far_does_not_depend_on_the_chunks(chunks):
    for count, shown in enumerate(stream(chunks)[0], 1):
        assert shown == stream(["".join(chunks[:count])])[0][-1]
