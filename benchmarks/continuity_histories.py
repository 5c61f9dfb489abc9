"""Seeded histories of given facts, each ending in a planted fault or an innocent look-alike.

`Play` keeps its own account of the story, apart from the ledger, and acts only as that allows.
"""

import random
from collections.abc import Callable
from typing import Any

from taleloom.runtime.canon.ledger import Assertion, Deed, Delta, Mention, Report, Statement

PEOPLE = {
    "Mara Venn": "the pilot",
    "Tobias": "Old Toby",
    "Edda": "the baker",
    "Corvin": "the tall man",
    "Ilse": "Sister Ilse",
    "美咲": "船長",
    "Joss": "the pedlar",
    "Okafor": "Sergeant Okafor",
}
PLACES = ("lighthouse", "market", "chapel", "harbour", "salt mine")
ITEMS = ("brass key", "lantern", "sea chart", "oak staff", "silver dagger")
YOU = "Robin"
SECRET: dict[str, Any] = {"value": "The abbot poisoned the well.", "secret": "well"}


class Play:
    def __init__(self, seed: str) -> None:
        self.dice = random.Random(seed)
        people = self.dice.sample(list(PEOPLE), len(PEOPLE))
        # The ending is about these. The others fill the history.
        self.who, self.other, self.keeper, *self._extras = people
        self.item, *self._props = self.dice.sample(ITEMS, len(ITEMS))
        self.here, self.there, self.third = self.dice.sample(PLACES, 3)
        self._dead: set[str] = set()
        self._told = {self.keeper}
        self.deltas: list[Delta] = []
        self._parts: list[Assertion | Report | Deed] = []
        self._order = 0
        entities = [Mention(name=n, kind="person", aliases=(a,)) for n, a in PEOPLE.items()]
        entities.append(Mention(name=YOU, kind="person", aliases=("you",)))
        self.opening = Delta(
            entities=tuple(entities),
            claims=(
                Assertion.model_validate(SECRET | {"shown": False, "known_by": [self.keeper]}),
            ),
        )
        self.place(YOU, self.here, "goes")
        self.page()
        self.wander(self.dice.randrange(2, 20))

    def called(self, name: str) -> str:
        if name in PEOPLE:
            return self.dice.choice((name, name.upper(), PEOPLE[name]))
        if name == YOU:
            return self.dice.choice((name, "you"))
        return self.dice.choice((name, f"the {name}", name.title()))

    def _add(self, kind: Any, *, same: bool = False, **keys: Any) -> None:
        """With `same`, it is told in the sentence before."""
        self._order += not same
        quote = f"Passage {len(self.deltas)}, sentence {self._order}"
        self._parts.append(kind(quote=quote, order=self._order, **keys))

    def fact(self, subject: str, relation: str, value: str, **more: Any) -> None:
        self._add(Assertion, subject=self.called(subject), relation=relation, value=value, **more)

    def place(self, who: str, place: str, manner: str = "is", **more: Any) -> None:
        self.fact(who, "located_in", self.called(place), manner=manner, **more)

    def act(self, *who: str, at: str = "", uses: str = "", **more: Any) -> None:
        used, actors = [self.called(uses)] * bool(uses), [*map(self.called, who)]
        place = at and self.called(at)
        self._add(Deed, summary="Something is done.", actors=actors, place=place, uses=used, **more)

    def say(self, who: str, *to: str, **more: Any) -> None:
        said = {"value": "It looks like rain."} | more
        self._add(Report, speaker=self.called(who), listeners=[*map(self.called, to)], **said)

    def page(self) -> None:
        """End a passage. A model lists its parts in any order."""
        self.dice.shuffle(self._parts)
        kinds = {"claims": Assertion, "reports": Report, "events": Deed}
        lists = {key: [p for p in self._parts if isinstance(p, of)] for key, of in kinds.items()}
        self.deltas.append(Delta.model_validate(lists))
        self._parts, self._order = [], 0

    def later(self, most: int = 12) -> None:
        """The next sentence, the next passage, or many passages on."""
        if (gap := self.dice.choice((0, 1, self.dice.randint(1, most)))) > 0:
            self.page()
            self.wander(gap - 1, travel=False)

    def wander(self, passages: int, *, travel: bool = True) -> None:
        for _ in range(passages):
            for _ in range(self.dice.randint(1, 4)):
                self._anything(travel)
            self.page()

    def _anything(self, travel: bool) -> None:
        living = [name for name in self._extras if name not in self._dead]
        one, two = self.dice.sample(living, 2)
        match self.dice.randrange(8):
            case 0 if travel:
                self.here, self.third = self.third, self.here
                self.place(YOU, self.here, "goes")
            case 1 if len(living) > 2:
                self._dead.add(one)
                self.fact(one, "status", "dead")
            case 2:
                self.fact(self.dice.choice(self._props), "owned_by", self.called(one))
            case 3:
                self.say(self.dice.choice(sorted(self._told - self._dead)), one, **SECRET)
                self._told.add(one)
            case 4:
                self.say(one, two, YOU)
            case 5:
                self.act(one, at=self.here, uses=self.dice.choice(self._props))
            case _:
                # Companions turn up wherever the player is, with no word of their travel.
                self.act(one, *[YOU] * self.dice.randrange(2), at=self.here)

    def die(self) -> None:
        self.fact(self.who, "status", "dead")

    def lose(self, how: str = "") -> None:
        self.fact(self.item, "status", how or self.dice.choice(("lost", "destroyed")))

    def leave_behind(self) -> None:
        self.place(self.who, self.here, "stays")
        self.here, self.there = self.there, self.here
        self.place(YOU, self.here, "goes")

    def hide(self) -> dict[str, Any]:
        self.place(self.item, self.there, private=True, known_by=[YOU, self.other])
        return {"subject": self.item, "relation": "located_in", "value": self.called(self.there)}


