"""From what was proposed about a turn to a delta that its words bear out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from ....spec.keywords import fold
from ....spec.values import whole
from ...models.connection import explain
from ..annotations import Observation
from ..ledger import Assertion, Claim, Deed, Delta, Mention, Report, Statement, ThreadMove
from ..ledger.ledger import name_key
from ..ledger.relations import (
    ALIVE,
    DEAD,
    DESTROYED,
    LOCATED_IN,
    LOST,
    OWNED_BY,
    RELATIONS,
    STATUS,
    TIME,
)
from ..proposing import UnfitError
from ..quotes import is_quoted, located
from .answer import (
    KINDS,
    LISTS,
    PLACINGS,
    Disclosure,
    Fact,
    Happening,
    Named,
    Speech,
    Stated,
    Turning,
)
from .scene import FIRST_PERSON, SECOND_PERSON, Scene, terms

_LONGEST_NAME, _LONGEST_TEXT, _LONGEST_QUOTE, _MOST_NAMES = 60, 240, 400, 8
NO_NAMES = frozenset(
    """he him his she her hers it its they them their we us our this that someone somebody anyone
    everyone everybody nobody none nothing something unknown narrator here there
    彼 彼女 それ 誰か 他 她 它 他们 我们""".split()  # noqa: SIM905
)
_RELATIONS = {
    **dict.fromkeys((*PLACINGS, "location", "in", "at"), LOCATED_IN),
    **dict.fromkeys(("held_by", "carried_by"), OWNED_BY),
    **dict.fromkeys(("is", "property", "trait"), "has_property"),
    **{name: name for name in RELATIONS},
}
# Each word for a status: the ledger's own, and whether the word ends it.
STATUSES = {
    word: meaning
    for words, meaning in {
        "dead died dies killed slain deceased murdered drowned 死亡 死んだ 死了 已死 身亡": (
            DEAD,
            False,
        ),
        "alive living revived resurrected survived undead 生存 復活 复活 活着": (ALIVE, False),
        "lost missing 紛失 丢失": (LOST, False),
        "destroyed shattered burnt burned consumed 破壊 摧毁": (DESTROYED, False),
        "found recovered": (LOST, True),
        "repaired mended restored": (DESTROYED, True),
    }.items()
    for word in words.split()
}


class _DroppedError(Exception):
    """Why an item is left out. It never repeats the item's own words, which may hold a secret."""


def verify(
    scene: Scene, answer: Mapping[str, Any], secrets: Sequence[Claim] = (), known: str = ""
) -> Observation:
    """`secrets` and `known` are what the model was told. Raises `UnfitError` if it has no list."""
    lists = {key: items for key in LISTS if isinstance(items := answer.get(key), list)}
    if not lists:
        raise UnfitError(f"It has none of the lists {', '.join(LISTS)}.")
    verifier = _Verifier(scene, secrets, known)
    dropped = [f"{key}: it is not a list." for key in LISTS if key not in lists and answer.get(key)]
    for key, items in lists.items():
        shape, most = LISTS[key]
        dropped += [f"{key}: only the first {most} were read."] * (len(items) > most)
        for number, item in enumerate(items[:most], 1):
            try:
                verifier.take(shape.model_validate(item))
            except ValidationError as error:
                dropped.append(f"{key} {number}: it has the wrong shape ({explain(error)[:120]}).")
            except _DroppedError as reason:
                dropped.append(f"{key} {number}: {reason}.")
    return Observation(verifier.delta(), tuple(dropped))


