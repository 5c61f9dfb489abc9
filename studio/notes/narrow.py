"""Reading for a model too small to fill a schema.

Code finds the names and sorts the sentences by their words. The model picks a name's kind from a
list, where neither its heading nor the name itself tells.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from pydantic import BaseModel

from ...runtime.canon.ledger.ledger import name_key
from ...runtime.canon.observer.narrow.cues import TITLES
from ...runtime.canon.observer.narrow.phrases import proper_names
from ...runtime.canon.proposing import Proposer, UnfitError, read_as
from ...runtime.canon.schemas import record
from ...runtime.models.model import Message
from ...spec.keywords import fold
from ..naming import Names
from . import cues
from .chunking import sentences
from .kinds import kind_under
from .records import Chunk, Extract, Read
from .verifying import FACT, Verifier

_LABEL = re.compile(r"([^\W\d_][\w'’・ -]{0,30}?)(?:: |：| [—–] )(.+)")
_UNSPACED_NAME = re.compile(r"[ァ-ヺ][ァ-ヺー・]{1,20}|(?<=[《『【])\w{2,12}(?=[》』】])")
_MOST_WORDS = 4
# Without these, the tiny model calls nearly everything a person.
_EXAMPLES = {
    "person": "Hana lives by the mill.\nWhat is Hana?",
    "place": "He was born in Dorn.\nWhat is Dorn?",
    "item": "She wears the Moon Ring.\nWhat is Moon Ring?",
    "group": "The Red Hats are a band of thieves.\nWhat is Red Hats?",
}


class _Pick(BaseModel):
    kind: str


class Cast:
    """The names in a set of notes, and what code can tell of each."""

    def __init__(self, chunks: Sequence[Chunk], kinds: Sequence[str]) -> None:
        self._kinds = kinds
        # By name: its kind, if that is plain, and the first sentence that has it.
        self._told: dict[str, str] = {}
        self.context: dict[str, str] = {}
        sure, opening = Counter[str](), Counter[str]()
        for chunk in chunks:
            for name, kind in _listed(chunk):
                sure[name] += 1
                self._told.setdefault(name, kind)
                self.context.setdefault(name, f"{name}: {next(_sentences(chunk))}")
            for sentence in _sentences(chunk):
                found = [(name, False) for name in _UNSPACED_NAME.findall(sentence)]
                for name, first in (*proper_names(sentence), *found):
                    (opening if first and " " not in name else sure)[name] += 1
                    self.context.setdefault(name, sentence)
        lower = {word for chunk in chunks for word in re.findall(r"\b[a-z]+", chunk.text)}
        sure.update(name for name, n in opening.items() if n > 1 and name.lower() not in lower)
        names = [name for name in sure if fold(name) not in cues.NOT_KINDS]
        # "Mara" is "Mara Voss", if nobody else has that word in their name.
        wholes: dict[str, list[str]] = {}
        for name in names:
            if " " in name and self.kind(name) in ("", "person"):
                for word in name.split():
                    wholes.setdefault(word, []).append(name)
        own = {name: name for name in names}
        own |= {
            word: whole[0]
            for word, whole in wholes.items()
            if len(whole) == 1 and (word in sure or word in opening) and not self._told.get(word)
        }
        self._names = Names(own)

    def kind(self, name: str) -> str:
        """Empty if the model must be asked."""
        words = fold(name).split()
        ending = name[-1] if not name.isascii() else words[-1]
        titled = "person" if len(words) > 1 and words[0] in TITLES else ""
        by_ending = (kind for kind, endings in cues.KIND_ENDINGS.items() if ending in endings)
        told = (self._told.get(name, ""), titled, *by_ending)
        return next((kind for kind in told if kind in self._kinds), "")

    def doubtful(self, chunk: Chunk) -> list[str]:
        """The names in a chunk whose kind the model must be asked."""
        found = self._names.find("\n".join((*chunk.headings[-1:], chunk.text)))
        return [name for name in dict.fromkeys(each.owner for each in found) if not self.kind(name)]

    def read(self, chunk: Chunk, source: str, classed: Mapping[str, str]) -> Read:
        verifier = Verifier([chunk], source, self._kinds)

        def meet(name: str, quote: str, about: str = "", aliases: Sequence[str] = ()) -> None:
            kind = self.kind(name) or classed.get(name, "other")
            met = Extract(sort="entity", subject=name, kind=kind, text=about, aliases=(*aliases,))
            verifier.take(met, quote)

        title = "".join(_bare(each) for each in chunk.headings[-1:])
        topic = next(
            (n.owner for n in self._names.find(title) if n.end - n.start == len(title)), ""
        )
        met: set[tuple[str, str]] = set()
        for number, sentence in enumerate(_sentences(chunk)):
            found = self._names.find(sentence)
            said = self._statement(sentence, chunk, topic)
            plain = said is not None and said.relation == FACT
            about = sentence if plain and (not number or _defines(sentence)) else ""
            if topic and not number:
                meet(topic, sentence, about if said and said.subject == topic else "")
                met.add((topic, topic))
            for at, each in enumerate(found):
                written, names = sentence[each.start : each.end], list[str]()
                for after in found[at + 1 : at + 2]:
                    if cues.ALIAS.fullmatch(sentence[each.end : after.start].rstrip()):
                        names.append(after.owner)
                own = about if not at and _defines(sentence) and each.start <= len("The ") else ""
                if names or (own and each.owner != topic) or (each.owner, written) not in met:
                    meet(each.owner, sentence, own, (written, *names))
                    met.add((each.owner, written))
            if said:
                verifier.take(said, sentence)
        return verifier.read()

    def _statement(self, sentence: str, chunk: Chunk, topic: str) -> Extract | None:
        found, under = self._names.find(sentence), {*map(fold, chunk.headings)}
        names = tuple(dict.fromkeys(each.owner for each in found))
        leads = bool(found) and found[0].start <= len("The ")
        subject = names[0] if leads else topic or "".join(names[:1])
        secret = cues.SECRET.search(sentence) or under & cues.SECRET_HEADINGS
        verb = cues.BELIEVES.search(sentence) or cues.KNOWS.search(sentence)
        if verb and not cues.DENIED.search(sentence, 0, verb.end() + 2):
            before = [each.owner for each in found if each.end <= verb.start()]
            rest = re.sub(r"^(?: that\b)?[\s，,]*", "", sentence[verb.end() :])
            # Japanese has the verb last, and "knows the way" is no sentence without it.
            clause = len(rest) > 4 and (verb.re is cues.BELIEVES or " that " in sentence)
            holders = (before if clause or verb[0].isascii() else before[:1]) or [topic]
            if holders[0] and (clause or secret or not verb[0].isascii()):
                return Extract(
                    sort="knowledge",
                    subject=next((name for name in names if name not in holders), ""),
                    text=rest[0].upper() + rest[1:] if clause else sentence,
                    people=tuple(holders),
                    stance="believes"
                    if verb.re is cues.BELIEVES
                    else "secret"
                    if secret
                    else "knows",
                )
        if secret:
            keepers = (subject,) if subject and "secretly" in sentence else ()
            return Extract(
                sort="knowledge", subject=subject, text=sentence, people=keepers, stance="secret"
            )
        if under & cues.RULE_HEADINGS or (cues.RULE.search(sentence) and not leads):
            return Extract(sort="rule", text=sentence)
        if under & cues.EVENT_HEADINGS or cues.EVENT.search(sentence):
            return Extract(sort="event", text=sentence)
        if leads and len(found) > 1:
            between = sentence[found[0].end : found[1].start].strip()
            how = next((how for how, cue in cues.LINKS.items() if cue.fullmatch(between)), "")
            if how and len(sentence) - found[1].end <= 1:
                return Extract(sort="claim", subject=subject, relation=how, text=found[1].owner)
        if topic and not leads and (label := _LABEL.fullmatch(sentence)):
            return Extract(sort="claim", subject=topic, relation=label[1], text=label[2])
        return (
            Extract(sort="claim", subject=subject, relation=FACT, text=sentence)
            if subject
            else None
        )


async def ask_kind(proposer: Proposer, name: str, sentence: str, kinds: Sequence[str]) -> str:
    """Raises `ModelError`."""
    schema = record({"kind": {"type": "string", "enum": list(kinds)}})
    job = f"You sort the names in a story: {', '.join(kinds)}."
    messages: list[Message] = [{"role": "system", "content": job}]
    for kind, question in _EXAMPLES.items():
        if kind in kinds:
            messages.append({"role": "user", "content": question})
            messages.append({"role": "assistant", "content": json.dumps({"kind": kind})})
    messages.append({"role": "user", "content": f"{sentence}\nWhat is {name}?"})
    return await proposer.propose(messages, partial(_read_kind, kinds), 40, schema=schema)


def _read_kind(kinds: Sequence[str], answer: str) -> str:
    if (kind := fold(read_as(_Pick, answer).kind)) not in kinds:
        raise UnfitError(f'"kind" must be one of: {", ".join(kinds)}.')
    return kind


def _sentences(chunk: Chunk) -> Iterator[str]:
    return (chunk.text[start:end].strip() for start, end in sentences(chunk.text))


def _defines(sentence: str) -> bool:
    return bool(re.match(r".{1,60}?(?: (?:is|was|are) (?:an?|the) |: |：|は|是)", sentence))


def _bare(title: str) -> str:
    return re.sub(r"^The ", "", title)


def _listed(chunk: Chunk) -> Iterator[tuple[str, str]]:
    """The names that a section such as "People" lists, by heading or by label, with their kind."""
    *above, title = ("", "", *chunk.headings)
    if kind := kind_under(title):
        labels = (_LABEL.match(line) for line in chunk.text.split("\n"))
        names = [label[1] for label in labels if label]
    else:
        names = [title] if (kind := kind_under(above[-1])) else []
    for name in map(_bare, names):
        if name_key(name) and len(name.split()) <= _MOST_WORDS:
            yield name, kind
