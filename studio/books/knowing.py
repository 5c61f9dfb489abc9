"""What only some can know, and whether some words give it away."""

from ...runtime.canon.ledger import Claim, Ledger, Statement, relation
from ...runtime.canon.terms import terms_of
from .callings import callings, is_named

# A short fact is stated by all of its terms, and a longer one by this share of them.
_FEWEST_TERMS, _FEW_TERMS, _MOST_OF = 2, 4, 0.8
_MOST_KEEPERS = 8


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
    secrets = (claim for claim in ledger.truth.current() if claim.secret)
    return list(dict.fromkeys((*secrets, *ledger.guarded())))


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
    terms = set(terms_of(text))
    if len(terms.intersection(terms_of(sentence))) < _FEWEST_TERMS:
        return False
    own, people = _terms(ledger, sentence)
    needed = len(own) if len(own) <= _FEW_TERMS else len(own) * _MOST_OF
    named = len(own) > _FEWEST_TERMS or all(is_named(name, text) for name in people)
    return named and len(own & terms) >= max(needed, _FEWEST_TERMS)


def hints(ledger: Ledger, sentence: str, text: str) -> bool:
    """Whether the text may give a fact away."""
    if (terms := set(terms_of(text))).isdisjoint(terms_of(sentence)):
        return False
    own, _ = _terms(ledger, sentence)
    return len(own & terms) * 2 > len(own)


def is_worded(claim: Claim) -> bool:
    """Whether its words alone can show that it is told. "Bram wants the boat" has too few."""
    return bool(claim.secret) or not relation(claim.relation).phrase


def _terms(ledger: Ledger, sentence: str) -> tuple[set[str], list[str]]:
    """Its terms less people's names, and those people."""
    people = []
    for each in ledger.entities.values():
        parts = callings(each.name) if each.kind == "person" else ()
        if any(part in sentence for part in parts) and is_named(each.name, sentence):
            people.append(each.name)
            for part in parts:
                sentence = sentence.replace(part, " ")
    return set(terms_of(sentence)), people
