"""What can be illustrated, in the words that the player has read, and the pictures it has."""

from typing import NamedTuple

from ..asking import refused
from ..events import IllustrationView, Subject
from ..transcript import plain
from .annotations import Annotation, Illustration
from .canon import Canon
from .ledger import Entity
from .ledger.relations import LOCATED_IN, OWNED_BY
from .prose import SPEECH, whole_sentences

# In characters. The strictest models take a prompt of 1,000.
_STYLE, _WORDS, _ALT, _ENOUGH = 300, 620, 140, 80
_USUAL_STYLE = "A painted book illustration, atmospheric, with no lettering."


class Commission(NamedTuple):
    # Where the picture will hang, and the entity that it is of, if it is not of that step.
    depth: int
    entity: str
    prompt: str
    alt: str


def commission(canon: Canon, subject: Subject) -> Commission:
    """Raises `RefusedError` for what the player cannot see on this line."""
    style = plain(canon.chronicle.world.theme.illustration)[:_STYLE] or _USUAL_STYLE
    if subject.of == "item":
        if not (item := _met(canon, subject.name)):
            raise refused("Illustrating", "that is not in this story's journal")
        words = _start(_described(canon, item), _WORDS)
        prompt = f"{style}\nOne object, alone on a plain background: {words}"
        # As early as it can, so that it lasts for as long as the item does.
        return Commission(item.source.at, item.id, prompt, "")
    passages = reversed(canon.chronicle.passages)
    if not (
        told := next((p for p in passages if (p.step, p.part) == (subject.name, "text")), None)
    ):
        raise refused("Illustrating", "that is not one of the narrator's messages")
    # A model would letter the speech into the picture.
    words = plain(SPEECH.sub(" ", told.text))
    words = words if len(words.encode()) >= _ENOUGH else plain(told.text)
    prompt = f"{style}\nThe scene: {_start(words, _WORDS)}"
    return Commission(told.depth, "", prompt, _start(words, _ALT))


def pictures(canon: Canon) -> list[tuple[Subject, Annotation[Illustration]]]:
    """An item goes by the name that the player knows it by now."""
    found = []
    for each in canon.having(Illustration):
        if not each.body.entity:
            found.append((Subject(of="step", name=each.step), each))
        elif (entity := canon.ledger.entities.get(each.body.entity)) and entity.shown:
            found.append((Subject(of="item", name=entity.shown.name), each))
    return found


def illustrations(canon: Canon) -> list[IllustrationView]:
    return [
        IllustrationView(
            id=each.id,
            subject=subject,
            alt=each.body.alt or subject.name,
            width=each.body.width,
            height=each.body.height,
        )
        for subject, each in pictures(canon)
    ]


def _met(canon: Canon, name: str) -> Entity | None:
    """By the name in the journal alone: any other would tell that two names are one thing."""
    entity = canon.ledger.entity(name)
    return entity.shown if entity and entity.shown and entity.shown.name == name else None


def _described(canon: Canon, item: Entity) -> str:
    """In the story's own words, since a fact's sentence may hold a name that was never told."""
    claims = [
        claim
        for claim in canon.ledger.shown.claims.values()
        if claim.subject == item.id and not claim.until
        if claim.relation not in (LOCATED_IN, OWNED_BY)
    ]
    parts = item.name, item.about, *(claim.source.quote for claim in claims)
    return ". ".join(dict.fromkeys(plain(part).rstrip(".") for part in parts if part))


def _start(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    sentences = whole_sentences(text[:most])
    return sentences if 3 * len(sentences) > most else f"{text[: most - 1]}…"
