import asyncio
import json
from contextlib import closing

import pytest
from markdown_it import MarkdownIt

from support.notes import HISTORY, PEOPLE, indexer
from support.troupe import Troupe
from taleloom.runtime.canon.proposing import Proposer, proposer
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.models.model import ModelError
from taleloom.runtime.store import Store
from taleloom.spec.checks import check_world
from taleloom.spec.loading import load_file
from taleloom.studio import notes
from taleloom.studio.notes.confirmed import ledger_of
from taleloom.studio.notes.records import EntityKind, Extract


class Desk:
    def __init__(self, store):
        self.works, self.books = store.works, notes.Notebooks(store.works)
        self.id = self.books.create("Saltmere")

    def add(self, *texts):
        return [self.books.add(self.id, notes.read_source("", t.encode())) for t in texts]

    async def read(self, answer=indexer, small=False, **options):
        """The calls that were estimated, and the prompts that were sent."""
        troupe, reading = Troupe(builder=answer), notes.Reading(self.works, self.id, **options)
        async with proposer(troupe("builder"), lambda _: None) as model:
            model.model.writes_directives = not small
            estimate = await reading.estimate(model)
            await reading.run(model, lambda _: None, local=True)
        return estimate.calls, troupe.asked["builder"]

    async def told(self, text, **lists):
        """Has a model say these things of a text, each with the whole text as its quote."""
        self.add(text)
        said = {key: [{"quote": text} | each for each in items] for key, items in lists.items()}
        await self.read(lambda prompt: json.dumps(said))

    def finds(self, verdict="pending", only=None):
        return self.books.finds(self.id, verdict, only, 100)

    def find(self, words, verdict="pending"):
        finds = self.finds(verdict).finds
        return next(f for f in finds if words in (f.extract.subject, f.extract.text))

    def decide(self, verdict, find=None):
        self.books.decide(self.id, (find or self.finds()).sightings, verdict)

    @property
    def ledger(self):
        return ledger_of(self.books.contents(self.id).finds)

    @property
    def view(self):
        return self.books.view(self.id)


@pytest.fixture
def desk(tmp_path):
    with closing(Store(tmp_path / "notes.db")) as store:
        yield Desk(store)


@pytest.fixture
async def saltmere(desk):
    desk.add(PEOPLE, HISTORY)
    estimated, asked = await desk.read()
    assert estimated == len(asked) == 3
    return desk


async def test_nothing_counts_until_it_is_confirmed(saltmere):
    desk = saltmere
    assert [each.name for each in desk.view.kinds] == ["person", "group", "place", "bell"]
    assert (desk.view.pending, desk.ledger.entities) == (13, {})
    mara = desk.find("Mara Voss")
    assert [each.quote for each in mara.sources] == [
        "Mara Voss, called the Keeper",
        "The Keeper is 41",
    ]

    desk.decide("rejected", desk.find("41"))
    desk.decide("confirmed")
    ledger = desk.ledger
    mara_id, bell = ledger.id_of("the Keeper"), ledger.id_of("Great Bell")
    assert ledger.name(mara_id) == "Mara Voss"
    assert [c.value for c in ledger.truth.current() if c.relation == "age"] == ["34"]
    assert [c.value for c in ledger.guarded()] == ["The Great Bell lies under the harbour."]
    rumour = bell, "fact", "Smugglers stole the Great Bell."
    assert ledger.beliefs[ledger.id_of("Tomas")].holds(*rumour) and not ledger.truth.holds(*rumour)

    desk.decide("pending", desk.finds("confirmed"))
    assert (desk.ledger.entities, desk.ledger.truth.claims) == ({}, {})


async def test_a_later_source_adds_nothing_unseen_to_a_confirmed_entity(saltmere):
    desk = saltmere
    desk.decide("confirmed")
    people = [{"name": "Tomas"}, {"name": "Mara", "aliases": ["Gull"]}]
    await desk.told("Tomas calls Mara Gull.", entities=people)
    assert [each.extract.aliases for each in desk.finds().finds] == [("Gull",)]
    assert len(desk.find("Tomas Reed", "confirmed").sources) == 2
    assert desk.ledger.entity("Gull") is None
    desk.decide("confirmed")
    assert desk.ledger.entity("Gull").name == "Mara Voss"


async def test_a_source_is_kept_once_and_takes_its_finds_with_it(saltmere):
    desk = saltmere
    desk.decide("confirmed")
    assert not desk.add(HISTORY.replace("\n", "\r\n"))[0].is_new
    desk.books.shelve(desk.id, desk.view.sources[1].digest, away=True)
    assert desk.ledger.events == {}
    assert desk.add(HISTORY)[0].is_new and len(desk.ledger.events) == 1
    assert await desk.read() == (0, [])


