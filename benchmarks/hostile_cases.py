"""The texts and worlds that `hostile_text.py` tries."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Family(NamedTuple):
    """A text of any size: `unit` over and over, and then as many of `closer`."""

    before: str
    unit: str
    after: str = ""
    closer: str = ""

    def text(self, size: int) -> str:
        count = size // len(self.unit + self.closer)
        return self.before + self.unit * count + self.closer * count + self.after


REPLIES = {
    "prose": Family("", "Dust falls. "),
    "many directives": Family("", "Dust. [coins: +1] "),
    "lines of directives": Family("", "- **[coins: +1]**\n"),
    "many refusals": Family("", "[mana: +1]"),
    "many pictures": Family("", "a [image: b] "),
    "many clauses": Family("[coins: +1", ", health: -1", "]"),
    "open brackets": Family("", "["),
    "unclosed directives": Family("", "[mood: "),
    "unclosed over lines": Family("[mood: a", "\n a"),
    "nested brackets": Family("", "[", "", "]"),
    "nested lists": Family("[bag: ", "[", "]", "]"),
    "nested objects": Family("[crew: merge ", '{"a":', "]", "}"),
    "stray quotes": Family("[mood: ", "“a ", "]"),
    "spaces in a value": Family("[coins: +1", " ", "x]"),
    "digits": Family("[coins: +", "1", "x]"),
    "remarks": Family("[mood: ", "(a", "]"),
    "words in a cue": Family("[audio: ", "a ", "]"),
    "spaces by a directive": Family("a [coins: +1]", " ", "b"),
    "stars by a directive": Family("a", "*", "[coins: +1] b"),
    "blank lines": Family("a", "\n", "b"),
    "fences": Family("", "```json\n"),
    "unclosed tags": Family("", "<directive>"),
    "reasoning": Family("", "<think>a</think>"),
    "patches": Family("", '\n[{"op"'),
    "a narrative of quotes": Family('{"narrative": "', '" ', '"}'),
    "a footer": Family("a", "\n\nmood: b"),
    "captures": Family("", "<n>a</n>"),
}
EXPRESSIONS = {
    "many conditions": Family("lit", " or lit"),
    "a long sum": Family("1", "+1"),
    "a long list": Family("[", "hp,", "]"),
    "a long path": Family("prices", ".a"),
    "open brackets": Family("", "("),
    "nested brackets": Family("1 + ", "(", "", ")"),
    "nested lists": Family("", "[", "", "]"),
    "signs": Family("", "-", "1"),
    "an unclosed text": Family('"', '\\"'),
    "unclosed curly quotes": Family("", "„"),
    "spaces": Family("var", " ", "x"),
    "spaces in a roll": Family('roll("', " ", 'x")'),
    "digits": Family("", "9"),
    "a list less a list": Family("[", "1,", "1] - [2]", "2,"),
}
TRIGGERS = {
    "many keywords": Family("player says ", '"a", '),
    "unclosed curly quotes": Family("player says ", "„"),
    "unclosed escaped quotes": Family('player says "', '\\"'),
    "many crossings": Family("hp", " drops below 1", '"'),
    "spaces": Family("hp drops below", " ", '"'),
}
TEMPLATES = {
    "many macros": Family("", "{{hp}} "),
    "open braces": Family("", "{{"),
    "nested macros": Family("", "{{random::", "", "}}"),
    "nested blocks": Family("", "{{if lit}}a", "", "{{/if}}"),
    "unclosed blocks": Family("", "{{if lit}}{{else}}"),
    "many arguments": Family("{{pick", "::a", "}}"),
    "trims": Family("", " {{trim}}"),
    "spaces in a path": Family("{{bag[", " ", "x}}"),
    "spaces in a roll": Family("{{roll::", " ", "x}}"),
    "additions to memory": Family("", "{{addvar::k::a}}"),
}
# Read, and then run on a text.
PATTERNS = {
    "many choices": Family("a", "|ab"),
    "a long word": Family("", "a"),
    "many groups": Family("", "(a)"),
    "open groups": Family("", "("),
    "open classes": Family("", "["),
    "open braces": Family("a", "{1"),
    "open escapes": Family("", "\\k<a"),
    "slashes": Family("", "/", "!"),
}
# Run on a text of many `a`.
BOMBS = [r"(a+)+$", r"(a|aa)+$", r"(.*a){20}$", r"a*a*a*a*a*$", r"(?=(a*))\1*b", r"(?<=(a+)+b)!"]


class Limit(NamedTuple):
    """`make` gives a world's keys, with `say` and `reply` for its one turn."""

    make: Callable[[int], dict[str, Any]]
    at: int
    beyond: int
    # What must be said beyond the limit. Empty where it must only come to an end.
    message: str


def rule(*then: Any, **variables: Any) -> dict[str, Any]:
    return {"variables": variables, "rules": {"r": {"when": "every turn", "then": list(then)}}}


def chain(length: int, then: Callable[[str], Any], first: Any) -> dict[str, Any]:
    """Each rule emits the event that wakes the next."""
    rules = {f"r{n}": {"when": f"event e{n}", "then": then(f"e{n + 1}")} for n in range(length)}
    rules["first"] = {"when": "every turn", "then": first}
    rules["last"] = {"when": f"event e{length}", "then": {"notify": "Done."}}
    return {"rules": rules}


def ring(length: int) -> dict[str, Any]:
    world = chain(length, lambda next: {"emit": next}, {"emit": "e0"})
    world["rules"]["last"]["then"] = {"emit": "e0"}
    return world


