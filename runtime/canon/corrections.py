"""What a person can change in a story's canon. Each returns annotations, or raises `RefusedError`.

Each hangs as early as it can, so that a swipe of a later reply keeps it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...spec.keywords import fold
from ...spec.values import whole
from ..asking import refused
from .annotations import Addition, Annotation, Correction, Pin, Summary, Withdrawal
from .canon import Canon
from .ledger import RELATIONS, Amendment, Assertion, Claim, Delta, Entity, Mention, ThreadMove
from .ledger.ledger import name_key
from .ledger.relations import TIME
from .summaries import cover

LONGEST_NAME = 100
MOST_ALIASES = 30
LONGEST_LINE = 1000
LONGEST_PIN = 2000
LONGEST_PINS = 8000
LONGEST_SUMMARY = 8000

Made = list[Annotation[Any]]

_GONE = "it is no longer in this story's journal"


def reword(canon: Canon, id: str, text: str) -> Made:
    """A fact's value, an event's summary or a thread's title."""
    most = LONGEST_NAME if holds_a_name(canon, id) else LONGEST_LINE
    text = _checked("The correction", text, most)
    return [_correction(canon, Amendment(target=id, text=text))]


def strike(canon: Canon, id: str) -> Made:
    """A fact, an event, a thread or a flag."""
    if flag := next((flag for flag in canon.flags if flag.id == id), None):
        dismissal = Correction(Amendment(target=id, struck=True), flag.finding.message)
        return [canon.chronicle.on(flag.depth, dismissal)]
    return [_correction(canon, Amendment(target=id, struck=True))]


def describe(
    canon: Canon, entity: str, name: str, aliases: Sequence[str], about: str, kind: str
) -> Made:
    """Whatever is left as it reads stays as it is behind the story too."""
    known, ledger = _entity(canon, entity), canon.ledger
    name = _checked("The name", name, LONGEST_NAME)
    about = _checked("The description", about, LONGEST_LINE, may_be_empty=True)
    kind = _checked("The kind", kind, LONGEST_NAME)
    others = _aliases(name, [_checked("An alias", a, LONGEST_NAME) for a in aliases if a.strip()])
    if len(others) > MOST_ALIASES:
        raise refused("The list of aliases", f"it may have {MOST_ALIASES} at most")
    for each in (name, *others):
        if not name_key(each):
            raise refused(f"The name “{each}”", "it has only punctuation")
        taken = ledger.entity(each)
        # A refusal would give away one that the player has not met.
        if taken and taken.id != known.id and taken.shown:
            raise refused(f"The name “{each}”", "another entry has it; merge the two instead")
    given = {"text": name, "aliases": others, "about": about, "kind": kind}
    before = {
        "text": known.name,
        "aliases": known.aliases,
        "about": known.about,
        "kind": known.kind,
    }
    changes = {key: value for key, value in given.items() if value != before[key]}
    if "text" in changes:
        # Or the old name would come back as an alias, the next time that it is mentioned.
        changes["aliases"] = others
    return [_entity_correction(canon, known, changes)]


def merge(canon: Canon, entity: str, into: str) -> Made:
    """All that is known of `entity` goes to `into`, whose name stands."""
    gone, kept = _entity(canon, entity), _entity(canon, into)
    if gone.id == kept.id:
        raise refused("Merging", "those two are one already")
    names = [*kept.aliases, gone.name, *gone.aliases]
    # If it was renamed, the story still has it under its first name.
    first = gone.id.removeprefix("entity:")
    if gone.id in canon.ledger.amendments and _has_been_read(canon, first):
        names.append(first)
    changes = {"text": kept.name, "kind": kept.kind, "aliases": _aliases(kept.name, names)}
    merger = _entity_correction(canon, kept, changes)
    merger = replace(merger, body=replace(merger.body, was=gone.name, shown=_is_met(canon, gone)))
    # Its own corrections would hold on to its names. This one is withdrawn with the merger.
    release = replace(merger, id=f"{merger.id}:merged", body=Correction(Amendment(target=gone.id)))
    return [merger, release]


