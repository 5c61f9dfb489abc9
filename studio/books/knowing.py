"""What only some can know, and whether some words give it away."""

from collections.abc import Sequence
from functools import lru_cache

from ...runtime.canon.ledger import Claim, Ledger, Statement, relation
from ...runtime.canon.terms import terms_of
from .callings import callings, is_named

# A short fact is stated by all of its terms, and a longer one by this share of them.
_FEWEST_TERMS, _FEW_TERMS, _MOST_OF = 2, 4, 0.8
_MOST_KEEPERS, _MOST_WATCHED = 8, 30


def statement(ledger: Ledger, claim: Claim) -> Statement:
    """A claim as a plan or a delta says it."""
    value = ledger.name(claim.value) if relation(claim.relation).names else claim.value
    subject = ledger.name(claim.subject)
    return Statement(subject=subject, relation=claim.relation, value=value, secret=claim.secret)


def true_claim(ledger: Ledger, said: Statement) -> Claim | None:
    slot = ledger.id_of(said.subject), said.relation, ledger.value_of(said)
    return ledger.truth.find(*slot) if ledger.truth.holds(*slot) else None


def hidden(ledger: Ledger) -> list[Claim]:
    """The truths that only some can know, and the secrets that nobody does."""
    return list(dict.fromkeys((*ledger.truth.secrets(), *ledger.guarded())))


def is_guarded(ledger: Ledger, said: Statement) -> bool:
    # No entity has this id. An empty one would be taken for a fact's missing subject.
    return ledger.kept_from("stranger", said) is not None


def is_hidden(ledger: Ledger, claim: Claim) -> bool:
    return bool(claim.secret) or is_guarded(ledger, statement(ledger, claim))


def believes(ledger: Ledger, who: str, claim: Claim) -> bool:
    held = ledger.beliefs.get(who)
    return bool(held and held.holds(claim.subject, claim.relation, claim.value))


def could_know(ledger: Ledger, name: str, claim: Claim) -> bool:
    """Only its opposite blocks a chapter, so every doubt is for the character."""
    who, said = ledger.id_of(name), statement(ledger, claim)
    if believes(ledger, who, claim) or not is_hidden(ledger, claim):
        return True
    if is_guarded(ledger, said) and not ledger.kept_from(who, said):
        return True
    return not claim.secret and is_named(ledger.name(who), ledger.sentence(claim))


def keepers_of(ledger: Ledger, claim: Claim) -> list[str]:
    keepers = [ledger.name(who) for who in ledger.beliefs if believes(ledger, who, claim)]
    return keepers[:_MOST_KEEPERS]


def tells(ledger: Ledger, sentence: str, text: str) -> bool:
    """Whether the text plainly states a fact. People talk all day about what a secret concerns,
    so it takes nearly all of its terms: "the lighthouse deed" does not say that it is forged."""
    if len((terms := _terms(text)) & _terms(sentence)) < _FEWEST_TERMS:
        return False
    own, people = _without(sentence, _people(ledger))
    needed = len(own) if len(own) <= _FEW_TERMS else len(own) * _MOST_OF
    if len(own & terms) < max(needed, _FEWEST_TERMS):
        return False
    return len(own) > _FEWEST_TERMS or all(is_named(name, text) for name in people)


def hints(ledger: Ledger, sentence: str, text: str) -> bool:
    """Whether the text may give a fact away."""
    if (terms := _terms(text)).isdisjoint(_terms(sentence)):
        return False
    own, _ = _without(sentence, _people(ledger))
    return len(own & terms) * 2 > len(own)


def watched(claims: Sequence[Claim]) -> list[Claim]:
    """Those of the hidden truths whose words are looked for: the secrets, and the latest private
    facts that are whole sentences. "Bram wants the boat" has too few words to go by."""
    private = [each for each in claims if not (each.secret or relation(each.relation).phrase)]
    return [*(each for each in claims if each.secret), *private[-_MOST_WATCHED:]]


def _people(ledger: Ledger) -> tuple[str, ...]:
    return tuple(each.name for each in ledger.entities.values() if each.kind == "person")


@lru_cache(maxsize=1 << 11)
def _terms(text: str) -> frozenset[str]:
    return frozenset(terms_of(text))


@lru_cache(maxsize=1 << 11)
def _without(sentence: str, people: tuple[str, ...]) -> tuple[frozenset[str], tuple[str, ...]]:
    """Its terms less these people's names, and those of them whom it names."""
    near = (name for name in people if any(part in sentence for part in callings(name)))
    named = tuple(name for name in near if is_named(name, sentence))
    for part in (part for name in named for part in callings(name)):
        sentence = sentence.replace(part, " ")
    return _terms(sentence), named
