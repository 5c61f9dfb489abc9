"""Files made to be slow to read. Each family gives its file's name and content for a size n."""

import json
import zlib
from collections.abc import Callable
from typing import Any

from support.cards import card, lore
from support.foreign_files import chunk, png, text_chunk, zipped

File = tuple[str, str | bytes]
HEAD = "format: 1\nname: x\n"


def each(template: str, n: int) -> str:
    return "".join(template.replace("№", str(i)) for i in range(n))


def world(body: str) -> File:
    return "a.yaml", HEAD + body


def data(value: Any) -> File:
    return "a.json", json.dumps(value, indent=1)


def described(text: str) -> File:
    return data(card(description=text, first_mes=text, mes_example=text, creator_notes=text))


def chat(lines: list[Any]) -> File:
    return "a.jsonl", "\n".join(map(json.dumps, [{"chat_metadata": {}}, *lines]))


def yumina(**parts: Any) -> File:
    return data({"name": "x", "version": "21.0.0", "entries": [], "audioTracks": []} | parts)


def listed(n: int, **keys: Any) -> list[Any]:
    return json.loads("[" + each(json.dumps(keys, ensure_ascii=False) + ",", n)[:-1] + "]")


FAMILIES: dict[str, Callable[[int], File]] = {
    "YAML: entries": lambda n: world("entries:\n" + each("  e№: {keywords: [k№], text: t}\n", n)),
    "YAML: unknown keys": lambda n: world(each("key№: 1\n", n)),
    "YAML: a repeated key": lambda n: world("author: x\n" * n),
    "YAML: a repeated section": lambda n: world(each("entries: {e№: t}\n", n)),
    "YAML: wrong values": lambda n: world("entries:\n" + each("  e№: {text: t, depth: x}\n", n)),
    "YAML: misread prose": lambda n: world("entries:\n" + each("  e№: Clue: a vial\n", n)),
    "YAML: slips on one line": lambda n: world("tags: [" + "*a, " * n + "]"),
    "YAML: comments in brackets": lambda n: world("tags: [" + "a, " * 9 * n + "b] #1"),
    "YAML: commas in braces": lambda n: world("theme: {font: a" + each(", b№", n) + "}"),
    "YAML: macros on one line": lambda n: world("tags: [" + "{{a}}, " * n + "]"),
    "YAML: lists for text": lambda n: world("tags: [" + "[a], " * n + "]"),
    "YAML: odd keys": lambda n: world("extras: {" + "[a]: 1, " * n + "}"),
    "YAML: tags on one line": lambda n: world("tags: [" + "!a b, " * n + "]"),
    "YAML: open quotes": lambda n: world("tags: [" + '"a, ' * (2 * n + 1) + "]"),
    "YAML: escaped quotes": lambda n: world("tags: [" + '\\" "' * n + "a: b: [c]"),
    "YAML: open brackets": lambda n: world(each("a№: [\n", n)),
    "YAML: closing brackets": lambda n: world(each("a№: [,\n]\n", n) + "b: c: d"),
    "YAML: broken braces": lambda n: world("theme: {a: b: c" + ", word" * 9 * n + "}"),
    "YAML: curly quotes": lambda n: world("tags: [" + "“a”, " * n + "]"),
    "YAML: spaces": lambda n: world("a" + " " * 20 * n + "b\n" + " " * 20 * n + "c: d: e"),
    "YAML: hard spaces": lambda n: world("\xa0 " * 20 * n + "- " * 30 + "a"),
    "YAML: tabs": lambda n: world("a:\n b: 1\n" + "\t" * 20 * n + "\n" + "\tc: 1\n" * n),
    "YAML: blank lines": lambda n: world("a: b: c\n" + "\n" * 20 * n + "d: e: f"),
    "YAML: merges": lambda n: world("extras:\n a: &a {b: 1}\n" + each(" c№: {<<: *a}\n", n)),
    "YAML: unknown anchors": lambda n: world("extras:\n" + each(" a№: &gate№ 1\n b№: *date№\n", n)),
    "YAML: nulls": lambda n: world("tags:\n" + "- null\n" * n),
    "YAML: digits": lambda n: world("variables:\n  a: {min: " + "1" * 50 * n + "}"),
    "YAML: unknown variables": lambda n: world(
        "variables:\n"
        + each("  var№: 0\n", n)
        + "rules:\n"
        + each("  r№: {when: every turn, then: vax№ += 1}\n", n)
    ),
    "YAML: a chain of formulas": lambda n: world(
        "variables:\n  v0: 1\n" + "".join(f"  v{i + 1}: {{formula: v{i}}}\n" for i in range(n))
    ),
    "YAML: faults and unknown names": lambda n: world(
        "entries:\n" + each("  e№: {text: t, depth: x, if: v№}\n", n)
    ),
    "YAML: missing media": lambda n: world("assets:\n" + each("- a№.png\n", n)),
    "text: carriage returns": lambda n: world("\r" * 50 * n + "a\r\r\n"),
    "text: backticks": lambda n: world("`" * 50 * n + " " * 50 * n + "`\n```"),
    "text: fences": lambda n: ("a.yaml", "````\n" + "```a\n" * 5 * n),
    "JSON: a repeated key": lambda n: ("a.json", '{"format": 1,\n' + '"name": "x",\n' * n + "}"),
    "JSON: comments": lambda n: ("a.json", "{" + "/* //" * 9 * n),
    "JSON: commas": lambda n: ("a.json", "[" + ",   " * 9 * n + " " * 50 * n + "a"),
    "JSON: quotes": lambda n: ("a.json", '{"a": "' + '\\"' * 20 * n + "\\"),
    "JSON: blank lines": lambda n: ("a.jsonl", "\n \t" * 20 * n + '{"a"' + "[ " * 20 * n + "x"),
    "card: entries of one name": lambda n: data(card(*[lore("t", "k", comment="a", id=1)] * n)),
    "card: malformed entries": lambda n: data(card(*[lore({"a": 1}, {}, enabled="x")] * n)),
    "card: keywords": lambda n: data(card(lore("t", *each("k№ ", 5 * n).split()))),
    "card: slashes in keywords": lambda n: data(
        card({"keys": "/{{a ," * n + " " * 9 * n, "content": "t"})
    ),
    "card: decorators": lambda n: data(card(lore(each("@@a№ 1\n", n) + "t", "k"))),
    "card: open macros": lambda n: described("{{a:" * 5 * n),
    "card: unknown macros": lambda n: described(each("{{a№}}", n)),
    "card: open tags": lambda n: described("<b>x</b>" + "<a b='" * 5 * n),
    "card: nested tags": lambda n: described("<div><b>a " * n + "</i>" * n),
    "card: open comments": lambda n: described("<b>x</b>" + "<!--<style " * 5 * n),
    "card: code": lambda n: described("<b>x</b>" + "`" * 5 * n + "a" + "``a`" * n),
    "card: spaces": lambda n: described("<br>a" + " " * 20 * n + "b" + "\n " * 9 * n + "<p>c"),
    "card: pictures": lambda n: described(each("![a](b№.png) ", n) + "![" * 5 * n),
    "card: examples": lambda n: described("<START>\n{{user}}: a\n" * n),
    "card: greetings": lambda n: data(card(alternate_greetings=each("g№ ", n).split())),
    "card: assets of one name": lambda n: data(
        card(assets=listed(n, type="emotion", name="a", uri="data:image/png;base64,AA№", ext="png"))
    ),
    "card: scripts": lambda n: data(
        listed(n // 5, scriptName="a", findRegex="/a№/", replaceString="<", placement=[2])
    ),
    "PNG: chunks": lambda n: (
        "a.png",
        png(chunk(b"tEXt", b"a\0b") * 20 * n, text_chunk("chara", card())),
    ),
    "PNG: damaged cards": lambda n: (
        "a.png",
        png(chunk(b"zTXt", b"chara\0\0" + zlib.compress(b"a" * 99)[:-4] + b"abcd") * 5 * n),
    ),
    "zip: files": lambda n: (
        "a.zip",
        zipped({"world.yaml": HEAD} | {f"ui/{i}.js": "" for i in range(n)}),
    ),
    "zip: missing media": lambda n: (
        "a.zip",
        zipped(
            {"world.yaml": HEAD + "assets:\n" + each("- b№.png\n", n // 2)}
            | {f"a{i}.png": "" for i in range(n // 2)}
        ),
    ),
    "lorebook: entries": lambda n: data(
        {"entries": dict(enumerate(listed(n, uid=1, key=["k№"], content="t")))}
    ),
    "Yumina: entries of one id": lambda n: yumina(
        entries=listed(n, id="a", content="t", alwaysSend=True)
    ),
    "Yumina: variables of one name": lambda n: yumina(
        variables=listed(n, id="v№", name="a", type="number", defaultValue="1")
    ),
    "Yumina: unknown variables": lambda n: yumina(
        variables=listed(n, id="var№", type="number", defaultValue=1),
        rules=listed(
            n,
            id="r№",
            trigger={"type": "every-turn"},
            actions=[
                {"type": "modify-variable", "variableId": "vax№", "operation": "add", "value": 1}
            ],
        ),
    ),
    "chat: turns": lambda n: chat([{"is_user": i % 2 == 0, "mes": "a"} for i in range(n)]),
    "chat: one speaker": lambda n: chat([{"is_user": True, "mes": "word " * 40}] * n),
    "chat: replies in a row": lambda n: chat([{"name": f"n{i}", "mes": "a"} for i in range(n)]),
    "chat: swipes": lambda n: chat([{"mes": "a", "swipes": each("s№ ", n).split()}] * 2),
    "chat: damaged lines": lambda n: ("a.jsonl", '{"mes": "a", "is_user": true}\n{"me\n' * n),
}