def strike_entity(canon: Canon, entity: str) -> Made:
    """All that was said of it goes too."""
    return [_entity_correction(canon, _entity(canon, entity), {"struck": True})]


def add_fact(canon: Canon, subject: str, kind: str, relation: str, value: str) -> Made:
    """It is true, and the player knows it. `kind` is for a subject that is new."""
    if (how := RELATIONS.get(relation)) is None:
        raise refused("The fact", f"its relation must be one of {', '.join(RELATIONS)}")
    subject = "" if relation == TIME else subject
    subject = _checked("The name", subject, LONGEST_NAME, may_be_empty=True)
    if how.phrase and relation != TIME and not name_key(subject):
        raise refused("The fact", "it must say who or what it is about")
    value = _checked("The fact", value, LONGEST_NAME if how.names else LONGEST_LINE)
    said, ledger = Assertion(subject=subject, relation=relation, value=value), canon.ledger
    claim = ledger.id_of(subject), relation, ledger.value_of(said)
    if ledger.shown.holds(*claim) and ledger.truth.holds(*claim):
        raise refused("The fact", "the journal has it already")
    kind = _checked("The kind", kind, LONGEST_NAME)
    delta = Delta(entities=(Mention(name=subject, kind=kind),) if subject else (), claims=(said,))
    # It must follow all that it may overrule.
    depth = max((_before_reply(canon), *_depths_about(canon, claim[0], relation)))
    return [canon.chronicle.on(depth, Addition(delta, canon.chronicle.player))]


def move_thread(canon: Canon, id: str, closed: bool) -> Made:
    if (thread := canon.ledger.threads.get(id)) is None:
        raise refused("Closing or opening that thread", _GONE)
    # Its first title still finds it when a new one is undone.
    title = id.removeprefix("thread:") if id in canon.ledger.amendments else thread.title
    move = ThreadMove(title=title, move="close" if closed else "open")
    return [canon.chronicle.on(thread.advanced.at, Addition(Delta(threads=(move,))))]


def pin(canon: Canon, text: str, step: str | None = None) -> Made:
    steps = canon.chronicle.steps
    if step is not None and step not in steps:
        raise refused("Pinning that message", "it is not in this branch of the story")
    depth = _before_reply(canon) if step is None else steps.index(step)
    return [canon.chronicle.on(depth, _pin(canon, text))]


def rewrite(canon: Canon, id: str, text: str) -> Made:
    """A pinned note, or a summary that is in use."""
    old = next((each for each in (*canon.having(Pin), *cover(canon)) if each.id == id), None)
    if old is None:
        raise refused("The edit", _GONE)
    if isinstance(old.body, Pin):
        body = _pin(canon, text, id)
    else:
        body = replace(old.body, text=_checked("The summary", text, LONGEST_SUMMARY), edited=True)
    return [Annotation(step=old.step, depth=old.depth, span=old.span, replaces=id, body=body)]


def withdraw(canon: Canon, id: str) -> Made:
    """Undo a correction, remove a pinned note, or have a summary written again."""
    made = [
        Annotation(step=each.step, depth=each.depth, replaces=each.id, body=Withdrawal())
        for each in canon.sight.placed
        if each.id in (id, f"{id}:merged") and isinstance(each.body, Correction | Pin | Summary)
    ]
    if not made:
        raise refused("Taking that back", _GONE)
    return made


def require_met(canon: Canon, names: Iterable[str]) -> None:
    """Every other name is refused alike, or the journal would tell whom a guess belongs to."""
    shown = (each.shown for each in canon.ledger.entities.values() if each.shown)
    met = {name_key(name) for each in shown for name in (each.name, *each.aliases)}
    for name in names:
        if name.strip() and name_key(name) not in met:
            reason = "in a world that is for play only, a name must be in the journal already"
            raise refused(f"The name “{name[:LONGEST_NAME]}”", reason)


def is_naming(relation: str) -> bool:
    """Whether a fact's value is an entity's name."""
    return relation in RELATIONS and bool(RELATIONS[relation].names)


def holds_a_name(canon: Canon, id: str) -> bool:
    return (claim := _claim(canon, id)) is not None and is_naming(claim.relation)


