from taleloom.runtime.canon.ledger import Assertion, Delta, Ledger, Report, Source
from taleloom.studio.wiki import Wiki


def test_a_storys_ledger_has_a_wiki_too():
    ledger = Ledger()
    deltas = [
        Delta(claims=(Assertion(subject="Will", relation="located_in", value="月宮"),)),
        Delta(claims=(Assertion(subject="Will", relation="located_in", value="Fen"),)),
        Delta(
            claims=(Assertion(value="Willow will see 月宮へ.", known_by=("Ada",), private=True),)
        ),
        Delta(reports=(Report(value="Will is rich.", speaker="Bram", listeners=("Ada",)),)),
    ]
    for turn, delta in enumerate(deltas):
        ledger.apply(delta, str(turn), Source("step", turn))
    wiki = Wiki(ledger, lambda source: f"Turn {source.at}")

    moves = wiki.page(ledger.id_of("Will")).claims
    assert [(each.text[0].text, each.ended, each.source.place) for each in moves] == [
        ("月宮", True, "Turn 0"),
        ("Fen", False, "Turn 1"),
    ]
    held = wiki.page(ledger.id_of("Ada")).knowledge
    assert [(each.standing, [s.text for s in each.text if s.page]) for each in held] == [
        ("secret", ["月宮"]),
        ("belief", ["Will"]),
    ]
    assert wiki.page("entity:nobody") is None
