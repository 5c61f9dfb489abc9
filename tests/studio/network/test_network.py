import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.concepts import concept, network_of
from taleloom.runtime.canon.ledger import RELATIONS, relation
from taleloom.runtime.canon.quotes import is_quoted
from taleloom.studio.network import (
    CONCEPT_RELATIONS,
    EDGE_NAMES,
    Link,
    Network,
    described,
    normalised,
)


@pytest.fixture
def network():
    return network_of(
        concept("Vael", says="A drowned city ruled by bell-ringers.", aliases=["the Sunken City"]),
        concept("Harbour", "place", "located_in: Vael"),
        concept("Belfry", "place", "located_in: Harbour"),
        concept("Marsh", "place", "located_in: Vael"),
        concept("Ringers", "group", "located_in: Belfry", since=310),
        concept("Old Kings", "group", "related_to: Vael", since=10, until=300),
        concept("Divers", "group", "opposes: Ringers"),
        concept("Great Bell", "item", "located_in: Belfry", "owned_by: Ringers"),
        concept("Flood", "event", "located_in: Vael", since=300, until=301),
        concept("Silence", "event", "follows: Flood"),
        banned=["okay", "laser*", "魔法"],
    )


def test_there_are_sixteen_relations_and_a_story_is_offered_only_its_own():
    assert len(CONCEPT_RELATIONS) == 16
    assert all(relation(name) is how and how.inverse for name, how in CONCEPT_RELATIONS.items())
    assert [name for name, how in CONCEPT_RELATIONS.items() if how.inverse == name] == [
        "similar_to",
        "opposes",
        "related_to",
    ]
    assert len(EDGE_NAMES) == 29
    assert RELATIONS.keys() & CONCEPT_RELATIONS.keys() == {"located_in", "owned_by", "has_property"}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Located In", "located_in"), ("isPartOf", "part_of"), ("IsA", "is_a"), ("is a kind of", "is_a"),
        ("lives-in", "located_in"), ("preceded by", "follows"), ("was founded by", "created_by"),
        ("created", "creates"), ("cause_by", "caused_by"), ("loacted_in", "located_in"),
        ("opposed by", "opposes"), ("used by", "used_for"), ("owned", "owns"), ("made by", "created_by"),
        ("dissimilar_to", "related_to"), ("not located in", "related_to"), ("admires", "related_to"), ("", "related_to"),
        *((name, name) for name in EDGE_NAMES),
    ],
)  # fmt: skip
def test_a_relation_is_read_as_it_was_meant(written, meant):
    assert normalised(concept("A", "item", f"{written}: B")).edges[0].relation == meant


def test_edges_are_claims_in_the_ledger_and_a_thing_can_lie_somewhere_and_be_owned(network):
    ledger = network.ledger
    said = {ledger.sentence(claim) for claim in ledger.truth.current()}
    assert {
        "Great Bell is in Belfry",
        "Great Bell is held by Ringers",
        "Flood comes before Silence",
    } <= said
    assert Link("Flood", "precedes", "Silence") in network.links()
    assert network.get("sunken city").name == "Vael"
    assert (network.get("Flood").since, network.get("Flood").until) == (300, 301)


def test_a_chain_of_edges_is_followed_both_ways(network):
    assert network.reach("Great Bell", "located_in") == ["Belfry", "Harbour", "Vael"]
    assert network.reach("Harbour", "contains") == ["Belfry", "Ringers", "Great Bell"]


def test_an_edge_to_a_concept_yet_to_come_is_tied_when_it_comes_under_any_of_its_names(network):
    network.add(
        concept(
            "Clapper", "item", "part_of: Great Bell", "created_by: the Smith", "has_property: cold"
        )
    )
    assert network.neighbours("Clapper") == ["Great Bell"]
    assert "the Smith" not in network
    network.add(concept("Oda", "person", "located_in: Vael", aliases=["Smith"]))
    assert network.neighbours("Oda", "creates") == ["Clapper"]
    assert described(network.get("Clapper")).endswith(
        "[part_of Great Bell; created_by Oda; has_property cold]"
    )