class _Verifier:
    def __init__(self, scene: Scene, secrets: Sequence[Claim], known: str) -> None:
        self._scene = scene
        self._ledger = scene.ledger
        self._secrets = secrets
        self._kept: list[Mention | Assertion | Report | Deed | ThreadMove] = []
        # Words that the model can have had only from a secret.
        hidden = terms(" ".join(scene.ledger.sentence(c) for c in secrets if not self._is_shown(c)))
        self._telltale = hidden and hidden - scene.terms - terms(known)

    def delta(self) -> Delta:
        def having(kind: type) -> tuple[Any, ...]:
            return tuple(dict.fromkeys(each for each in self._kept if isinstance(each, kind)))

        return Delta(
            entities=having(Mention),
            claims=having(Assertion),
            reports=having(Report),
            events=having(Deed),
            threads=having(ThreadMove),
        )

    def take(self, item: object) -> None:
        match item:
            case Named():
                self._kept.append(self._mention(item))
            case Fact():
                self._kept.append(self._fact(item))
            case Speech():
                self._kept.append(self._speech(item))
            case Happening():
                self._kept.append(self._deed(item))
            case Turning():
                self._kept.append(self._move(item))
            case Disclosure():
                self._kept.append(self._disclosure(item))

    def _mention(self, item: Named) -> Mention:
        name, kind, about = self._name(item.name), fold(item.kind), ""
        aliases = [each for each in self._names(item.aliases) if each not in (name, self._player)]
        with suppress(_DroppedError):
            about = self._text(item.about)
        if name == self._player:
            return Mention(name=name)
        # A known one under a new name would else be recorded twice.
        names = sorted((name, *aliases), key=lambda each: not self._ledger.entity(each))
        kind = kind if kind in KINDS else "other"
        return Mention(name=names[0], kind=kind, aliases=tuple(names[1:]), about=about)

    def _fact(self, item: Fact) -> Assertion:
        at = self._narrated(item.quote)
        if self._scene.is_only_spoken(at["quote"]):
            raise _DroppedError("a character says it, which does not make it true")
        stated, ends = self._stated(item, self._scene.voice)
        witnesses = self._names(item.witnesses, self._scene.voice)
        return Assertion(
            **stated | at,
            ends=ends or item.ends,
            known_by=witnesses,
            private=item.private,
            manner=PLACINGS.get(_word(item.relation), "is"),
        )

    def _speech(self, item: Speech) -> Report:
        speaker = self._name(item.speaker, self._scene.voice)
        stated, ends = self._stated(item, speaker)
        if ends:
            stated["value"] = self._text(item.value)
        return Report(
            **stated | self._spoken(item.quote, speaker),
            speaker=speaker,
            listeners=tuple(each for each in self._names(item.listeners) if each != speaker),
            lie=item.manner == "lies",
            guess=item.manner == "guesses",
            recalled=item.recalled,
        )

    def _deed(self, item: Happening) -> Deed:
        at = self._narrated(item.quote)
        return Deed(
            **at,
            summary=self._text(item.summary),
            actors=self._names(item.actors, self._scene.voice),
            place="".join(name for name in self._names([item.place]) if name != self._player),
            uses=tuple(name for name in self._names(item.uses) if name != self._player),
            recalled=item.recalled,
        )

    def _move(self, item: Turning) -> ThreadMove:
        quote, title = self._narrated(item.quote)["quote"], self._text(item.title)
        if item.move == "close" and not self._ledger.has_thread(title):
            raise _DroppedError("it closes a thread that was never opened")
        return ThreadMove(title=title, move=item.move, quote=quote)

    def _disclosure(self, item: Disclosure) -> Assertion | Report | Deed:
        if not 0 < item.number <= len(self._secrets):
            raise _DroppedError("no secret has its number")
        claim, scene = self._secrets[item.number - 1], self._scene
        names = RELATIONS[claim.relation].names if claim.relation in RELATIONS else ""
        # Whom a secret is about may be more than the turn has told.
        stated: dict[str, Any] = {
            "subject": scene.name(claim.subject),
            "relation": claim.relation,
            "value": scene.name(claim.value) if names else claim.value,
            "secret": claim.secret,
        }
        if not stated["value"] or (claim.subject and not claim.secret and not stated["subject"]):
            raise _DroppedError("the turn does not name what it is about")
        to = self._names(item.to)
        # These two put the secret's own words in the journal, and unlock it for good.
        told = item.how == "told" and self._name(item.by, scene.voice) != self._player
        is_new = claim.secret and not self._is_shown(claim)
        if (told or item.how == "narrated") and is_new and not scene.could_tell(claim):
            raise _DroppedError("the narration has no word of the secret")
        if item.how == "narrated":
            at = self._narrated(item.quote)
            return Assertion(**stated | at, known_by=to, private=True)
        by = self._name(item.by, scene.voice)
        if item.how == "acted_on":
            at, known = self._narrated(item.quote), (Statement(**stated),)
            return Deed(**at, summary=at["quote"][:_LONGEST_TEXT], actors=(by,), relies_on=known)
        at = self._spoken(item.quote, by)
        if item.how == "confided":
            # Which secret it was is unsure, so this only clears them of knowing too much.
            stated |= {"subject": "", "value": at["quote"]} if claim.secret else {}
            return Report(**stated | at, speaker=by, listeners=to, guess=True, shown=False)
        # The player hitting on a secret is not the story confirming it.
        guess = item.how == "guessed" or (by == self._player and not self._is_shown(claim))
        if guess and claim.secret:
            stated |= {"subject": "", "value": at["quote"]}
        return Report(**stated | at, speaker=by, listeners=to, guess=guess)

    def _stated(self, item: Stated, voice: str) -> tuple[dict[str, Any], bool]:
        """A statement in the ledger's terms, and whether it tells of something ending."""
        if (how := _RELATIONS.get(_word(item.relation))) is None:
            raise _DroppedError("its relation is not one of those listed")
        whole_sentence, ends = how == TIME or not RELATIONS[how].phrase, False
        if how == TIME:
            subject = ""
        elif whole_sentence:
            subject = "".join(self._names([item.subject], voice))
        else:
            subject = self._name(item.subject, voice)
        value = self._name(item.value, voice) if RELATIONS[how].names else self._text(item.value)
        if how in (STATUS, "condition", "has_property"):
            how, value, ends = self._status(subject, how, value)
        if RELATIONS[how].names and self._ledger.id_of(subject) == self._ledger.id_of(value):
            raise _DroppedError("it relates something to itself")
        if (how, subject) == (OWNED_BY, self._player):
            subject, value = value, subject
        return {"subject": subject, "relation": how, "value": value}, ends

    def _status(self, subject: str, how: str, value: str) -> tuple[str, str, bool]:
        """A status is one of four words, which continuity reads. Any other is a condition."""
        status, ends = STATUSES.get(name_key(value), ("", False))
        entity = self._ledger.entity(subject)
        # A person can be lost, or burned, and go on acting.
        of_thing = status and how == STATUS and not (entity and entity.kind == "person")
        if status in (DEAD, ALIVE) or of_thing:
            return STATUS, status, ends
        return "condition" if how == STATUS else how, value, False

    def _narrated(self, quote: str) -> dict[str, Any]:
        quote = (located(quote, self._scene.text) or whole(quote)).strip()[:_LONGEST_QUOTE]
        if order := self._scene.order(quote):
            return {"quote": quote, "order": order}
        if is_quoted(quote, self._scene.said):
            raise _DroppedError("only the player says so")
        raise _DroppedError("its quote is not in the narration")

    def _spoken(self, quote: str, speaker: str) -> dict[str, Any]:
        own = whole(quote).strip()[:_LONGEST_QUOTE]
        if speaker == self._player and is_quoted(own, self._scene.said):
            return {"quote": own, "order": 0}
        return self._narrated(quote)

    @property
    def _player(self) -> str:
        return self._scene.player

    def _name(self, written: str, voice: str = "") -> str:
        """As it was written, since the ledger's own name for it may be a hidden one."""
        name = " ".join(whole(written).split()).strip('*_"“”')
        name = re.sub(r"^(?:your|my|his|her|their) ", "", name, flags=re.IGNORECASE)
        key = name_key(name)
        if key in FIRST_PERSON:
            return voice or self._player
        if key in SECOND_PERSON or self._ledger.id_of(name) == self._ledger.player:
            return self._player
        if key in NO_NAMES or not any(map(str.isalnum, key)) or len(name) > _LONGEST_NAME:
            raise _DroppedError("it has a pronoun, or nothing like a name, where a name belongs")
        seen = self._scene.seen(self._ledger.id_of(name))
        known = seen and key in map(name_key, (seen.name, *seen.aliases))
        if not (known or self._scene.has_name(name)):
            raise _DroppedError("it has a name that is in neither the turn nor the ledger")
        return name

    def _names(self, written: Iterable[str], voice: str = "") -> tuple[str, ...]:
        """Those that hold up."""
        names = []
        for each in list(written)[:_MOST_NAMES]:
            with suppress(_DroppedError):
                names.append(self._name(each, voice))
        return tuple(dict.fromkeys(names))

    def _text(self, written: str) -> str:
        text = " ".join(whole(written).split())
        if not text or len(text) > _LONGEST_TEXT:
            raise _DroppedError(f"its text is empty or longer than {_LONGEST_TEXT} characters")
        if self._telltale and self._telltale & terms(text):
            raise _DroppedError("it has words from a secret that the turn does not have")
        return text

    def _is_shown(self, claim: Claim) -> bool:
        shown = self._ledger.shown
        told = claim.secret and shown.of_secret(claim.secret)
        return bool(told) or shown.holds(claim.subject, claim.relation, claim.value)


def _word(relation: str) -> str:
    return fold(relation).replace(" ", "_")
