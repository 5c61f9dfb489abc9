"""What a player is sent of the state: listings, causes and histories."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.play import begin, drain
from taleloom.runtime import value_history
from taleloom.runtime.errors import RefusedError
from taleloom.runtime.map_layout import lay_out
from taleloom.runtime.state_view import StateView
from taleloom.runtime.steps import Act, Say, Set
from taleloom.spec.panels import Panel


def snapshot(story):
    with story.watch() as events:
        return drain(events)[0]


def listing(story):
    return snapshot(story).status.variables[0].listings[0]


def history(story, *path):
    return value_history.history(StateView(story.world, "player"), story.line, story.state, path)


def told(past):
    return [(m.turn, m.new, m.cause.name or m.cause.kind) for m in past.moments]


@pytest.mark.parametrize(
    ("start", "items"),
    [
        ('[rope, "", rope]', [("Old rope", "🪢", 2)]),
        ("'[\"Rope\"]'", [("Old rope", "🪢", 1)]),
        ('[{name: axe, icon: 🪓, count: "3"}]', [("axe", "🪓", 3)]),
        ("{rope: 4, axe: 0, key: false}", [("Old rope", "🪢", 4)]),
        ("{axe: {quantity: 2, icon: a word}}", [("axe", "", 2)]),
        ("{hand: sword}", [("hand: sword", "", 1)]),
        ('"[torn"', [("[torn", "", 1)]),
        ('""', []),
    ],
)
async def test_a_grid_reads_any_kind_of_inventory(store, start, items):
    world = f"""
        variables: {{bag: {{start: {start}}}}}
        panels:
          - {{type: grid, variable: bag, items: {{rope: {{name: Old rope, icon: 🪢}}, crown: 👑}}}}
    """
    story = await begin(store, world)
    assert [(item.name, item.emoji, item.count) for item in listing(story).items] == items
    assert "crown" not in snapshot(story).model_dump_json()


async def test_people_take_their_names_and_scale_from_the_world(store):
    world = """
        variables:
          crew:
            start: {ada: {guilt: 9, trust: 2, mood: wary}, old_bo: {trust: -3}}
            show: relationships
            fields: {ada.trust: {min: -5, max: 5}, "*.guilt": {player: hidden}}
        speakers: {ada: {name: Ada Marsh, portrait: ada.png}}
    """
    people = listing(await begin(store, world)).people
    assert [(p.name, p.picture, p.value, p.min, p.max, p.details) for p in people] == [
        ("Ada Marsh", "ada.png", 2, -5, 5, {"mood": "wary"}),
        ("Old bo", "", -3, -100, 100, {}),
    ]


async def test_a_place_stays_on_the_server_until_it_is_known(store):
    world = """
        variables:
          place: {options: [Quay, inn, Cave, Reef], player: write}
          heard: {start: [Quay, inn, Reef], player: hidden}
          low_tide: false
        actions: {go: Go to}
        rules:
          go: {when: action go, then: [place = choice, heard += "Cave"]}
        panels:
          - type: map
            variable: place
            travel: go
            known: heard
            places:
              Quay: [inn, Cave, Reef]
              inn: {name: The Gull}
              Cave: {description: Smugglers.}
              Reef: {if: low_tide}
    """
    story = await begin(store, world)
    sent = snapshot(story).model_dump_json() + history(story, "place").model_dump_json()
    assert [word for word in ("Gull", "Cave", "Smugglers", "Reef") if word in sent] == ["Gull"]
    assert snapshot(story).status.actions[0].choice_names == ["The Gull"]
    with pytest.raises(RefusedError, match=r"choices: inn\.$"):
        await story.play(Act("go", "Cave"))

    await story.play(Act("go", "inn"))
    assert story.line.head.label == "Go to: The Gull"
    assert snapshot(story).steps[-1].changes[0].names == {"Quay": "Quay", "inn": "The Gull"}
    assert [(place.id, place.here, place.links) for place in listing(story).places] == [
        ("Quay", False, ["inn", "Cave"]),
        ("inn", True, ["Quay"]),
        ("Cave", False, ["Quay"]),
    ]
    assert snapshot(story).status.actions[0].choices == ["Quay"]


@st.composite
def maps(draw):
    ids = [f"p{n}" for n in range(draw(st.integers(1, 9)))]
    spots = st.tuples(st.integers(-9, 9), st.integers(-9, 9))
    ats = draw(st.lists(spots, unique=True, max_size=len(ids))) + [None] * len(ids)
    links = st.lists(st.sampled_from(ids), max_size=2)
    places = {id: {"links": draw(links), "at": at} for id, at in zip(ids, ats, strict=False)}
    return Panel.model_validate({"type": "map", "places": places})


@settings(max_examples=40, derandomize=True, deadline=None)
@given(maps())
def test_no_two_places_overlap_and_given_ones_keep_their_bearings(panel):
    points = lay_out(panel)
    for a, b in combinations(panel.places, 2):
        apart = points[a] - points[b]
        assert max(abs(apart.real), abs(apart.imag)) > 0.999
        if (first := panel.places[a].at) and (second := panel.places[b].at):
            assert (apart.real > 0, apart.imag > 0) == (first[0] > second[0], first[1] > second[1])


def test_a_ring_of_places_is_laid_out_narrow_with_neighbours_side_by_side():
    ring = {str(n): [str((n + 1) % 8)] for n in range(8)}
    points = lay_out(Panel.model_validate({"type": "map", "places": ring}))
    assert max(abs(points[id] - points[links[0]]) for id, links in ring.items()) < 1.6
    across = [point.real for point in points.values()]
    assert max(across) - min(across) <= 2.5


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("then: [hp -= 1]", "Slow poison"),
        ("name: The cold, then: [hp -= 1]", "The cold"),
        ("if: crew.ada.trust > 0, then: [hp -= 1]", "Slow poison"),
        ("if: dose > 0, then: [hp -= 1]", ""),
        ("name: Arsenic, then: [hp -= dose]", ""),
        ("then: [hp -= 1, dose += 1]", ""),
        ("then: [hp -= 1], else: [dose += 1]", ""),
        ("then: [hp -= 1, disable: dose]", ""),
        ("then: [hp -= 1, delete: crew.ada]", ""),
        ("then: [hp -= 1, {emit: x, with: {n: dose}}]", ""),
        ('then: [hp -= 1, tell: "{{if !dose}}None.{{/if}}"]', ""),
        ('then: [hp -= 1, tell: "{{crew.ada.guilt}}"]', ""),
        ("if: 'crew[\"ada\"][key] > 0', then: [hp -= 1]", ""),
    ],
)
async def test_a_rule_is_named_unless_it_touches_something_hidden(store, keys, name):
    world = f"""
        variables:
          hp: 10
          key: trust
          dose: {{start: 1, player: hidden}}
          crew: {{start: {{ada: {{trust: 1, guilt: 2}}}}, fields: {{"*.guilt": {{player: hidden}}}}}}
        rules:
          slow_poison: {{when: every turn, {keys}}}
    """
    story = await begin(store, world, "Ow. [hp: -2]")
    await story.play(Say("Hello."))
    causes = snapshot(story).steps[-1].changes[0].causes
    assert [(cause.kind, cause.name) for cause in causes] == [("narrator", ""), ("rule", name)]
    assert history(story, "hp").moments[-1].cause == causes[1]
    creator = StateView(story.world, "creator").changes(story.line.head)[0].causes[1]
    assert creator.name in ("Slow poison", "The cold", "Arsenic")


LEDGER = """
    variables:
      hp: {start: 10, max: 20, player: write}
      twice: {formula: hp * 2, player: write}
      dose: {start: 1, player: hidden}
      crew:
        start: [{name: Ada, trust: 1, guilt: 7}, {name: Bo, trust: 2, guilt: 8}]
        player: write
        fields: {"*.guilt": {player: hidden}, "*.name": {player: read}}
    actions: {rest: Rest, part: Part ways}
    rules:
      rest: {when: action rest, then: [hp += dose, "crew[1].guilt += 1"]}
      part: {when: action part, then: [delete: "crew[0]"]}
