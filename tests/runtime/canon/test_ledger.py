"""The ledger's three layers, under any run of deltas."""

from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from taleloom.runtime.canon.continuity import contradictions
from taleloom.runtime.canon.ledger import (
    Amendment,
    Assertion,
    Deed,
    Delta,
    Ledger,
    Mention,
    Report,
    Source,
    relation,
)

NAMES = st.sampled_from(["Mara", "MARA", "Tom", "the key", "Key", "mill", "you"])
SOME = st.lists(NAMES, max_size=2).map(tuple)
STATED = {
    "subject": NAMES,
    "relation": st.sampled_from(["status", "located_in", "owned_by", "role", "time"]),
    "value": NAMES | st.sampled_from(["dead", "lost", "alive"]),
    "quote": st.just("Words."),
    "order": st.integers(0, 2),
    "shown": st.booleans(),
}
FLAG = st.booleans()
DELTAS = st.lists(
    st.builds(
        Delta,
        claims=st.lists(
            st.builds(Assertion, **STATED, ends=FLAG, known_by=SOME, private=FLAG), max_size=3
        ),
        reports=st.lists(
            st.builds(Report, **STATED, speaker=NAMES, listeners=SOME, lie=FLAG), max_size=2
        ),
        events=st.lists(
            st.builds(Deed, summary=st.just("It happens."), actors=SOME, place=NAMES, uses=SOME),
            max_size=1,
        ),
    ),
    min_size=1,
    max_size=5,
)
seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)


def folded(deltas, ledger=None):
    ledger = ledger or Ledger()
    for depth, delta in enumerate(deltas, 1):
        ledger.apply(delta, f"d{depth}", Source(f"s{depth}", depth))
    return ledger


def holding(layer):
    return [(c.subject, c.relation, c.value) for c in layer.current()]


@seeded
@given(DELTAS)
def test_a_new_value_closes_the_old_and_the_layers_stay_apart(deltas):
    ledger = folded(deltas)
    for layer in ledger.truth, ledger.shown, *ledger.beliefs.values():
        slots = [held[:2] for held in holding(layer) if relation(held[1]).single]
        assert len(slots) == len(set(slots))
        assert all(layer.holds(*held) for held in holding(layer))
        assert all(c.source.at <= c.until.at for c in layer.claims.values() if c.until)
    silent = [delta.model_copy(update={"reports": ()}) for delta in deltas]
    assert holding(folded(silent).truth) == holding(ledger.truth)
    hidden = {
        f"d{depth}:{group}:{number}"
        for depth, delta in enumerate(deltas, 1)
        for group in ("claims", "reports")
        for number, part in enumerate(getattr(delta, group))
        if not part.shown
    }
    assert not hidden & {*ledger.shown.claims, *ledger.heard}
    assert not any(claim.lie for claim in ledger.heard.values())


@seeded
@given(DELTAS)
def test_a_copy_a_draft_and_a_check_leave_the_original_as_it_was(deltas):
    ledger = folded(deltas[:-1])
    before, copy, draft = deepcopy(ledger), ledger.copy(), ledger.draft()
    contradictions(ledger, deltas[-1])
    for other in copy, draft:
        other.apply(deltas[-1], f"d{len(deltas)}", Source(f"s{len(deltas)}", len(deltas)))
        assert other == folded(deltas)
    assert ledger == before


def test_parts_apply_in_the_order_told_and_keep_their_ids():
    found = Assertion(subject="key", relation="owned_by", value="Mara", order=2)
    lost = Assertion(subject="key", relation="status", value="lost", order=1)
    truth = folded([Delta(claims=(found, lost))]).truth
    assert [claim.id for claim in truth.current()] == ["d1:claims:0"]


def test_a_hidden_name_stays_hidden_until_the_story_uses_it():
    world = Delta(entities=(Mention(name="Aldo", aliases=("the stranger",), shown=False),))
    ledger = folded([world, Delta(events=(Deed(summary="He bows.", actors=("The stranger",)),))])
    entity = ledger.entity("aldo")
    assert (entity.name, entity.shown.name, entity.shown.aliases) == ("Aldo", "The stranger", ())


def test_a_struck_claim_closes_nothing():
    moves = [
        Delta(claims=(Assertion(subject="Mara", relation="located_in", value=place),))
        for place in ("mill", "moon")
    ]
    ledger = folded(moves, Ledger.amended_by([Amendment(target="d2:claims:0", struck=True)]))
    assert holding(ledger.truth) == [("entity:mara", "located_in", "entity:mill")]
