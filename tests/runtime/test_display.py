import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taleloom.runtime.display import pieces, speaker
from taleloom.runtime.events import Figure, Markup, Prose
from taleloom.spec.effects import Stage
from taleloom.spec.world import World

URL = "https://example.org/a_(1).png"


def world_of(*html, **keys):
    rewrites = {
        f"r{number}": {"find": find, "replace": replace, "html": True}
        for number, (find, replace) in enumerate(html)
    }
    return World.model_validate({"format": 1, "name": "W", "rewrites": rewrites, **keys})


def shown(world, text, *staged, **more):
    """Prose as its text, and the other pieces as they are."""
    found = pieces(world, text, "narrator", staged, **more)
    return [piece.text if isinstance(piece, Prose) else piece for piece in found]


def test_a_text_that_nothing_touches_has_no_pieces():
    text = f"<b>A</b> ![x](http://a.b/c.png) ![x](other.png) `![x]({URL})`"
    assert pieces(world_of(("/z/", "<hr>")), text, "narrator") is None
    assert pieces(world_of(), f"![x]({URL})", "player") is None


def test_what_was_found_stays_text_in_the_authors_html():
    world = world_of((r"/\{(.*)\}/s", '```html\n<div title="$1">{{user}}: $1</div>\n```'))
    assert shown(world, 'A.\n\n{"<i>\n*b*}\n\nB.', expand=lambda macro: "<Al>") == [
        "A.",
        Markup(
            html='<div title="&quot;&lt;i&gt;\n*b*">&lt;Al&gt;: &quot;&lt;i&gt;<br><em>b</em></div>'
        ),
        "B.",
    ]


def test_several_rewrites_build_one_panel():
    world = world_of(
        ("/<s>/", "<style>b{}</style><div>"), (r"/(\w+)=/g", "<b>$1</b> "), ("/<.s>/", "</div>")
    )
    panel = "<style>b{}</style><div><b>hp</b> &lt;3<br><br><b>mp</b> 1</div>"
    assert shown(world, "A.\n<s>\nhp=<3\n\nmp=1\n</s>\nB.") == ["A.", Markup(html=panel), "B."]


def test_a_rewrite_may_wrap_anothers_html():
    world = world_of(("/hp/", "<b>hp</b>"), (r"/\((.*)\)/", "<p>$1</p>"))
    assert shown(world, "(hp <3)") == [Markup(html="<p><b>hp</b> &lt;3</p>")]


def test_inline_html_stays_in_its_line():
    line = Markup(html="He <em>says</em> <q>a</q> and <q>b</q>.")
    world = world_of(('/"(.*?)"/g', "<q>$1</q>"))
    assert shown(world, 'A.\n\nHe *says* "a" and "b".\n\nB.') == ["A.", line, "B."]


@pytest.mark.parametrize(("at", "index"), [(0, 0), (13, 1), (17, 1), (23, 2), (99, 2)])
def test_a_picture_goes_to_the_nearest_break_even_after_rewrites(at, index):
    images = {"map": {"name": "Coast", "source": "map.png"}}
    world = world_of(images=images, rewrites={"r": {"find": "/^.{10}/"}})
    expected = ["One.", "Two two."] if index == 1 else ["One.\n\nTwo two."]
    expected.insert(index, Figure(kind="image", source="map.png", alt="Coast", size="lg"))
    stage = Stage("image", "map", at=at, options={"size": "LG", "placement": "up"})
    assert shown(world, "(an aside)One.\n\nTwo two.", stage) == expected


def test_markdown_images():
    text = f'A ![sea]({URL} "Dusk") b ![](<my map.png>)'
    assert shown(world_of(assets=["my map.png"]), text) == [
        "A",
        Figure(kind="image", source=URL, alt="sea", caption="Dusk"),
        "b",
        Figure(kind="image", source="my map.png"),
    ]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*"()'Z \n*`", "\n\n", "<x>", f"![]({URL})"])).map("".join),
    st.integers(0, 40),
)
def test_no_word_is_lost_doubled_or_made_html(text, at):
    world = world_of(
        (r"/(?<!\])\((?!1)/g", "<div>"), (r"/ \)/g", "</div>"), ("/'(.*?)'/gs", "<q>$1</q>")
    )
    found = pieces(world, text, "narrator", [Stage("video", URL, at=at)])
    markup = "".join(piece.html for piece in found if isinstance(piece, Markup))
    prose = "".join(piece.text for piece in found if isinstance(piece, Prose))
    assert (markup + prose).count("Z") == text.count("Z")
    assert "<x>" not in markup
    assert "<q>" not in prose


ADA = {"name": "Ada Quill", "portrait": "ada.png", "faces": {"Wry": "wry.png"}}


@pytest.mark.parametrize(
    ("others", "tags", "expected"),
    [
        ({}, {}, ("Ada Quill", "ada.png")),
        ({}, {"face": "wry"}, ("Ada Quill", "wry.png")),
        ({}, {"speaker": "Narrator"}, ("", "")),
        ({}, {"speaker": "Cy"}, ("Cy", "")),
        ({"bo": "bo.png"}, {}, ("", "")),
        ({"bo": "bo.png"}, {"speaker": "BO"}, ("bo", "bo.png")),
        ({"bo": "bo.png"}, {"speaker": "ada quill", "face": "sad"}, ("Ada Quill", "ada.png")),
    ],
)
def test_who_speaks(others, tags, expected):
    world = world_of(speakers={"ada": ADA, **others})
    assert speaker(world, [Stage(*tag) for tag in tags.items()]) == expected