def doubling(length: int) -> dict[str, Any]:
    return chain(
        length,
        lambda next: {"emit": next, "with": {"x": "event.x + event.x"}},
        {"emit": "e0", "with": {"x": '"a"'}},
    )


def entries(depth: int, copies: int = 1) -> dict[str, Any]:
    inner = {f"e{n}": f"{{{{entry::e{n + 1}}}}}" * copies for n in range(depth)} | {
        f"e{depth}": "a"
    }
    hidden = {id: {"text": text, "keywords": ["never"]} for id, text in inner.items()}
    return {"entries": hidden | {"e0": inner["e0"]}}


def pattern(source: str, reply: str = "Dust.") -> dict[str, Any]:
    captures = {"c": {"pattern": source, "set": "x"}}
    return {"variables": {"x": ""}, "captures": captures, "reply": reply}


def replying(reply: str, **variables: Any) -> dict[str, Any]:
    return {"variables": variables, "reply": f"Dust. {reply}"}


BIG = {"start": "a" * 900_000, "ai": "hidden"}
NUMBERS = {"start": list(range(100_000)), "ai": "hidden"}
LIMITS = {
    "a player's message": Limit(lambda n: {"say": "a" * n}, 100_000, 10**7, "100,000 characters"),
    "a variable, at the start": Limit(
        lambda n: {"variables": {"x": {"start": "a" * n, "ai": "hidden"}}}, 999_998, 10**7, "1 MB"
    ),
    "a variable, by a directive": Limit(
        lambda n: replying(f'[x: "{"a" * n}"]', x=""), 999_998, 5 * 10**6, "1 MB"
    ),
    "a variable, doubled by a rule": Limit(lambda n: rule(*["x += x"] * n, x="a"), 19, 200, "1 MB"),
    "an event, doubled along a chain": Limit(doubling, 19, 200, "1 MB"),
    "nesting in an expression": Limit(
        lambda n: rule(f"x = {'-' * n}1", x=0), 64, 90_000, "64 deep"
    ),
    "nesting in a directive": Limit(
        lambda n: replying(f"[x: {'[' * n}1{']' * n}]", x=[]), 64, 100_000, "64 deep"
    ),
    "nesting, grown by a rule": Limit(lambda n: rule(*["x = [x]"] * n, x=[1]), 63, 2000, "64 deep"),
    "an expression's length": Limit(
        lambda n: rule(f"x = [{'1,' * (n // 2 - 3)}]", x=[]), 100_000, 2 * 10**7, "100,000 char"
    ),
    "what an expression reads": Limit(
        lambda n: rule(f'x = len("" + [{"big," * n}])', x=0, big=BIG), 17, 20_000, "16 MB"
    ),
    "a long list less another": Limit(
        lambda n: rule(f"x = len(all - ({' + '.join(['all'] * n)}))", x=0, all=NUMBERS),
        1,
        60,
        "16 MB",
    ),
    "items taken from a list": Limit(
        lambda n: rule("all -= all", all={"start": list(range(n)), "ai": "hidden"}),
        1000,
        100_000,
        "1,000,000 pairs",
    ),
    "dice in a roll": Limit(lambda n: rule(f'x = roll("{n}d6")', x=0), 1000, 10**8, "1000 dice"),
    "a number's size": Limit(lambda n: rule(*["x *= x"] * n, x=2), 9, 200, "not finite"),
    "a ring of rules": Limit(ring, 100, 5000, ""),
    "nesting in macros": Limit(
        lambda n: {"entries": {"e": "{{random::" * n + "a" + "}}" * n}}, 16, 10_000, "16 deep"
    ),
    "entries within entries": Limit(entries, 16, 2000, "16 deep"),
    "entries that multiply": Limit(lambda n: entries(4, n), 10, 1000, "2,000,000 characters"),
    "what a rule's macros bring": Limit(
        lambda n: rule({"notify": "{{big}}" * n}, big=BIG), 2, 100_000, "2,000,000 characters"
    ),
    "what conditions in macros read": Limit(
        lambda n: rule({"notify": "{{if all}}a{{/if}}" * n}, all=NUMBERS),
        2,
        50_000,
        "2,000,000 characters",
    ),
    "keys in the macros' memory": Limit(
        lambda n: rule({"notify": "".join(f"{{{{setvar::k{k}::a}}}}" for k in range(n)) + "."}),
        1000,
        20_000,
        "1,000 keys",
    ),
    "a pattern's time": Limit(lambda n: pattern("(a|aa)+$", "a" * n + "!"), 10, 10**6, "50 ms"),
    "a pattern's counts": Limit(
        lambda n: pattern(f"(?:a{{100}}){{{n}}}"), 99, 10**9, "10,000 char"
    ),
    "a pattern's counts in a row": Limit(
        lambda n: pattern("a{5000}" * n), 2, 10_000, "10,000 char"
    ),
    "a pattern's nested repeats": Limit(
        lambda n: pattern("(?:" * n + "a" + "b)+" * n), 10, 40, "10,000 char"
    ),
    "a pattern's length": Limit(
        lambda n: pattern("a" * n, "a" * 1000), 100_000, 10**7, "100,000 char"
    ),
    "a rewrite's growth": Limit(
        lambda n: {
            "rewrites": {
                "r": {"find": "/a/g", "replace": "b" * n, "of": "player", "where": "prompt"}
            },
            "say": "a" * 1000,
        },
        10,
        10**6,
        "1,000,000 characters",
    ),
}
