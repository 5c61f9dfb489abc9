"""Which aids are on, and which connections their roles may reach."""

from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import settings as limits
from hypothesis import strategies as st

from taleloom.runtime.models import Connection, ModelError, ModelSettings
from taleloom.runtime.models.aids import AIDS, settings_of
from taleloom.runtime.models.automatic import Plan
from taleloom.runtime.models.chosen import ChosenModels
from taleloom.runtime.models.roles import ROLES
from taleloom.runtime.models.settings import Choices

# Only their settings are read: none of these is opened.
PLACES = {
    "embedded": Connection(model="embedded"),
    "file": Connection(model="/models/mine.gguf"),
    "loopback": Connection(model="m", preset="ollama"),
    "lan": Connection(model="m", base_url="192.168.1.20:8080/v1"),
    "service": Connection(model="m", preset="openrouter"),
    "far": Connection(model="m", preset="vllm", base_url="https://models.example.com/v1"),
    "gateway": Connection(model="m", preset="openai", base_url="localhost:4000/v1"),
    "cloud": Connection(model="big:120b-cloud", preset="ollama"),
}


@pytest.fixture
def settings(tmp_path):
    return ModelSettings(tmp_path)


@pytest.fixture
async def models(settings):
    models = ChosenModels(settings, None)
    yield models
    await models.close()


def on(aids):
    return {name for name, value in asdict(aids).items() if value not in (False, "off")}


@pytest.mark.parametrize(
    ("place", "extra", "local"),
    [
        ("embedded", "referee summaries meaning ledger continuity", True),
        ("file", "referee summaries ledger continuity", True),
        ("loopback", "summaries ledger continuity", True),
        ("lan", "summaries ledger continuity", False),
        *((place, "", False) for place in ("service", "far", "gateway", "cloud")),
    ],
)
def test_automatic_goes_by_the_connection_saved_or_named_for_a_run(settings, place, extra, local):
    for_a_run = ChosenModels(settings, PLACES[place]).lineup("observer")
    settings.choose(PLACES[place])
    for lineup in (for_a_run, ChosenModels(settings, None).lineup("observer")):
        assert on(lineup.aids) == {"recall", *extra.split()}
        assert (lineup.local, lineup.paid) == (local, not extra)


@limits(max_examples=60, derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from(sorted({*ROLES} - {"illustrator"})), st.sampled_from(list(PLACES))
    ),
    st.fixed_dictionaries({}, optional={a: st.sampled_from(settings_of(a)) for a in AIDS}),
)
def test_nothing_is_paid_for_unless_it_was_turned_on(roles, aids):
    plan = Plan(Choices(connections=PLACES, roles=roles, aids=aids))
    wanted = {plan.cards[aid].role for aid in aids if aids[aid] == "on"}
    assert {call.role for call in plan.calls() if call.paid} <= {"narrator", *wanted}
    now = on(plan.aids())
    assert not now & {aid for aid in aids if aids[aid] == "off"}
    assert "ledger" in now or not now & {"continuity", "auditor"}
    assert "recall" in now or "meaning" not in now


def test_only_a_chosen_aid_has_a_paid_fallback(settings, models):
    settings.choose(PLACES["loopback"])
    settings.fall_back_on(settings.save(PLACES["service"]))
    assert [role for role in ROLES if models.lineup(role).fallback] == ["narrator"]
    settings.switch("ledger", "on")
    assert [role for role in ROLES if models.lineup(role).fallback] == ["narrator", "observer"]
    settings.fall_back_on(settings.save(PLACES["lan"]))
    assert [role for role in ROLES if not models.lineup(role).fallback] == ["illustrator"]


async def test_an_automatic_aid_does_not_follow_a_change_to_a_paid_model(settings, models, server):
    settings.choose(Connection(model="free", base_url=server.base_url))
    lineup = models.lineup("summarizer")
    settings.choose(Connection(model="dear", preset="openai", base_url=server.base_url))
    with pytest.raises(ModelError):
        async with lineup.chosen():
            pass


async def test_other_roles_leave_the_narrators_stand_in_alone(settings, models, server):
    settings.choose(Connection(model="big", base_url=server.base_url))
    settings.fall_back_on(settings.save(Connection(model="small", base_url=server.base_url)))

    async def stand_in_after(lease):
        async with lease:
            pass
        return models.status().stand_in

    narrator, observer = models.lineup("narrator"), models.lineup("observer")
    cause = ModelError("stalled", "It stalled.")
    assert await stand_in_after(observer.fallback(cause)) is None
    told = await stand_in_after(narrator.fallback(cause))
    assert told and await stand_in_after(observer.chosen()) == told


async def test_the_illustrator_has_its_own_connection_or_none(settings, models, server):
    settings.choose(Connection(model="big", base_url=server.base_url), name="Pen")
    settings.switch("illustrations", "on")
    lineup = models.lineup("illustrator")
    assert (lineup.reach, lineup.aids.illustrations) == (None, False)

    brush = Connection(model="test", base_url=server.base_url, images=True)
    settings.save(brush, "secret", "Brush")
    lineup = models.lineup("illustrator")
    assert (lineup.reach(), lineup.aids.illustrations) == ((brush, "secret"), True)
    assert (await models.test(lineup.reach())).remarks == []
    assert (server.requests, [asked.path for asked in server.lookups]) == ([], ["/v1/models"])

    saved = settings.read()
    for wrong in (
        lambda: settings.assign("illustrator", "Pen"),
        lambda: settings.assign("narrator", "Brush"),
        lambda: settings.fall_back_on("Brush"),
        lambda: settings.save(brush, name="Pen", replaces="Pen"),
    ):
        with pytest.raises(ModelError, match="image model"):
            wrong()
    assert settings.read() == saved


@pytest.mark.parametrize("aids", ['{"ledger": "strict"}', '{"leger": "on"}', '{"recall": 2}'])
def test_a_wrong_aid_in_the_file_is_named(settings, tmp_path, aids):
    (tmp_path / "models.json").write_text(f'{{"aids": {aids}}}')
    with pytest.raises(ModelError, match=aids.split('"')[1]):
        settings.read()