async def test_corrections_rename_split_and_are_taken_back(saltmere):
    desk = saltmere
    mara = desk.find("Mara Voss")
    fixed = mara.extract.model_copy(update={"subject": "Mara Vos", "aliases": ("Mara",)})
    desk.books.correct(desk.id, mara.id, fixed)
    assert desk.find("34").extract.subject == "Mara Vos"
    assert desk.find("The Keeper").extract.sort == "entity"
    assert (desk.finds().clashing, desk.ledger.entity("the Keeper")) == (0, None)
    desk.books.correct(desk.id, mara.id, None)
    assert desk.find("Mara Voss").extract == mara.extract

    undated = Extract(sort="claim", subject="Mara", relation="since", text="spring")
    with pytest.raises(RefusedError, match="whole number"):
        desk.books.correct(desk.id, desk.find("34").id, undated)
    with pytest.raises(RefusedError, match="10 at most"):
        desk.books.change(desk.id, None, [EntityKind(name=f"kind {n}") for n in range(9)])


async def test_two_people_with_one_title_stay_two_until_they_are_joined(desk):
    people = [{"name": name, "aliases": ["the captain"]} for name in ("Ada", "Bram")]
    await desk.told("Ada was the captain before Bram.", entities=people)
    assert [each.extract.subject for each in desk.finds().finds] == ["Ada", "Bram"]
    desk.decide("confirmed")
    bram = desk.find("Bram", "confirmed")
    desk.books.correct(desk.id, bram.id, bram.extract.model_copy(update={"aliases": ("Ada",)}))
    assert [each.name for each in desk.ledger.entities.values()] == ["Bram"]
    desk.books.correct(desk.id, bram.id, None)
    assert [each.extract.subject for each in desk.finds().finds] == ["Ada", "Bram"]


async def test_clashes_between_sources_are_shown_and_left_out_of_the_clear(saltmere):
    desk = saltmere
    (clash,) = desk.find("34").clashes
    assert (clash.check, clash.others[0].source.quote) == ("values", "The Keeper is 41 years old")
    assert (desk.finds().clashing, desk.finds().clear) == (2, 11)
    claims = [
        ("Mara", "located_in", "Saltmere"),
        ("Mara", "owned_by", "Fen"),
        ("Fen", "part_of", "Moor"),
        ("Moor", "part_of", "Fen"),
        ("Moor", "since", "9"),
        ("Moor", "until", "3"),
    ]
    keys = "subject", "relation", "value"
    await desk.told(
        "Mara, Saltmere, Fen, Moor.", claims=[dict(zip(keys, c, strict=True)) for c in claims]
    )
    checks = [clash.check for each in desk.finds(only="clashing").finds for clash in each.clashes]
    assert checks == ["values", "values", "cycle", "cycle", "dates", "dates"]
    desk.decide("confirmed")
    assert not any(claim.until for claim in desk.ledger.truth.claims.values())


async def test_what_the_notes_do_not_bear_out_is_dropped(desk):
    entities = [
        {"name": "Ada", "kind": "wizard", "aliases": ["Queen"], "quote": "ADA  “rows”"},
        {"name": "Bram"},
        {"name": "Ad"},
        {"name": "She"},
        {"name": "Ada", "quote": "Ada flies"},
        {"name": ["Ada"]},
    ]
    await desk.told("She says that Ada *rows*.", entities=entities)
    (ada,) = desk.finds().finds
    assert (ada.extract.kind, ada.extract.aliases, ada.sources[0].quote) == (
        "other",
        (),
        "Ada rows",
    )
    assert len(desk.view.dropped) == 5


async def test_a_passage_that_a_filter_blocks_does_not_hold_up_the_rest(desk):
    def answer(prompt):
        if "ferryman" in prompt:
            raise ModelError("filtered", "Blocked.")
        return indexer(prompt)

    desk.add(PEOPLE, HISTORY)
    await desk.read(answer)
    assert desk.view.failed[0].reason == "Blocked." and desk.find("41")


async def test_kinds_that_are_written_while_the_model_derives_its_own_are_kept(desk):
    def answer(prompt):
        if "List the kinds" in prompt:
            desk.books.change(desk.id, None, [EntityKind(name="heirloom")])
        return indexer(prompt)

    desk.add(PEOPLE)
    await desk.read(answer)
    assert [each.name for each in desk.view.kinds] == ["person", "group", "heirloom"]


async def test_a_failed_passage_is_noted_and_tried_again_alone(desk):
    desk.add(PEOPLE, HISTORY)
    await desk.read(lambda prompt: '{"entities": [' if "ferryman" in prompt else indexer(prompt))
    assert len(desk.view.failed) == 4 and "cut off" in desk.view.failed[0].reason
    assert desk.find("41") and await desk.read() == (0, [])
    estimated, asked = await desk.read(retry=True)
    assert (estimated, len(asked), desk.view.failed, desk.view.pending) == (4, 4, [], 13)


@pytest.mark.parametrize("small", [False, True])
@pytest.mark.parametrize("stop", [asyncio.CancelledError(), ModelError("unreachable", "Gone.")])
async def test_going_on_repeats_no_finished_call(desk, small, stop):
    desk.add(PEOPLE, HISTORY, "It is Ada who rows Bram to Fenwick.")
    answered = []

    async def answer(prompt):
        if len(answered) == 2 and not going_on:
            if isinstance(stop, ModelError):
                raise stop
            task.cancel()
            await asyncio.Future()
        answered.append(prompt)
        return '{"kind": "place"}' if small else indexer(prompt)

    going_on, task = False, asyncio.create_task(desk.read(answer, small))
    with pytest.raises(type(stop)):
        await task
    going_on = True
    estimated, asked = await desk.read(answer, small)
    assert estimated == len(asked) > 0 and len(set(answered)) == len(answered)
    assert not any(each.unread for each in desk.view.sources)