def test_a_narrower_place_and_a_later_owner_take_over(network):
    network.add(concept("Loft", "place", "contains: Great Bell", "located_in: Belfry"))
    assert network.neighbours("Great Bell", "located_in") == ["Loft"]
    network.add(concept("Crown", "item", "owned_by: Ringers", "owned_by: Old Kings"))
    assert network.neighbours("Crown", "owned_by") == ["Ringers"]


# The class, a planted fault, and a sound concept that looks like it.
FAULTS = [
    ("cycle", concept("Crypt", "place", "located_in: Belfry", "contains: Vael"), concept("Crypt", "place", "located_in: Belfry", "related_to: Vael")),
    ("cycle", concept("Truce", "event", "follows: Silence", "precedes: Flood"), concept("Truce", "event", "precedes: Silence", "follows: Flood")),
    ("cycle", concept("Tithe", "custom", "requires: Divers", "required_by: Divers"), concept("Tithe", "custom", "causes: Silence", "caused_by: Silence")),
    ("cycle", concept("Eel", "creature", "is_a: Eel", "located_in: Marsh"), concept("Eel", "creature", "opposes: Eel", "located_in: Marsh")),
    ("one-to-many", concept("Key", "item", "owned_by: Ringers", "owned_by: Divers"), concept("Key", "item", "owned_by: Old Kings", "owned_by: Ringers")),
    ("one-to-many", concept("Mara", "person", "owns: Great Bell"), concept("Mara", "person", "owns: Great Bell", "part_of: Ringers")),
    ("one-to-many", concept("Key", "item", "created_by: Ringers", "created_by: Divers"), concept("Key", "item", "created_by: Ringers", "owned_by: Divers")),
    ("definition", concept("VAEL", "place", "related_to: Marsh", says="A dry hill fort."), concept("VAEL", "place", "related_to: Marsh", says="The drowned city that bell-ringers rule.")),
    ("definition", concept("Vael", "place", "related_to: Marsh", says="A drowned city not ruled by bell-ringers."), concept("New Vael", "place", "related_to: Marsh", says="A dry hill fort.")),
    ("definition", concept("Reef", "place", "related_to: Vael", aliases=["Sunken City"]), concept("Reef", "place", "related_to: Vael", aliases=["Sunken Garden"])),
    ("space-time", concept("Mara", "person", "located_in: Belfry", "located_in: Marsh"), concept("Mara", "person", "located_in: Vael", "located_in: Belfry")),
    ("space-time", concept("Truce", "event", "follows: Silence", since=250), concept("Truce", "event", "follows: Silence", since=300)),
    ("space-time", concept("Quake", "event", "causes: Flood", since=305), concept("Quake", "event", "causes: Flood", until=305)),
    ("space-time", concept("Mara", "person", "takes_part_in: Flood", since=302), concept("Mara", "person", "takes_part_in: Flood", since=280, until=300)),
    ("space-time", concept("Key", "item", "created_by: Old Kings", since=320), concept("Key", "item", "created_by: Old Kings", since=290, until=900)),
    ("space-time", concept("Truce", "event", "located_in: Vael", since=0, until=-5), concept("Truce", "event", "located_in: Vael", since=-5, until=0)),
    ("style", concept("Lamp", "item", "located_in: Vael", says="It shoots Lasers."), concept("Lamp", "item", "located_in: Vael", says="A blazer lit by tokay.")),
    ("style", concept("灯", "item", "located_in: Vael", says="古い魔法の灯。"), concept("灯", "item", "located_in: Vael", says="古い魔除けの灯。")),
    ("no-edge", concept("Lamp", "item", "located_in: Atlantis", "similar_to: Lamp"), concept("Lamp", "item", "made_of: brass", "in: the sunken city")),
    ("incomplete", concept("Lamp", "item", "located_in: Vael", says=" "), concept("Lamp", "item", "located_in: Vael", says="Lit.")),
]  # fmt: skip


