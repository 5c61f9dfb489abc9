"""Books whose chapters are given, for tests of what is done with a published one."""

from taleloom.runtime.canon.ledger import Delta
from taleloom.studio.books.plans import Character, Contract, Plan, Room, StoryEngine, changed
from taleloom.studio.books.records import Book
from taleloom.studio.books.reviews import Evidence, Review, Version

ENGINE = StoryEngine(
    experience="Dread",
    situation="A crossing",
    opposition="The river",
    scarcity="Oil",
    failure_cost="The ferry",
    exhaustion=("The river dries",),
    cast=(Character(name="Mara"), Character(name="Tomas")),
)


def put_draft(books, id, title, text, delta=None, findings=()):
    words = dict.fromkeys(("goal", "obstacle", "choice", "payoff", "next_pressure", "loss"), "x")
    contract = Contract(
        title=title, viewpoint="Mara", cast=("Mara",), place="Quay", changes=(), **words
    )
    evidence = Evidence(delta=delta or Delta(), summary=f"It tells of {title}.", findings=findings)
    version = Version(by="writer", text=text, review=Review(evidence=evidence))
    room = Room(panel="lean", plans=(Plan(idea="x", beats=()),), chosen=0)

    def drafted(book):
        draft = changed(book.draft, contract=contract, room=room, versions=(version,))
        return changed(book, engine=ENGINE, confirmed=True, draft=draft)

    books.works.amend(id, Book, drafted)


def put_chapter(books, id, title, text, delta=None):
    put_draft(books, id, title, text, delta)
    return books.publish(id)