def repair_hint(canon: Canon, step: str) -> str:
    """What the narrator is told, to write this reply again."""
    repairs = dict.fromkeys(flag.finding.repair for flag in canon.flags if flag.step == step)
    if not repairs:
        raise refused("The repair", "that reply is no longer flagged")
    return " ".join(repairs)


def _checked(what: str, typed: str, most: int, *, may_be_empty: bool = False) -> str:
    text = whole(typed).strip()
    if len(text) > most:
        raise refused(what, f"it has {len(text):,} characters, and may have {most:,} at most")
    if not (text or may_be_empty):
        raise refused(what, "it is empty")
    return text


def _pin(canon: Canon, text: str, replaces: str | None = None) -> Pin:
    text = _checked("The note", text, LONGEST_PIN)
    total = len(text) + sum(len(p.body.text) for p in canon.having(Pin) if p.id != replaces)
    if total > LONGEST_PINS:
        reason = f"pinned notes may have {LONGEST_PINS:,} characters in all, and would have"
        raise refused("The note", f"{reason} {total:,}")
    return Pin(text)


def _before_reply(canon: Canon) -> int:
    return max(canon.line.latest_reply().head.depth - 1, 0)


def _claim(canon: Canon, id: str) -> Claim | None:
    ledger = canon.ledger
    layers = ledger.shown, ledger.truth, *ledger.beliefs.values()
    held = (claims[id] for claims in (ledger.heard, *(a.claims for a in layers)) if id in claims)
    return next(held, None)


def _correction(canon: Canon, amendment: Amendment) -> Annotation[Correction]:
    ledger, id, shown = canon.ledger, amendment.target, True
    if claim := _claim(canon, id):
        shown = id in ledger.shown.claims or id in ledger.heard
        words = (claim.subject, claim.value) if amendment.struck else (claim.value,)
        was, depth = ": ".join(_name(canon, word) for word in words if word), claim.source.at
    elif event := ledger.events.get(id):
        was, depth = event.summary, event.source.at
    elif thread := ledger.threads.get(id):
        was, depth = thread.title, thread.source.at
    else:
        raise refused("The correction", _GONE)
    made_by = id.partition(":")[0]
    depth = next((each.depth for each in canon.sight.placed if each.id == made_by), depth)
    return canon.chronicle.on(depth, Correction(amendment, was, shown))


def _name(canon: Canon, word: str) -> str:
    entity = canon.ledger.entities.get(word)
    return (entity.shown or entity).name if entity else word


def _entity(canon: Canon, name: str) -> Entity:
    """As the player knows it, if they do: what a correction says of it, they will read."""
    if (entity := canon.ledger.entity(name)) is None:
        raise refused(f"Changing “{name[:LONGEST_NAME]}”", _GONE)
    return entity.shown or entity


def _is_met(canon: Canon, entity: Entity) -> bool:
    return canon.ledger.entities[entity.id].shown is not None


def _entity_correction(
    canon: Canon, entity: Entity, changes: dict[str, Any]
) -> Annotation[Correction]:
    """Only a record's last amendment holds, so it repeats those before."""
    amendment = canon.ledger.amendments.get(entity.id) or Amendment(target=entity.id)
    correction = Correction(
        amendment.model_copy(update=changes), entity.name, _is_met(canon, entity)
    )
    return canon.chronicle.on(canon.ledger.entities[entity.id].source.at, correction)


def _aliases(name: str, names: Sequence[str]) -> tuple[str, ...]:
    first = {name_key(name): name}
    for each in names:
        first.setdefault(name_key(each), each)
    return tuple(first.values())[1:]


def _has_been_read(canon: Canon, words: str) -> bool:
    return any(words in fold(passage.text) for passage in canon.chronicle.passages)


def _depths_about(canon: Canon, subject: str, relation: str) -> Iterator[int]:
    ledger = canon.ledger
    for claim in (*ledger.truth.claims.values(), *ledger.shown.claims.values()):
        if claim.subject == subject and (subject or claim.relation == relation == TIME):
            yield (claim.until or claim.source).at
    for event in ledger.events.values():
        if subject in (*event.actors, *event.uses):
            yield event.source.at
