"""What a world puts in the ledger before the story begins."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from hashlib import sha256

from ...spec.facts import Fact, Secret
from ...spec.macros import expand
from ...spec.panels import Panel, name_of
from ...spec.state import State
from ...spec.world import World
from .ledger import Assertion, Delta, Mention, Report
from .ledger.ledger import name_key
from .ledger.relations import LOCATED_IN, OWNED_BY, STATUS, TIME

Expand = Callable[[str], str]
# The id under which the ledger applies it.
WORLD = "world"


def declared(world: World, cast: Mapping[str, str], state: State | None = None) -> Delta:
    """`state` is the one that the story opens in. By default, the variables' starting values."""
    # A story may have opened in a version of the world that had fewer variables.
    starts = {id: variable.start for id, variable in world.variables.items()}
    state = replace(state, variables=starts | state.variables) if state else State("", starts)
    scope, player = state.scope("facts"), cast["user"]

    def expanded(text: str) -> str:
        return expand(text, scope, cast).strip()

    def has_player(names: Iterable[str]) -> bool:
        return name_key(player) in (name_key(expanded(name)) for name in names)

    entities = [Mention(name=player, kind="person", aliases=("you", "I", "me"))]
    if player != world.player:
        entities.append(Mention(name=player, aliases=(world.player,), shown=False))
    entities += _displayed(world, state)
    names = {name_key(name) for each in entities for name in (each.name, *each.aliases)}
    claims: list[Assertion] = []
    for id, fact in world.facts.items():
        subject, shown = expanded(fact.subject_or(id)), fact.shown or has_player(fact.known_by)
        if subject:
            entities.append(_subject(subject, fact, shown, names, expanded))
        known_by = tuple(map(expanded, fact.known_by))
        claims += [
            Assertion(
                subject="" if how == TIME else subject,
                relation=how,
                value=value,
                shown=shown,
                known_by=known_by,
                key=_key("facts", id, how, written),
            )
            for how, written in _statements(fact)
            if (value := expanded(written))
        ]
    reports: list[Report] = []
    for id, secret in world.secrets.items():
        claims.append(claim := _secret(id, secret, has_player(secret.known_by), expanded))
        entities += [Mention(name=expanded(name), shown=False) for name in secret.about]
        if cover := secret.cover:
            heard = has_player(cover.believed_by)
            reports.append(
                Report(
                    # Whom it is about may be just what the cover hides.
                    subject="" if heard else claim.subject,
                    value=expanded(cover.text),
                    speaker=expanded(cover.told_by),
                    listeners=tuple(map(expanded, cover.believed_by)),
                    lie=bool(cover.told_by),
                    shown=heard,
                    key=_key(id),
                )
            )
    return Delta(entities=tuple(entities), claims=tuple(claims), reports=tuple(reports))


def covers(world: World) -> dict[str, str]:
    """For the id of each cover story's claim, the id of the secret that it hides."""
    return {
        f"{WORLD}:reports:{_key(id)}": id for id, secret in world.secrets.items() if secret.cover
    }


def _key(*parts: str) -> str:
    """A player's correction stays with its fact when the world gains others, and names no id."""
    return sha256(ascii(parts).encode()).hexdigest()[:12]


def _subject(name: str, fact: Fact, shown: bool, taken: set[str], expanded: Expand) -> Mention:
    """One whose alias is the name of a speaker, or of something on a panel, is that one."""
    names = [name, *map(expanded, fact.aliases)]
    known = next((each for each in names if name_key(each) in taken), name)
    aliases = tuple(each for each in names if each != known)
    return Mention(name=known, kind=fact.kind or "other", aliases=aliases, shown=shown)


def _statements(fact: Fact) -> Iterator[tuple[str, str]]:
    yield from (("fact", fact.text), (LOCATED_IN, fact.place), (OWNED_BY, fact.held_by))
    yield STATUS, fact.status
    for name, values in fact.relations.items():
        yield from ((name, value) for value in values)


def _secret(id: str, secret: Secret, shown: bool, expanded: Expand) -> Assertion:
    return Assertion(
        subject=expanded(secret.about[0]) if secret.about else "",
        value=expanded(secret.text),
        secret=id,
        key=_key("secrets", id),
        shown=shown,
        known_by=tuple(map(expanded, secret.known_by)),
    )


def _displayed(world: World, state: State) -> Iterator[Mention]:
    """An id may give something away, so the player is shown only the name."""
    for id, speaker in world.speakers.items():
        yield Mention(name=speaker.name or id, kind="person", aliases=(id,), shown=False)
    for panel in world.shown_panels:
        seen = _seen(world, panel, state)
        groups = ("person", panel.people), ("item", panel.items), ("place", panel.places)
        for kind, things in groups:
            for id, thing in things.items():
                name, about = world.thing_name(id, [panel]), thing.description
                yield Mention(name=name, kind=kind, about=about, aliases=(id,), shown=False)
                if name_key(id) in seen or name_key(name) in seen:
                    yield Mention(name=name, kind=kind, about=about)


def _seen(world: World, panel: Panel, state: State) -> set[str]:
    """The things that a panel shows in this state."""
    variable = world.variables.get(panel.variable)
    if variable is None or variable.access("player") == "hidden":
        return set()
    if not world.is_active(panel.variable, state):
        return set()
    if panel.type == "map":
        return set(map(name_key, panel.known_places(state)))
    value = variable.seen_by("player", state.variables.get(panel.variable))
    return {name_key(name_of(each)) for each in value} if isinstance(value, list | dict) else set()