async def test_code_reads_for_a_small_model(desk):
    ships = "# Ships\n\n## Petrel\n\nHull: oak\n\n## Tern\n\nShe leaks.\n"
    desk.add(PEOPLE, HISTORY, ships, "# 登場人物\n\n林舟：渡し守。\n\n# 掟\n\n夜に鐘を鳴らすな。")
    await desk.read(lambda prompt: '{"kind": "item"}', small=True)
    found = [each.extract for each in desk.finds().finds]
    kinds = {each.subject: each.kind for each in found if each.sort == "entity"}
    assert kinds == {
        **{"Mara Voss": "person", "Tomas Reed": "person", "林舟": "person", "Tide Tower": "place"},
        **{"Saltmere": "item", "Great Bell": "item", "Petrel": "ship", "Tern": "ship"},
    }
    assert set(found[0].aliases) == {"Keeper", "Mara"}
    assert [(e.stance, e.people, e.text) for e in found if e.sort == "knowledge"] == [
        ("believes", ("Tomas Reed",), "The Great Bell was stolen by smugglers."),
        ("secret", ("Mara Voss",), "The Great Bell lies under the harbour."),
    ]
    claims = {(each.subject, each.relation, each.text) for each in found}
    assert claims > {("Mara Voss", "located_in", "Tide Tower"), ("Petrel", "hull", "oak")}
    assert [each.sort for each in found if each.sort in ("rule", "event")] == [
        "rule",
        "event",
        "rule",
    ]


async def test_the_tiny_model_picks_kinds(desk, tiny):
    desk.add("At dawn Ada Finch rows out to Fenwick.")
    spent = []
    await notes.Reading(desk.works, desk.id).run(Proposer(tiny, spent.append), lambda _: None)
    entities = [each.extract for each in desk.finds(only="entity").finds]
    assert (len(spent), [each.subject for each in entities]) == (2, ["Ada Finch", "Fenwick"])
    assert {each.kind for each in entities} <= {"person", "group", "place", "item"}


async def test_the_wiki_links_searches_and_keeps_text_as_text(saltmere):
    desk, odd = saltmere, "1. ![x](y) <script> Wow!Mara *is* `here`"
    desk.books.correct(desk.id, desk.find("41").id, Extract(sort="rule", text=odd))
    desk.decide("confirmed")
    wiki = desk.books.wiki(desk.id)
    index = wiki.index()
    assert [each.kind for each in index.entries] == ["person", "person", "place", "place", "bell"]
    bell = wiki.page(index.entries[-1].id)
    assert {(each.standing, each.people[0].text) for each in bell.knowledge} == {
        ("secret", "Mara Voss"),
        ("belief", "Tomas Reed"),
    }
    town = wiki.page(desk.ledger.id_of("Saltmere"))
    assert (town.claims[0].subject.text, len(town.events)) == ("Tide Tower", 1)
    assert town.events[0].source.place.endswith("L1")
    found = wiki.index("FERRY")
    assert ([each.name for each in found.entries], found.rules) == (["Tomas Reed"], [])
    assert len(wiki.index("harbour under").knowledge) == 1

    html = MarkdownIt().render(wiki.markdown("A <b>"))
    assert '1. ![x](y) &lt;script&gt; Wow!<a href="#page-1">Mara</a> *is* `here`' in html
    assert "<h1>A &lt;b&gt;</h1>" in html and '<a id="page-1"></a>Mara Voss' in html


async def test_a_world_has_only_what_was_confirmed(saltmere, tmp_path):
    desk = saltmere
    desk.decide("rejected", desk.find("41"))
    desk.books.correct(
        desk.id, desk.find("34").id, Extract(sort="rule", text="Pay {{toll}} [a: +1]")
    )
    desk.decide("confirmed")
    await desk.told("Ada rows.", entities=[{"name": "Ada"}])
    troupe, finds = Troupe(builder=lambda prompt: "?"), desk.books.contents(desk.id).finds
    async with proposer(troupe("builder"), lambda _: None) as model:
        made = await notes.world_of(model, finds, "Saltmere", "", "en")
    assert "harbour" not in "".join(troupe.asked["builder"])
    notes.install_world(desk.works, desk.id, made, "Saltmere", tmp_path)
    package = load_file(tmp_path / "worlds" / desk.view.world).package
    world, text = package.world, made.files["world.yaml"]
    assert check_world(world) == [] and desk.view.remarks
    always = [e.text for e in world.entries.values() if not (e.keywords or e.condition)]
    assert sum("A rule of this world" in each for each in always) == 2
    assert [each.known_by for each in world.secrets.values()] == [("Mara Voss",)]
    assert world.facts["belief"].known_by == ("Tomas Reed",)
    assert text.count("harbour") == 1 and "Ada" not in text and "Age" not in text
