import pytest

from taleloom.runtime.markup import text_in


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<style>p{}</style><p>One &amp; two</p><p>Three", "One & two\nThree"),
        ("<div><span>Gold</span><span>5</span>.</div>after", "Gold 5.\nafter"),
        ('<tr><td title="a > b">un<b>done</b></td><td>2<script>3</script>', "undone 2"),
    ],
)
def test_markup_is_read_for_its_words(html, text):
    assert text_in(html) == text
