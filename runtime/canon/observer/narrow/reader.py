"""A reply, sentence by sentence, as closed questions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Any

from ...annotations import Observation
from ...ledger import Claim
from ...ledger.ledger import name_key
from ...ledger.relations import ALIVE, DEAD, DESTROYED, GONE, LOCATED_IN, LOST, OWNED_BY, STATUS
from ...prose import SPEECH
from ..answer import LISTS
from ..scene import CONFIDING, Scene, names_in, terms
from ..verifying import verify
from . import cues
from .phrases import mentions, pattern, proper_names, refers_to, thing_at, untitled, verb_of

# How likely it is that a premise entails a hypothesis.
Entails = Callable[[str, str], float]

_SURE, _FAIRLY_SURE, _LIKELY, _POSSIBLE = 0.9, 0.8, 0.5, 0.2
# They keep a long reply to a few seconds.
_MOST_QUESTIONS, _MOST_SENTENCES, _LONGEST_SENTENCE = 60, 400, 400
_YOU = "you"


@dataclass(frozen=True, slots=True)
class _Sentence:
    quote: str
    # The narrator's words, with a bar for each speech.
    told: str
    speech: str
    # With the sentence before it, if it has a pronoun that may point there.
    premise: str


def read_closely(scene: Scene, entails: Entails) -> Observation:
    """It blocks."""
    reader = _Reader(scene, entails)
    reader.hear_player()
    for sentence in islice(_sentences(scene), _MOST_SENTENCES):
        reader.read(sentence)
    found = verify(scene, reader.answer, scene.touched)
    is_cut = reader.asked > _MOST_QUESTIONS or len(scene.spans) > _MOST_SENTENCES
    unread = ("The end of the reply was not read.",) * is_cut
    return Observation(found.delta, found.dropped + unread)


def _sentences(scene: Scene) -> Iterator[_Sentence]:
    spoken = {at for match in SPEECH.finditer(scene.text) for at in range(*match.span())}
    before = ""
    for (start, end), quote in zip(scene.spans, scene.sentences, strict=True):
        letters = [(at in spoken, scene.text[at]) for at in range(start, end)]
        told = re.sub(r"\|+", "|", "".join("|" if said else letter for said, letter in letters))
        told = re.sub(r"[*_]", "", told).strip()
        speech = "".join(letter for said, letter in letters if said).strip('"“” ')
        plain = told.replace("|", "").strip()
        premise = f"{before} {plain}".strip() if cues.PRONOUN.search(plain) else plain
        if len(quote) <= _LONGEST_SENTENCE:
            yield _Sentence(quote, told, speech, premise)
        before = plain


class _Reader:
    def __init__(self, scene: Scene, entails: Entails) -> None:
        self._scene, self._entails, self._ledger = scene, entails, scene.ledger
        self.asked = 0
        self.answer: dict[str, list[dict[str, Any]]] = {key: [] for key in LISTS}
        self._is_narrated = cache(partial(mentions, SPEECH.sub("|", scene.text)))
        # Who and what is known, by the name that the turn or the player has for it.
        self._known: dict[str, list[str]] = {"person": [], "place": [], "item": []}
        for id, entity in self._ledger.entities.items():
            name = scene.named.get(id) or (entity.kind == "item" and scene.name(id))
            if name and entity.kind in self._known:
                self._known[entity.kind].append(name)
        # What the sentences read so far have changed, by entity and relation.
        self._now: dict[tuple[str, str], str] = {}
        self._here = scene.name(self._of("you", LOCATED_IN))
        self._staying: set[str] = set()
        self._moving: set[str] = set()
        self._subject = ""
        self._in_vision = self._afar = self._retrieved = False

    def hear_player(self) -> None:
        """Whoever the turn names may have heard the player pass a secret on."""
        said = self._scene.said[:_LONGEST_SENTENCE]
        for number, claim in enumerate(self._scene.touched, 1):
            secret = self._ledger.sentence(claim)
            if terms(said) & terms(secret) and self._says(said, secret, _LIKELY):
                told = {"number": number, "how": "told", "by": _YOU, "to": self._known["person"][:]}
                self.answer["secrets"].append({"quote": said, **told})

    def read(self, sentence: _Sentence) -> None:
        told = sentence.told
        self._in_vision |= bool(cues.VISION.search(told))
        self._afar |= bool(cues.AFAR.search(told))
        self._retrieved |= bool(cues.RETRIEVING.search(told))
        self._meet(sentence)
        people = [name for name in self._known["person"] if mentions(told, name)]
        actors = [name for name in people if verb_of(told, name)]
        if people or cues.NAMELESS.search(told):
            self._subject = actors[0] if len(actors) == 1 else ""
        self._disclose(sentence)
        if self._in_vision or told.endswith("?") or cues.UNREAL.search(told):
            return
        noted = len(self.answer["facts"])
        if time := cues.TIME.search(told):
            self._note(sentence, "", "time", time[1].lower())
        self._lives(sentence)
        if cues.PAST.search(told):
            return
        self._places(sentence, people)
        self._arrivals(sentence, people)
        self._things(sentence, people)
        self._deed(sentence, actors, len(self.answer["facts"]) > noted + bool(time))

    def _says(self, premise: str, hypothesis: str, least: float = _SURE) -> bool:
        self.asked += 1
        hypothesis = hypothesis[0].upper() + hypothesis[1:]
        return self.asked <= _MOST_QUESTIONS and self._entails(premise, hypothesis) >= least

    def _of(self, name: str, relation: str) -> str:
        id = self._ledger.id_of(name)
        before = self._scene.state(self._ledger.truth, id, relation)
        return self._now.get((id, relation), before.value if before else "")

    def _note(self, sentence: _Sentence, subject: str, relation: str, value: str) -> None:
        self._now[self._ledger.id_of(subject), relation] = value
        fact = {"subject": subject, "relation": relation, "value": value}
        self.answer["facts"].append({"quote": sentence.quote, **fact})

    def _introduce(self, name: str, kind: str, *aliases: str) -> None:
        self.answer["entities"].append({"name": name, "kind": kind, "aliases": list(aliases)})
        self._known[kind].append(aliases[-1] if aliases else name)

    def _is_known(self, name: str) -> bool:
        known = (name_key(each) for names in self._known.values() for each in names)
        return name_key(name) in known or bool(self._ledger.entity(name))

    def _meet(self, sentence: _Sentence) -> None:
        for kind, names in self._known.items():
            self.answer["entities"] += [
                mention
                for name in names
                if (mention := {"name": name, "kind": kind}) not in self.answer["entities"]
                and not self._scene.seen(self._ledger.id_of(name))
                and self._ledger.entity(name)
                and names_in(sentence.quote, [name])
            ]
        for name, first in proper_names(sentence.told):
            short = untitled(name)
            if self._is_known(name) or any(map(self._is_known, short.split())):
                continue
            if kind := self._kind_of(name, first, sentence):
                self._introduce(name, kind, *[short] * (kind == "person" and short != name))

    def _kind_of(self, name: str, first: bool, sentence: _Sentence) -> str:
        told, premise = sentence.told, sentence.premise
        if first:
            common = re.search(rf"\b{re.escape(name.split()[0].lower())}\b", self._scene.text)
            if common or name.endswith("ing") or not verb_of(told, name):
                return ""
        elif self._says(premise, f"{name} is the name of a place."):
            return "place"
        # "The Belgian" may be another one tomorrow.
        if re.search(rf"\b(?:[Aa]n?|[Tt]he) {re.escape(name)}", told):
            return ""
        if not self._says(f"I saw {name}.", "I saw a person."):
            return ""
        # "Ash" is a name, and also what falls, and "Callisto" may be a moon.
        plain = not first and (verb_of(told, name) or untitled(name) != name)
        fits = plain or self._says(premise, f"{name} is the name of a person.", _POSSIBLE)
        return "person" if fits else ""

    def _lives(self, sentence: _Sentence) -> None:
        told, premise = sentence.told, sentence.premise
        dies = cues.DEATH.search(told) and not cues.FIGURE.search(told)
        for name in self._known["person"]:
            if not names_in(premise, [name]):
                continue
            if self._of(name, STATUS) != DEAD:
                if dies and self._says(premise, f"{name} is dead."):
                    self._note(sentence, name, STATUS, DEAD)
            elif cues.REVIVAL.search(told) and self._says(premise, f"{name} is alive.", _LIKELY):
                self._note(sentence, name, STATUS, ALIVE)

    def _known_place_at(self, sentence: _Sentence, at: int) -> str:
        rest = re.sub("^the ", "", sentence.told[at:].lower())
        known = (name for name in self._known["place"] if rest.startswith(name_key(name)))
        return max(known, key=len, default="")

    def _place_at(self, sentence: _Sentence, at: int) -> str:
        if known := self._known_place_at(sentence, at):
            return known
        name = thing_at(sentence.told, at) if sentence.told.startswith("the ", at) else ""
        if name and self._says(f"the {name}", "This is a place.", _FAIRLY_SURE):
            self._introduce(name, "place")
            return name
        return ""

    def _places(self, sentence: _Sentence, people: list[str]) -> None:
        told, premise = sentence.told, sentence.premise
        if cues.NEGATED.search(told):
            return
        for match in cues.WITHIN.finditer(told) if people and cues.STAYING.search(told) else ():
            place = self._place_at(sentence, match.end())
            for name in people if place else ():
                if self._says(premise, f"{name} is at {_the(place)}."):
                    self._note(sentence, name, "stays_in", place)
                    self._staying.add(name)
        if cues.YOU_GO.search(told):
            self._here = ""
        for match in cues.TOWARDS.finditer(told):
            place = self._place_at(sentence, match.end())
            for name in (*people, *[_YOU] * mentions(told, _YOU)) if place else ():
                goes = "go" if name == _YOU else "goes"
                if self._says(premise, f"{name} {goes} to {_the(place)}."):
                    self._note(sentence, name, "goes_to", place)
                    self._here = place if name == _YOU else self._here

    def _things(self, sentence: _Sentence, people: list[str]) -> None:
        told, known = sentence.told, self._known["item"]
        things = [name for name in known if refers_to(told, name, known)]
        gained = [thing_at(told, match.end() + 1) for match in cues.GAIN.finditer(told)]
        own = [thing_at(told, match.start(), subject=True) for match in cues.YOUR.finditer(told)]
        if gained and cues.IT.search(told):
            things += [name for name in known if refers_to(sentence.premise, name, known)]
        holders = [_YOU] * bool(cues.YOU.search(told)) + people if gained else []
        for name in dict.fromkeys(things):
            if fate := self._fate(sentence, name, holders):
                self._note(sentence, name, *fate)
        for name in dict.fromkeys(filter(None, gained + own * bool(cues.ENDING.search(told)))):
            if any(f" {name_key(each)}".endswith(f" {name}") for each in things):
                continue
            again = next((each for each in known if name_key(each) == name), "")
            if not again and (self._is_known(name) or name.split()[-1] in cues.NOT_CARRIED):
                continue
            thing = again or self._says(f"You find a {name}.", "You find an object.")
            if thing and (fate := self._fate(sentence, name, holders if name in gained else [])):
                if not again:
                    self._introduce(name, "item")
                self._note(sentence, name, *fate)

    def _fate(self, sentence: _Sentence, name: str, holders: list[str]) -> tuple[str, str] | None:
        """What becomes of a thing, as a relation and its value."""
        told, premise = sentence.told, sentence.premise
        thing, status = _the(name), self._of(name, STATUS)
        if status not in GONE:
            if cues.RUIN.search(told) and self._says(premise, f"{thing} is destroyed."):
                return STATUS, DESTROYED
            if cues.LOSS.search(told) and self._says(premise, f"{thing} is lost."):
                return STATUS, LOST
        elif cues.MENDING.search(told):
            return STATUS, "found" if status == LOST else "repaired"
        for holder in holders if status != DESTROYED else ():
            if self._says(premise, f"{holder} {'get' if holder == _YOU else 'gets'} {thing}."):
                self._now[self._ledger.id_of(name), STATUS] = ""
                return OWNED_BY, holder
        return None

    def _deed(self, sentence: _Sentence, actors: list[str], matters: bool) -> None:
        """A sentence is an event if it changed something, or if continuity should see it."""
        told, premise, known = sentence.told, sentence.premise, self._known["item"]
        if cues.NEGATED.search(told):
            actors, known = [], []
        actors = [name for name in actors if not cues.AT_REST.fullmatch(verb_of(told, name))]
        changed = {f["subject"] for f in self.answer["facts"] if f["quote"] == sentence.quote}
        uses = [
            name
            for name in known
            if self._of(name, STATUS) in GONE
            and name not in changed
            and refers_to(told, name, known)
            and not (self._retrieved and self._of(name, STATUS) == LOST)
            and not cues.SEEKING.search(told)
            and not re.search(rf"{pattern(name)} (?:is|was|lies|lay)\b", told, re.IGNORECASE)
            and any(self._says(premise, use, _LIKELY) for use in _uses(name))
        ]
        dead = [name for name in actors if self._of(name, STATUS) == DEAD and name not in changed]
        if dead and (
            cues.DEATH.search(told) or self._says(premise, f"{dead[0]} is dead.", _LIKELY)
        ):
            actors, dead = [name for name in actors if name not in dead], []
        bound = [name for name in actors if name not in changed and self._is_bound(name)]
        place = self._setting(sentence) if bound else ""
        if matters or uses or dead or place:
            summary = re.sub(r"[*_]", "", sentence.quote)
            summary = summary if len(summary) <= 200 else summary[:200].rpartition(" ")[0] + "…"
            deed = {"summary": summary, "actors": actors, "place": place, "uses": uses}
            self.answer["events"].append({"quote": sentence.quote, **deed})

    def _is_bound(self, name: str) -> bool:
        left = name in self._staying or self._ledger.whereabouts.bound(self._ledger.id_of(name))
        return bool(left) and name not in self._moving

    def _arrivals(self, sentence: _Sentence, people: list[str]) -> None:
        """Any word of coming clears them for this reply, even if it makes no fact."""
        if cues.COMING.search(sentence.told) or cues.TOWARDS.search(sentence.told):
            for name in filter(self._is_bound, people):
                if name in self._staying and cues.STAYING.search(sentence.told):
                    continue
                self._moving.add(name)
                if self._here and self._says(sentence.premise, f"{name} comes.", _LIKELY):
                    self._note(sentence, name, "goes_to", self._here)

    def _setting(self, sentence: _Sentence) -> str:
        """Only one that the sentence names, since the player may have moved unnoticed."""
        starts = (match.end() for match in cues.WITHIN.finditer(sentence.told))
        places = {self._known_place_at(sentence, at) for at in starts} - {""}
        return places.pop() if len(places) == 1 and not self._afar else ""

    def _disclose(self, sentence: _Sentence) -> None:
        told, by = sentence.told, self._subject
        present = [name for name in self._known["person"] if self._is_narrated(name)]
        telling = cues.TELLING.search(told)
        if telling and not sentence.speech:
            tellers = (name for name in present if cues.TELLING.fullmatch(verb_of(told, name)))
            by = next(tellers, by if CONFIDING.search(told) else "")
        for number, claim in enumerate(self._scene.touched, 1):
            if how := self._disclosure(sentence, claim, by):
                to = present if how == "confided" else [*present, _YOU]
                to = [name for name in to if name != by or not sentence.speech]
                found = {"number": number, "how": how, "by": by or _YOU, "to": to}
                self.answer["secrets"].append({"quote": sentence.quote, **found})

    def _disclosure(self, sentence: _Sentence, claim: Claim, by: str) -> str:
        secret, words = self._ledger.sentence(claim), sentence.speech or sentence.premise
        telling = not sentence.speech and cues.TELLING.search(sentence.told)
        beliefs = self._ledger.beliefs.get(self._ledger.id_of(by))
        keeps = beliefs and claim.id in beliefs.claims
        if keeps and CONFIDING.search(sentence.told):
            return "confided"
        if not terms(words) & terms(secret) or self._in_vision:
            return ""
        if sentence.speech and len(terms(words)) < len(terms(secret)):
            words = " ".join(SPEECH.findall(self._scene.text))[:_LONGEST_SENTENCE]
        if not self._says(words, secret):
            # Too unsure to show the player, but those present may well have learned it.
            near = len(terms(words) & terms(secret)) * 2 > len(terms(secret))
            return "confided" if near and (keeps or not sentence.speech) else ""
        if "?" in sentence.quote or cues.GUESSING.search(sentence.quote):
            return "guessed" if by else ""
        return "told" if by and (sentence.speech or telling) else "narrated"


def _uses(name: str) -> Iterator[str]:
    """The encoder is particular about wording, and a sentence may say "chart" for "sea chart"."""
    things = dict.fromkeys((_the(name), _the(name.rpartition(" ")[2])))
    return (f"Someone {verb} {thing}." for thing in things for verb in ("uses", "handles"))


def _the(name: str) -> str:
    return name if name[0].isupper() or name.startswith("the ") else f"the {name}"
