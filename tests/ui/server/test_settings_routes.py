import json

import httpx2 as httpx
import pytest

from support.app_server import AppServer
from support.model_server import ModelServer
from taleloom.runtime.models import Connection, ModelSettings

KEY = "secret-0123456789"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with AppServer(folder) as app:
        yield app, folder


@pytest.fixture
def folder(served):
    for name in ("models.json", "keys.json"):
        (served[1] / name).unlink(missing_ok=True)
    return served[1]


@pytest.fixture
def ask(served, folder):
    def ask(method, path, body=None, **query):
        content = None if body is None else json.dumps(body)
        answer = httpx.request(
            method,
            f"{served[0].url}/api/{path}",
            content=content,
            params=query,
            headers={"Content-Type": "application/json"},
            timeout=60,
        )
        assert KEY not in answer.text
        return answer.json()

    return ask


def test_a_key_stays_with_its_address(ask, folder):
    with ModelServer(key=KEY, default="Hello.") as own, ModelServer(default="Hi.") as other:
        choice = {"model": "test", "base_url": own.base_url}
        saved = ask("PUT", "settings/connections", {"choice": choice | {"key": KEY}})
        assert (saved["connections"][0]["key"], own.requests) == ("stored", [])
        assert ask("POST", "model/test", choice)["text"] == "Hello."
        assert ask("POST", "model/test", choice | {"key": ""})["code"] == "no-key"

        moved = choice | {"base_url": other.base_url}
        saved = ask("PUT", "settings/connections", {"replaces": "test", "choice": moved})
        assert [card["key"] for card in saved["connections"]] == ["none"]
        assert ask("POST", "model/test", moved)["text"] == "Hi."
        assert ask("POST", "model/list", moved) == ["test"]
        assert KEY not in str(other.requests + other.lookups)


def test_the_page_and_the_command_line_share_one_file(ask, folder):
    name, settings = "a/b?c=<i>語り", ModelSettings(folder)
    settings.save(Connection(model="a", preset="ollama"))
    ask("PUT", "settings/connections", {"name": name, "choice": {"model": "b", "preset": "vllm"}})
    ask("PUT", "settings/roles/narrator", {"connection": name})
    ask("PUT", "settings/fallback", {"connection": "a"})
    settings.prefer({"language": "Welsh"})
    ask("PATCH", "settings/narration", {"changes": {"top_k": 40}})
    choices = settings.read()
    assert (choices.roles, choices.fallback) == ({"narrator": name}, "a")
    assert choices.narration.model_dump(exclude_none=True) == {"language": "Welsh", "top_k": 40}

    ask("DELETE", "settings/connections", name=name)
    assert ask("GET", "model")["state"] == "unchosen"


@pytest.mark.parametrize(
    ("method", "path", "body", "cause"),
    [
        ("PATCH", "narration", {"changes": {"top_p": 7}}, "top_p"),
        ("PATCH", "narration", {"changes": {"cls": 1}}, "cls"),
        ("PATCH", "narration", {"changes": {"language": "x" * 101}}, "100 characters"),
        ("PUT", "fallback", {"connection": "gone"}, "'gone'"),
        ("PUT", "roles/cook", {"connection": "a"}, "narrator"),
        ("PUT", "connections", {"name": " a ", "choice": {"model": "embedded"}}, "Another"),
        ("PUT", "connections", {"name": "\ud800", "choice": {"model": "embedded"}}, "name"),
        ("PUT", "connections", {"replaces": "gone", "choice": {"model": "embedded"}}, "'gone'"),
        ("PUT", "connections", {"choice": {"model": "m", "base_url": f"h?key={KEY}"}}, "base_url"),
    ],
)
def test_a_wrong_change_names_its_cause_and_saves_nothing(ask, folder, method, path, body, cause):
    ModelSettings(folder).save(Connection(model="a", preset="ollama"))
    before = (folder / "models.json").read_bytes()
    assert cause in ask(method, f"settings/{path}", body)["message"]
    assert (folder / "models.json").read_bytes() == before


def test_a_damaged_file_is_named_and_no_change_overwrites_it(ask, folder):
    (folder / "models.json").write_text(damaged := '{"roles": {"narrator": "Lost"}}')
    assert "'Lost', which is not among the connections" in ask("GET", "model")["failure"]["message"]
    for asked in (
        ("GET", "settings"),
        ("PUT", "model", {"model": "embedded:tiny"}),
        ("PUT", "settings/connections", {"choice": {"model": "embedded:tiny"}}),
        ("PUT", "settings/roles/narrator", {"connection": None}),
        ("PUT", "settings/fallback", {"connection": None}),
        ("PATCH", "settings/narration", {"changes": {}}),
    ):
        assert ask(*asked)["code"] == "damaged-settings"
    assert (folder / "models.json").read_text() == damaged
