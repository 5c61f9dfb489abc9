"""Faults of fact that code finds in the prose itself, since an observer can miss things.

It knows English and Chinese, and every doubt goes to the prose.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from ....runtime.canon.continuity import CANNOT_KNOW
from ....runtime.canon.findings import Finding
from ....runtime.canon.ledger import Claim, Delta, Entity, Ledger, Source
from ....runtime.canon.ledger.relations import GONE, STATUS
from ....runtime.canon.observer.chapters import in_third_person
from ....runtime.canon.observer.scene import Scene
from ....runtime.canon.prose import SPEECH
from ....spec.keywords import fold
from .. import cues
from ..knowing import could_know, hidden, hints, tells, watched

_HERE = Source("", 0)


def caught(scene: Scene, delta: Delta) -> Iterator[Finding]:
    """Each sentence is held against the ledger as the chapter has changed it by then."""
    now, past = scene.ledger.draft(), cues.remembered(scene)
    now.begin(delta.entities, _HERE)
    ids = dict.fromkeys((*scene.named, *(now.id_of(each.name) for each in delta.entities)))
    named = [now.entities[id] for id in ids if id in now.entities]
    people = [each for each in named if each.kind not in ("place", "item")]
    worded = watched(hidden(scene.ledger))
    secrets = [claim for claim in worded if tells(now, now.sentence(claim), scene.text)]
    speeches, starts = defaultdict[int, list[str]](list), [start for start, _ in scene.spans]
    for speech in SPEECH.finditer(scene.text):
        speeches[bisect_right(starts, speech.start())].append(speech[0])
    narration = SPEECH.sub(lambda match: "|" * len(match[0]), scene.text)
    parts = list(enumerate((*delta.claims, *delta.reports)))
    # Whatever has been flagged already, found again or given away.
    cleared: set[str] = set()

    def take(order: int) -> None:
        for number, part in parts:
            if part.order == order:
                now.take(part, f"draft:{number}", _HERE)

    take(0)
    for number, (start, end) in enumerate(scene.spans, 1):
        quote = scene.text[start:end].strip()
        told = in_third_person(narration[start:end], scene.voice)
        before = [now.truth.find(entity.id, STATUS) for entity in named]
        spoken = " ".join(speeches[number])
        for claim in (each for each in secrets if number not in past and each.id not in cleared):
            if tells(now, now.sentence(claim), spoken):
                cleared.add(claim.id)
                who = _speaker(now, narration, (start, end), scene.voice, people)
                if who and not cues.GUESSING.search(spoken) and _is_kept(now, who, claim):
                    yield _unknown(who, quote)
            elif cues.TELLING.search(told) and hints(now, now.sentence(claim), told):
                cleared.add(claim.id)
        take(number)
        for entity, status in zip(named, before, strict=True):
            if not status or status != now.truth.find(entity.id, STATUS):
                continue
            if number in past or entity.id in cleared:
                continue
            gone = fold(status.value) in GONE
            if gone and cues.finds(told) and re.search(cues.spelled(now, entity), told):
                cleared.add(entity.id)
            elif finding := cues.misuse(now, entity, status, told, quote):
                cleared.add(entity.id)
                yield finding


def _is_kept(now: Ledger, who: Entity, claim: Claim) -> bool:
    return not (now.truth.claims[claim.id].until or could_know(now, who.name, claim))


def _unknown(who: Entity, quote: str) -> Finding:
    message = f"Nothing in the story shows how {who.name} could know this."
    return Finding(CANNOT_KNOW, message, quote, f"{who.name} must neither say it nor act on it.")


def _speaker(
    now: Ledger, narration: str, span: tuple[int, int], viewpoint: str, people: list[Entity]
) -> Entity | None:
    """The one person whom this paragraph names as speaking."""
    start, end = span
    paragraph = narration[narration.rfind("\n", 0, start) + 1 : end - 1]
    paragraph = in_third_person(paragraph + narration[end - 1 :].partition("\n")[0], viewpoint)
    paragraph = re.sub(rf"我(?={cues.SAYING})", lambda _: viewpoint, paragraph)
    speakers = [
        entity
        for entity, name in ((each, cues.spelled(now, each)) for each in people)
        if re.search(rf"{name}{cues.SAYING}|\|\s*said {name}", paragraph)
    ]
    return speakers[0] if len(speakers) == 1 else None