"""


async def test_a_history_follows_the_current_line(store):
    story = await begin(store, LEDGER, "[hp: -3]", "[hp: -1]", "[hp: -5]")
    await story.play(Say("One."))
    await story.play(Act("rest"))
    await story.play(Set({"hp": 15}))
    await story.play(Say("Two."))
    await story.regenerate()
    past = history(story, "hp")
    assert told(past) == [
        (0, 10, "start"),
        (1, 7, "narrator"),
        (1, 8, "Rest"),
        (1, 15, "player"),
        (2, 10, "narrator"),
    ]
    assert past.complete
    assert [(part.target, part.max) for part in past.correctable] == [("hp", 20)]
    assert told(history(story, "twice"))[-1] == (2, 20, "formula")
    assert history(story, "twice").correctable == []


async def test_a_history_tells_nothing_of_what_is_hidden(store):
    story = await begin(store, LEDGER)
    await story.play(Act("rest"))
    for path in (["dose"], ["crew", "Ada", "guilt"], ["crew", "0", "guilt"], ["nothing"]):
        assert history(story, *path) is None
    past = history(story, "crew")
    assert len(past.moments) == 1
    assert "guilt" not in past.model_dump_json()
    assert "crew" not in [part.target for part in past.correctable]


async def test_someone_in_a_list_is_followed_by_name(store):
    story = await begin(store, LEDGER)
    await story.play(Act("part"))
    [part] = history(story, "crew", "Bo", "trust").correctable
    await story.play(Set({part.target: "4"}))
    assert told(history(story, "crew", "Bo", "trust")) == [(0, 2, "start"), (0, 4, "player")]
    assert story.state.variables["crew"] == [{"name": "Bo", "trust": 4, "guilt": 8}]


@pytest.mark.parametrize("limit", ["MOST_STEPS", "MOST_NUMBERS"])
async def test_a_long_history_is_cut_to_its_latest_changes(store, monkeypatch, limit):
    monkeypatch.setattr(value_history, limit, 3)
    story = await begin(store, LEDGER)
    for _ in range(5):
        await story.play(Act("rest"))
    past = history(story, "hp")
    assert ([moment.new for moment in past.moments], past.complete) == ([13, 14, 15], False)
