"""Who knows a fact, and whether some words give one away."""

from ....runtime.canon.ledger import Claim, Ledger, Statement, relation
from ....runtime.canon.ledger.ledger import name_key
from ....runtime.canon.observer.narrow.cues import TITLES
from ....runtime.canon.terms import terms_of
from ....spec.keywords import matcher_for
from ..standing import Standing

# The share of a fact's own terms that states it, and the fewest that can.
_MOST_OF, _FEWEST_TERMS = 0.75, 2
_MOST_KEEPERS = 8


def hidden(ledger: Ledger) -> list[Claim]:
    """The truths that only some can know, and the secrets that nobody does."""
    return list(
        dict.fromkeys((*(c for c in ledger.truth.current() if c.secret), *ledger.guarded()))
    )


def is_guarded(ledger: Ledger, said: Statement) -> bool:
    # No entity has this id.
    return ledger.kept_from("stranger", said) is not None


def knows(standing: Standing, name: str, claim: Claim, now: Ledger | None = None) -> bool:
    """`now` is the ledger part of the way through the next chapter."""
    ledger = now or standing.ledger
    who, said = ledger.id_of(name), _stated(ledger, claim)
    if (held := ledger.beliefs.get(who)) and held.holds(claim.subject, claim.relation, claim.value):
        return True
    if is_guarded(ledger, said):
        return not ledger.kept_from(who, said)
    if claim.secret or not claim.source.at:
        return not claim.secret
    return claim in standing.known_to(name, ledger.sentence(claim))


def keepers_of(ledger: Ledger, claim: Claim) -> list[str] | None:
    """Who knows it, if it is one that only some can know."""
    if not (claim.secret or is_guarded(ledger, _stated(ledger, claim))):
        return None
    slot = claim.subject, claim.relation, claim.value
    return [ledger.name(who) for who, held in ledger.beliefs.items() if held.holds(*slot)][
        :_MOST_KEEPERS
    ]


def tells(ledger: Ledger, claim: Claim, text: str, but: str = "") -> bool:
    """Whether the text plainly states it. The words of `but` are no sign of that."""
    wanted = set(terms_of(ledger.sentence(claim)))
    shared = wanted.intersection(terms_of(text)).difference(terms_of(but))
    return len(shared) >= max(_FEWEST_TERMS, len(wanted) * _MOST_OF)


def hints(ledger: Ledger, claim: Claim, text: str) -> bool:
    """Whether the text may give it away: it has most of the terms that are not people's names."""
    words = ledger.sentence(claim).split()
    plain = (w for w in words if not ((e := ledger.entity(w)) and e.kind == "person"))
    wanted = set(terms_of(" ".join(plain)))
    return tells(ledger, claim, text) or len(wanted.intersection(terms_of(text))) * 2 > len(wanted)


def callings(name: str) -> list[str]:
    """A name, and the first word of it that is no title: "Tomas", of "Captain Tomas Reed"."""
    own = [word for word in name.split() if word.lower().strip(".") not in {"the", *TITLES}]
    return list(dict.fromkeys((name, *(word for word in own[:1] if word[0].isupper()))))


def is_named(name: str, text: str, *, whole: bool = False) -> bool:
    keys = (name_key(each).strip("/*") for each in ([name] if whole else callings(name)))
    return bool(matcher_for(tuple(keys), True).find(text))


def _stated(ledger: Ledger, claim: Claim) -> Statement:
    value = ledger.name(claim.value) if relation(claim.relation).names else claim.value
    subject = ledger.name(claim.subject)
    return Statement(subject=subject, relation=claim.relation, value=value, secret=claim.secret)