def _dead_acts(p: Play, case: str) -> None:
    if case == "acts, then dies":
        p.act(p.who)
        p.die()
        return
    if case == "only said to be dead":
        p.say(p.other, YOU, subject=p.who, relation="status", value="dead")
    else:
        p.fact(p.who, "status", "dead", shown=case != "acts after a death that was not shown")
    if case == "acts as they die":
        p.act(p.who, same=True)
        return
    p.later()
    if case in ("is revived", "dies twice"):
        p.fact(p.who, "status", "alive")
        p.later()
    if case == "dies twice":
        p.die()
        p.later()
    if case == "is claimed to live":
        p.say(p.other, YOU, subject=p.who, relation="status", value="alive")
    match case:
        case "speaks" | "left a letter":
            p.say(p.who, YOU, recalled=case == "left a letter")
        case "is mourned":
            p.say(p.other, YOU, subject=p.who, relation="has_property", value="kind")
        case "is carried away":
            p.place(p.who, p.there, "goes")
        case _:
            p.act(p.who, *[p.other] * (case == "acts in company"), recalled=case == "is remembered")
    if case == "walks in, and is then explained":
        p.fact(p.who, "status", "alive")


def _item_gone(p: Play, case: str) -> None:
    if "holder" in case:
        p.fact(p.item, "owned_by", p.called(p.who))
        if case == "its holder is at hand":
            p.act(p.who, at=p.here)
        else:
            p.leave_behind()
        p.later(2)
        if case == "its holder sent it on":
            p.fact(p.item, "owned_by", p.called(YOU))
        p.act(YOU, at=p.here, uses=p.item)
        return
    if case == "is used, then lost":
        p.act(YOU, uses=p.item)
        p.lose()
        return
    how = "lost" if "found" in case else "destroyed" if case == "is mended" else ""
    p.lose(how)
    if case == "breaks in use":
        p.act(YOU, uses=p.item, same=True)
        return
    p.later()
    if case in ("is found, then used", "is found and used at once"):
        p.fact(p.item, "owned_by", p.called(YOU))
    if case == "is mended":
        p.fact(p.item, "status", "destroyed", ends=True)
    used = f"spare {p.item}" if case == "another is used" else p.item
    by = p.other if case == "is used by another" else YOU
    p.act(by, uses=used, recalled=case == "is remembered", same=case.endswith("at once"))
    if case == "is used, then found":
        p.fact(p.item, "owned_by", p.called(YOU))


