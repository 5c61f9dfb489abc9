"""What a name in an expression, a trigger or a macro refers to."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches

from ..evaluate import BUILT_IN_NAMES
from ..keywords import fold
from ..paths import Path, format_path, get, parse_path
from ..problems import Place
from ..values import a_kind, as_json, as_text
from .findings import Findings
from .shapes import ANY, Shape, shape_at


@dataclass(frozen=True, slots=True)
class Site:
    """One place in the world where names are used."""

    findings: Findings
    at: Place
    # What `choice` holds here, if anything.
    choice: Shape | None = None
    # The keys that `event` may have here. Only a rule has one.
    event: frozenset[str] | None = None

    def error(self, code: str, message: str, hint: str, *, sure: bool = True) -> None:
        self.findings.error(code, message, hint, self.at, sure=sure)

    def warn(self, code: str, message: str, hint: str) -> None:
        self.findings.warn(code, message, hint, self.at)

    def expect(
        self, code: str, noun: str, id: str, known: Collection[str], *, sure: bool = True
    ) -> bool:
        """Whether the id is known. One that is not is reported."""
        if id not in known and not self.findings.lost(id):
            section = {"entry": "`entries`", "track": "`audio`, in `tracks`"}.get(
                noun, f"`{noun}s`"
            )
            hint = self.findings.suggest(id, known) or f"Add it under {section}."
            self.error(code, f"No {noun} is called '{id[:80]}'.", hint, sure=sure)
        return id in known

    def within(self, *keys: str | int) -> "Site":
        return replace(self, at=(*self.at, *keys))


def look_up(site: Site, path: Path, beside: Shape = ANY) -> Shape:
    """The shape of what the path names. `beside` is what it is compared with or put into."""
    findings, name = site.findings, path[0]
    if not findings.whole(("variables", name)):
        return ANY
    if (variable := findings.world.variables.get(name)) is None:
        return _built_in(site, path, beside)
    for length in range(1, len(path)):
        holder, key = shape_at(variable, path[:length]).kind, path[length]
        if holder not in (None, "object") and not (holder == "list" and key.isdigit()):
            written = format_path(path[:length])
            hint = f"Write `{written}` alone."
            if holder == "list":
                hint = f'Write `{written}[0]`, `len({written})` or `"{key}" in {written}`.'
            message = f"'{written}' is {a_kind(holder)}, and has no part called '{key}'."
            site.error("bad-path", message, hint)
            return ANY
    return shape_at(variable, path)


def check_spelling(site: Site, path: Path) -> None:
    """A key may appear during the story, so only one that is nearly a known key is suspect."""
    variable = site.findings.world.variables.get(path[0])
    for length in range(1, len(path)):
        holder, key = variable and get(variable.start, path[1:length]), path[length]
        if not variable or not isinstance(holder, dict) or key in holder:
            continue
        declared = any(key in parse_path(pattern) for pattern in variable.fields)
        close = get_close_matches(key.lower(), list(holder)[:200], n=1, cutoff=0.8)
        if close and not declared and not re.search(r"\d", key):
            message = f"'{format_path(path[:length])}' starts with no part called '{key}'."
            site.warn("unknown-field", message, f"Did you mean '{close[0]}'?")


def check_in_reach(site: Site, path: Path, *, sure: bool = True) -> None:
    """`choice` and `event` hold something only in the rules that they come to."""
    findings, name = site.findings, path[0]
    if name == "choice" and site.choice is None:
        hint = "Read it in a rule whose `when` is an action with `choose`."
        site.error(
            "no-choice", "Nothing has been chosen here, so `choice` is empty.", hint, sure=sure
        )
    elif name == "event" and site.event is None:
        hint = "Read it in a rule's `if` or `then`; for later, keep it in a variable."
        site.error("no-event", "Nothing has happened here, so `event` is empty.", hint, sure=sure)
    elif name == "event" and len(path) > 1:
        key, keys = path[1], site.event or ()
        if key not in keys and findings.whole((*site.at[:2], "when")) and not findings.lost(key):
            hint = f"Here it has: {', '.join(sorted(keys)[:20])}." if keys else "Change `when`."
            message = f"What wakes this rule gives no `event.{key[:60]}`."
            site.warn("no-event", message, findings.suggest(key, keys) or hint)


def _built_in(site: Site, path: Path, beside: Shape) -> Shape:
    name = path[0]
    if name in BUILT_IN_NAMES:
        check_in_reach(site, path)
        if path == ("greeting",) and site.findings.whole(("greetings",)):
            return Shape("number", 0, max(len(site.findings.world.greetings) - 1, 0))
        if path == ("turn",):
            return Shape("number", low=0)
        return site.choice if site.choice and path == ("choice",) else ANY
    if not site.findings.lost_section(name):
        message = f"No variable is called '{name}'."
        site.error("unknown-variable", message, _hint(site, name, beside))
    return ANY


def _hint(site: Site, name: str, beside: Shape) -> str:
    world = site.findings.world
    if id := world.variable_id(name):
        return f"Here a variable goes by its exact id: write `{_written(id)}`."
    if re.fullmatch(r"d\d+", name):
        return f'Write dice as `roll("{name}")`.'
    if name.lower() in ("yes", "no", "on", "off") and beside.kind != "text":
        return "Write `true` or `false`."
    quote = f'If it is text, put it in quotes: "{name}".'
    texts = (beside.item or beside).values or ()
    if any(fold(as_text(text)) == fold(name) for text in texts):
        return quote
    suggestion = site.findings.suggest(name, [*world.variables, *BUILT_IN_NAMES])
    if beside.kind in ("text", "list"):
        return f"{quote} {suggestion}".strip()
    if joined := next((id for id in world.variables if "-" in id and name in id.split("-")), None):
        return f"Write an id with a hyphen as `{_written(joined)}`."
    return suggestion or "Add it under `variables`, or put it in quotes if it is text."


def _written(id: str) -> str:
    return id if id.isidentifier() else f"var({as_json(id)})"