@pytest.mark.parametrize(("check", "planted", "sound"), FAULTS)
def test_each_class_rejects_a_planted_fault_and_passes_a_look_alike(network, check, planted, sound):
    before = network.concepts()
    [found] = network.conflicts(planted)
    assert (found.check, found.severity) == (check, "error")
    assert found.quote.casefold() in described(normalised(planted)).casefold()
    assert network.conflicts(sound) == []
    assert network.concepts() == before


def checks(screened):
    return [[finding.check for finding in found] for found in screened]


def test_a_batch_is_checked_against_itself(network):
    batch = [
        concept("Ebb", "event", "precedes: Surge"),
        concept("Surge", "event", "precedes: Ebb"),
        concept("Ebb", "person", "located_in: Vael"),
        concept("Mara", "person", "located_in: Vael", "located_in: Attic"),
        concept("Attic", "place", "located_in: Belfry"),
    ]
    assert checks(network.screen(batch)) == [[], ["cycle"], ["definition"], [], []]
    assert is_quoted(network.screen(batch)[1][0].quote, described(batch[1]))


def test_only_a_settings_first_concept_needs_no_edge():
    assert checks(
        Network().screen([concept("A"), concept("B"), concept("C", "place", "in: A")])
    ) == [[], ["no-edge"], []]


def test_a_chain_longer_than_the_stack_is_followed_to_its_end():
    chain = [concept(f"Age {n}", "event", f"part_of: Age {n + 1}") for n in range(1200)]
    network = network_of(*chain)
    [found] = network.conflicts(concept("Age 1200", "event", "part_of: Age 0"))
    assert found.check == "cycle"
    assert len(found.message) < 300


NAMES = "ABCDEFG"
YEARS = st.none() | st.integers(0, 6)
EDGES = st.lists(
    st.tuples(
        st.sampled_from(EDGE_NAMES)
        | st.sampled_from(["located_in", "contains", "precedes", "follows", "owned_by"]),
        st.sampled_from(NAMES + NAMES.lower() + "XY"),
    ).map(": ".join),
    max_size=4,
)
CONCEPTS = st.builds(
    lambda name, edges, since, until, aliases: concept(name, "place", *edges, since=since, until=until, aliases=aliases),
    st.sampled_from(NAMES), EDGES, YEARS, YEARS, st.lists(st.sampled_from("XY"), max_size=1),
)  # fmt: skip


def reached(links, name, start):
    """By brute force. A chain holds through a concept that is yet to come."""
    found = {start}
    for _ in NAMES + "XY":
        found |= {link.target for link in links if link.relation == name and link.subject in found}
    return {link.target for link in links if link.relation == name and link.subject in found}


@settings(derandomize=True, deadline=None, database=None, max_examples=120)
@given(st.lists(st.lists(CONCEPTS, min_size=1, max_size=4), min_size=2, max_size=5))
def test_whatever_is_proposed_the_network_stays_sound(batches):
    network = Network()
    for batch in batches:
        network.add(
            *(each for each, found in zip(batch, network.screen(batch), strict=True) if not found)
        )
    ledger, reopened = network.ledger, Network(network.ledger)
    links = [
        Link(ledger.name(claim.subject).upper(), claim.relation, ledger.name(claim.value).upper())
        for claim in ledger.truth.current()
    ]
    names = {each.name for each in network.concepts()}
    assert len(set(links)) == len(links)
    assert network.links() == [link for link in links if {link.subject, link.target} <= names]
    for each in network.concepts():
        assert set(reopened.get(each.name).edges) == set(each.edges)
        assert set(reopened.neighbours(each.name)) == set(network.neighbours(each.name))
        for name, how in CONCEPT_RELATIONS.items():
            targets = network.neighbours(each.name, name)
            assert all(each.name in network.neighbours(other, how.inverse) for other in targets)
            assert len(targets) <= 1 or not how.single
            if how.transitive:
                assert (
                    set(network.reach(each.name, name)) == reached(links, name, each.name) & names
                )
                assert each.name not in reached(links, name, each.name)
        for later in map(network.get, reached(links, "precedes", each.name) & names):
            assert None in (each.since, later.since) or each.since <= later.since