def _two_places(p: Play, case: str) -> None:
    if case == "follows unmentioned":
        p.act(p.who, at=p.here)
        p.place(YOU, p.there, "goes")
        p.page()
        p.act(p.who, at=p.there)
        return
    if case == "the scene cuts to elsewhere":
        p.act(p.who, YOU, at=p.here)
        p.act(p.who, YOU, at=p.there)
        return
    if case == "was seen far off":
        p.act(p.who, at=p.there)
    elif case == "is here, and also far off":
        p.act(p.who, YOU, at=p.here)
        p.act(p.who, at=p.there)
        return
    else:
        p.leave_behind()
    p.later(2)
    match case:
        case "travels":
            p.place(p.who, p.here, "goes")
        case "time passes":
            p.fact("", "time", "the next day")
        case "much has happened since":
            p.page()
            p.wander(p.dice.randint(3, 8), travel=False)
        case "is in a room of that place":
            p.place("back room", p.there)
            p.act(p.who, at="back room")
            return
        case "is in a part named after it":
            p.act(p.who, at=f"{p.there} steps")
            return
        case "the player goes back":
            p.here = p.there
            p.place(YOU, p.here, "goes")
        case "is said to be here":
            p.say(p.other, YOU, subject=p.who, relation="located_in", value=p.here)
            return
        case "is found here":
            p.place(p.who, p.here)
            return
    at = p.third if case == "acts in a third place" else p.here
    p.act(p.who, at=at, recalled=case == "is remembered")
    if case == "arrives, as is told afterwards":
        p.place(p.who, p.here, "goes")


def _cannot_know(p: Play, case: str) -> None:
    known = p.hide() if "unseen" in case else SECRET
    p.later()
    match case:
        case "was told" | "was told, and then lied to":
            p.say(p.keeper, p.who, **known)
            if "lied" in case:
                p.say(p.other, p.who, lie=True, value="The well is clean.")
        case "heard it second hand":
            p.say(p.keeper, p.other, **known)
            p.later()
            p.say(p.other, p.who, **known)
        case "another was told" | "follows one who was told":
            p.say(p.keeper, p.other, **known)
        case "only the player was told":
            p.say(p.keeper, YOU, **known)
        case "was told what was done unseen":
            p.say(YOU, p.who, **known)
        case "states what was in the open":
            p.place(p.item, p.there, known_by=[p.other])
            known = {"subject": p.item, "relation": "located_in", "value": p.there}
    p.later()
    if case in ("acts on it", "follows one who was told"):
        p.act(p.who, *[p.other] * ("follows" in case), relies_on=[Statement(**known)])
        return
    by = {"keeps it": p.keeper, "the player says it": YOU, "saw what was done unseen": p.other}
    p.say(by.get(case, p.who), YOU, guess=case == "guesses", lie=case == "invents it", **known)
    if case == "says it, then is told":
        p.say(p.keeper, p.who, **known)


# For each check: how a history ends, its planted cases, and its innocent ones.
ENDINGS: dict[str, tuple[Callable[[Play, str], None], str, str]] = {
    "dead-acts": (
        _dead_acts,
        "acts; speaks; acts in company; dies twice; is claimed to live;"
        " acts after a death that was not shown",
        "acts, then dies; acts as they die; only said to be dead; is revived; left a letter;"
        " is mourned; is carried away; is remembered; walks in, and is then explained",
    ),
    "item-gone": (
        _item_gone,
        "is used; is used by another; is used, then found; its holder was left behind",
        "is used, then lost; breaks in use; is found, then used; is found and used at once;"
        " is mended; another is used; is remembered; its holder is at hand; its holder sent it on",
    ),
    "two-places": (
        _two_places,
        "acts here; is found here; acts in a third place; was seen far off;"
        " is here, and also far off",
        "follows unmentioned; travels; time passes; much has happened since; is remembered;"
        " is in a room of that place; is in a part named after it; the player goes back;"
        " the scene cuts to elsewhere; is said to be here; arrives, as is told afterwards",
    ),
    "cannot-know": (
        _cannot_know,
        "says it; acts on it; another was told; only the player was told; says it, then is told;"
        " states what was done unseen",
        "keeps it; was told; was told, and then lied to; heard it second hand; guesses; invents it;"
        " follows one who was told; the player says it; saw what was done unseen;"
        " was told what was done unseen; states what was in the open",
    ),
}


def history(check: str, planted: bool, number: int) -> tuple[str, Delta, list[Delta]]:
    """Its case, what the world declares, and its passages."""
    ending, faults, look_alikes = ENDINGS[check]
    cases = (faults if planted else look_alikes).split("; ")
    play, case = Play(f"{check} {planted} {number}"), cases[number % len(cases)]
    ending(play, case)
    play.page()
    return case, play.opening, play.deltas
