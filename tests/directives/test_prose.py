import pytest

from support.replies import read, stream


@pytest.mark.parametrize(
    "text",
    [
        "[Note: the shaft is sealed] At [12:30] [she nods] [Chapter One: Down] [时间：清晨]",
        "[health] [ mood ] [room-2] [health - a poem] [Place. Night: the shaft] [audio crackles]",
        "[Hint: Push the cart] [Aside: *coughs*] [Note: - none] [Note: set-piece] [Update: none]",
        '[health](https://a.b) [Place: the map](maps/a.png) [Source: "wiki"](url) [https://a.b]',
        "![image: a lamp](https://example.org/a/very/long/path/that/goes/on/and/on/lamp.png)",
        "An open [ bracket, a[0], and one more [",
        "  Indented,  with two spaces.  \n\n\tTabbed.\n\u3000\u3000灯。",
        "- one\n-\n* * *\n1.\n\n---\n```py\n\n```\nStatus:\n...\n```",
        "A\n\u2028 ```\u2028",
        "a < b, <b>bold</b>, <thinker>, <think of it> and <3",
    ],
)
def test_prose_is_left_alone(text):
    reply = read(text)
    assert (reply.text, reply.effects) == (text, ())


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("@ A @ b @", "A b"),
        ("A @, b@. C @!", "A, b. C!"),
        ("A. @. B.", "A. B."),
        ("A @, @; @ b", "A b"),
        ("A **@** `@` _@_ ***@ @*** (@) (**@**) ** @ ** b", "A b"),
        ("*A falls. @* *@ B rises.*", "*A falls.* *B rises.*"),
        ("*A.* @ *B.*", "*A.* *B.*"),
        ('"Run @" she says @ "now."', '"Run" she says "now."'),
        ("灯灭了。@风起了。", "灯灭了。风起了。"),
        ("A\n    @ B", "A\n    B"),
        ("A\n@\nB", "A\nB"),
        ("A\n\n@\n@\n\nB", "A\n\nB"),
        ("A\n@\n\nB\n\n@\nC", "A\n\nB\n\nC"),
        ("@\n\nA\r\n\r\n@\r\n\r\nB\n", "A\n\nB"),
        ("- A\n- @\n* **@**\n2. @\n> @\n- @ B", "- A\n- B"),
        ("A\n\n```text\n@\n@\n```\n\nB", "A\n\nB"),
        ("A\n```\n@\nB\n```\n@\n```\nC\n```", "A\n```\nB\n```\n```\nC\n```"),
        ("A\n\n```\n@", "A"),
        ("A\n\nDirectives: @ @", "A"),
        ("A\n\n### State changes\n\n- @\n\nB", "A\n\nB"),
        ("A\n\n---\n\n**Directives:**\n```\n@\n```\n", "A"),
        ("A\n\n---\n@\n---\n\nB", "A\n\n---\n\nB"),
        ("She says:\n@\nGo.", "She says:\nGo."),
        pytest.param("A\n\n" + "@ " * 500 + "\n\nB", "A\n\nB", id="many"),
    ],
)
def test_prose_closes_up_behind_a_directive(marked, text):
    reply = read(marked.replace("@", "[coins: +1]"))
    assert reply.text == text
    assert len(reply.effects) == marked.count("@")


@pytest.mark.parametrize(
    "raw",
    [
        "<think>Maybe [health: -40]?</think>\n\nA. B.",
        '<THINKING mode="x">[health: -40]</think> A. B.',
        "A. <reasoning><reflection>x</reflection>[health: -40]</reasoning> B.",
        "Maybe [health: -40] or [coins: \n</think>\nA. B.",
        "<think></think>A. </think>B.",
        "A. <think/>B.",
        "A. B.\n\n<think>Cut off [health: -40]",
        "A. B. <thinki",
        "A. B.\n<game-state>\nhealth: 45\n[health: -40]\n</game-state>\n",
        "A. </behavior-rules>B.<directive_format>[<id>: toggle]",
    ],
)
def test_hidden_blocks_are_neither_shown_nor_obeyed(raw):
    reply = read(raw)
    assert (reply.text, reply.effects) == ("A. B.", ())


def test_a_late_closer_takes_back_what_was_shown():
    shown, _ = stream(["Let me plan.</th", "ink>", "Dust."])
    assert shown == ["Let me plan.", "", "Dust."]


@pytest.mark.parametrize(
    "begun",
    [
        "Dust",
        "A [she nods]",
        "A [she nods, th",
        "A [Note: the door",
        "A [12:30",
        "A <u>",
        "D.",
        "A [3!",
    ],
)
def test_prose_shows_once_it_cannot_be_a_directive(begun):
    assert stream(begun)[0][-1] == begun
