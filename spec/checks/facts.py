"""Facts and secrets."""

import re
from collections.abc import Iterable, Iterator

from ..facts import Fact, Secret
from ..keywords import Keyword, Matcher, fold
from ..problems import Place
from ..world import World
from .findings import Findings
from .inference import check_condition
from .macros import check_macros
from .names import Site
from .triggers import stays_false
from .wiring import Wiring

# The keys that hold the names of characters.
_NAMING = {"known_by", "believed_by", "told_by"}
_CAPITALISED = re.compile(r"\b[A-Z]\w+")
# A shorter text may be in an entry by chance.
_SHORTEST_TELLING = 12


def check_facts(findings: Findings, wiring: Wiring) -> None:
    world = findings.world
    names: list[tuple[Place, str]] = []
    for group, parts in (("facts", world.facts), ("secrets", world.secrets)):
        for id, part in parts.items():
            site = Site(findings, (group, id))
            for at, text in part.texts():
                check_macros(site.within(*at), text)
                if _NAMING.intersection(at) and at[0] != "relations" and "{{" not in text:
                    names.append(((group, id, *at), text))
            if isinstance(part, Secret):
                _check_secret(site, part, wiring)
            elif findings.whole(site.at):
                _check_fact(site, part, id)
    _check_names(findings, names)
    _check_exposure(findings)


def _check_fact(site: Site, fact: Fact, id: str) -> None:
    if not (fact.text.strip() or fact.subject_or(id)):
        site.warn("unused-setting", "This fact states nothing.", "Give it a `text` or a `subject`.")
    if fact.place and fact.held_by:
        message = "A thing is either in a place or held by someone, so `in` is ignored."
        site.within("in").warn("unused-setting", message, "Say where its holder is instead.")


def _check_secret(site: Site, secret: Secret, wiring: Wiring) -> None:
    findings, condition = site.findings, secret.condition
    earlier = len(findings.problems)
    outcome = "only those who know it bring" if secret.known_by else "nothing brings"
    check_condition(site.within("if"), condition, f"{outcome} this secret out")
    if len(findings.problems) > earlier or not findings.whole(site.at):
        return
    if not secret.known_by and (condition is None or stays_false(site, condition, wiring)):
        why = "nothing can make its `if` true" if condition else "it has no `if`"
        message = f"This secret can never come out: nobody knows it, and {why}."
        site.warn("sealed-secret", message, "Name someone in `known_by`, or give it an `if`.")
    knowers = set(map(fold, secret.known_by))
    for number, name in enumerate(secret.cover.believed_by if secret.cover else ()):
        if fold(name) in knowers:
            message = f"'{name[:60]}' knows the secret, and so does not believe its cover."
            at = site.within("cover", "believed_by", number)
            at.warn("unused-setting", message, "Take the name out of one of the two lists.")


def _check_names(findings: Findings, names: list[tuple[Place, str]]) -> None:
    """One whom nothing else names is misspelt, or will never walk into a scene."""
    declared = list(_declared_names(findings.world)) if names else []
    wanted = {fold(name) for _, name in names} - set(map(fold, declared))
    if not wanted:
        return
    prose = "\n".join([*declared, *_prose(findings.world)])
    found = Matcher((Keyword.plain(name, True, False), name) for name in wanted).find(prose)
    missing = [(at, name) for at, name in names if fold(name) in wanted - found]
    known = {*declared, *_CAPITALISED.findall(prose)} if missing else set()
    for at, name in missing:
        if not findings.lost(name):
            message = f"'{name[:60]}' is named nowhere else, so the story may never bring them in."
            hint = findings.suggest(name, known) or "Describe them in an entry or a fact."
            findings.warn("unknown-character", message, hint, at)


def _declared_names(world: World) -> Iterator[str]:
    yield from (world.player, world.character)
    for id, speaker in world.speakers.items():
        yield from (id, speaker.name)
    for id, person in (each for panel in world.panels for each in panel.people.items()):
        yield from (id, person.name)
    for id, fact in world.facts.items():
        yield from (fact.subject_or(id), *fact.aliases, fact.held_by)


def _prose(world: World) -> Iterator[str]:
    """All that the narrator or the player may read a name in."""
    for fact in world.facts.values():
        yield from (fact.text, *(value for each in fact.relations.values() for value in each))
    yield from _texts_in(world.model_dump(include={"greetings", "entries", "variables", "rules"}))


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        inner: Iterable[object] = value.items() if isinstance(value, dict) else value
        for each in inner:
            yield from _texts_in(each)


def _check_exposure(findings: Findings) -> None:
    world = findings.world
    texts = {id: fold(secret.text).rstrip(".!。") for id, secret in world.secrets.items()}
    telling = {id: text for id, text in texts.items() if len(text.encode()) >= _SHORTEST_TELLING}
    if not telling:
        return
    matcher = Matcher((Keyword(text), id) for id, text in telling.items())
    open_texts = [
        *(
            (f"the entry '{id}', which is always sent", entry.text)
            for id, entry in world.entries.items()
            if entry.enabled and not (entry.triggered or entry.book or "{{if" in entry.text)
        ),
        *((f"the fact '{id}'", fact.text) for id, fact in world.facts.items()),
        *(("a greeting", greeting.text) for greeting in world.greetings),
    ]
    exposed = {id: where for where, text in open_texts for id in sorted(matcher.find(text))}
    for id, where in exposed.items():
        message = f"The narrator reads this secret anyway, in {where}."
        findings.warn("exposed-secret", message, "Take it out of there.", ("secrets", id))
