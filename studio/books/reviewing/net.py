"""Faults of fact that code finds in the prose itself, since an observer can miss things.

It knows English and Chinese, and every doubt goes to the prose.
"""

import re
from collections.abc import Iterator

from ....runtime.canon.continuity import CANNOT_KNOW, DEAD_ACTS, ITEM_GONE
from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Claim, Delta, Entity, Source
from ....runtime.canon.ledger.ledger import name_key
from ....runtime.canon.ledger.relations import DEAD, GONE, STATUS
from ....runtime.canon.observer.chapters import in_third_person
from ....runtime.canon.observer.scene import Scene, terms
from ....runtime.canon.prose import SPEECH
from ....spec.keywords import fold
from ..standing import Standing
from . import cues

# The share of a secret's words that gives it away.
_TOLD = 0.75


def caught(standing: Standing, scene: Scene, delta: Delta) -> Iterator[Finding]:
    """Each sentence is held against the ledger as the chapter has changed it by then."""
    now, past = scene.ledger.draft(), cues.remembered(scene)
    now.begin(delta.entities, here := Source("draft", standing.number))
    ids = dict.fromkeys((*scene.named, *(now.id_of(each.name) for each in delta.entities)))
    named = [(now.entities[id], _spelled(now.entities[id])) for id in ids if id in now.entities]
    people = [each for each in named if each[0].kind not in ("place", "item")]
    secrets = [(c, terms(now.sentence(c))) for c in scene.ledger.guarded()]
    secrets = [(c, words) for c, words in secrets if len(words) > 2 and _has(scene.terms, words)]
    speeches = [match.span() for match in SPEECH.finditer(scene.text)]
    narration = SPEECH.sub(lambda match: "|" * len(match[0]), scene.text)
    parts = sorted((*delta.claims, *delta.reports), key=lambda part: part.order)
    # Whatever has been flagged already, found again or given away.
    cleared: set[str] = set()
    for number, (start, end) in enumerate(scene.spans, 1):
        quote, told = (
            scene.text[start:end].strip(),
            in_third_person(narration[start:end], scene.voice),
        )
        before = [now.truth.find(entity.id, STATUS) for entity, _ in named]
        spoken = " ".join(scene.text[a:b] for a, b in speeches if start <= a < end)
        for claim, words in secrets if number not in past else ():
            if claim.id in cleared:
                continue
            if _has(terms(spoken), words):
                cleared.add(claim.id)
                who = _speaker(narration, start, end, scene.voice, people)
                sure = not (cues.GUESSING.search(spoken) or re.search("[?？]", spoken))
                if who and sure and now.kept_from(who.id, standing.statement(claim)):
                    yield _unknown(who, quote)
            elif cues.TELLING.search(told) and _has(terms(told), words, 0.5):
                cleared.add(claim.id)
        for n, part in enumerate(parts):
            if part.order == number:
                now.take(part, f"draft:{n}", here)
        for (entity, name), status in zip(named, before, strict=True):
            if not status or status != now.truth.find(entity.id, STATUS):
                continue
            if number in past or entity.id in cleared or not re.search(name, told, re.IGNORECASE):
                continue
            if (
                fold(status.value) in GONE
                and cues.FINDING.search(told)
                and not cues.UNREAL.search(told)
            ):
                cleared.add(entity.id)
            elif finding := _impossible(entity, name, status, told, quote):
                cleared.add(entity.id)
                yield finding


def _impossible(entity: Entity, name: str, status: Claim, told: str, quote: str) -> Finding | None:
    state = fold(status.value)
    if state == DEAD and not cues.LIFELESS.search(told):
        # After "of" or "like", the name is not the verb's subject.
        deed = r"(?<!\bof )(?<!\blike )(?<!\bas )(?<!\bway )(?<!\bfor )(?<!\bto )(?<![像着对给])"
        deed = rf"{deed}{name}{cues.ACTING}|\|\s*(?:said|asked|replied) {name}(?!['’])"
        check, message, repair = DEAD_ACTS, f"{entity.name} is dead.", "They cannot act or speak."
    elif state in GONE:
        deed = cues.USING + name
        check, message, repair = ITEM_GONE, f"{entity.name} was {state}.", "Nobody can use it."
    else:
        return None
    match = re.search(deed, told, re.IGNORECASE)
    if not match or cues.UNREAL.search(told[: match.end()]):
        return None
    # A Will or a Hope is a name only with its capital.
    if state == DEAD and entity.name[0].isupper() and match[0].islower():
        return None
    if re.search(r"\bhad\s+(?:\w+\s+)?$", told[: match.start()]):
        return None
    return Finding(check, message[0].upper() + message[1:], quote, repair, against=status.source)


def _unknown(who: Entity, quote: str) -> Finding:
    message = f"Nothing in the story shows how {who.name} could know this."
    return Finding(CANNOT_KNOW, message, quote, f"{who.name} must neither say it nor act on it.")


def _speaker(
    narration: str, start: int, end: int, viewpoint: str, people: list[tuple[Entity, str]]
) -> Entity | None:
    """The one person whom this paragraph names as speaking."""
    paragraph = narration[narration.rfind("\n", 0, start) + 1 : end - 1]
    paragraph = in_third_person(paragraph + narration[end - 1 :].partition("\n")[0], viewpoint)
    paragraph = re.sub(rf"我(?={cues.SAYING})", lambda _: viewpoint, paragraph)
    speakers = [
        entity
        for entity, name in people
        if re.search(rf"{name}{cues.SAYING}|\|\s*said {name}", paragraph, re.IGNORECASE)
    ]
    return speakers[0] if len(speakers) == 1 else None


def _spelled(entity: Entity) -> str:
    names = "|".join(re.escape(name_key(name)) for name in (entity.name, *entity.aliases))
    return rf"(?<![A-Za-z])(?:{names})(?![A-Za-z])"


def _has(found: set[str], words: set[str], share: float = _TOLD) -> bool:
    return len(found & words) >= share * len(words)
