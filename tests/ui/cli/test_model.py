import pytest
from typer.testing import CliRunner

from support.model_server import ModelServer
from taleloom.runtime.models import Connection, ModelSettings
from taleloom.ui.cli.choosing import chosen_connection
from taleloom.ui.cli.model import app


@pytest.fixture
def run(tmp_path):
    def run(*arguments, typed=None):
        return CliRunner().invoke(app, [*arguments, "--data-dir", str(tmp_path)], input=typed)

    return run


@pytest.fixture
def server():
    with ModelServer(default="A fire \x1b[2Jburns [red]low.", models=["big", "small"]) as server:
        yield server


def test_with_no_choice_it_says_how_to_make_one(run):
    assert "taleloom model set embedded" in run().stdout
    assert run("try").exception.code == "no-model"
    assert run("list").stdout.split() == ["embedded", "embedded:tiny"]


def test_set_list_and_try_with_a_piped_key(run, server):
    server.key = "secret"
    chosen = run("set", "big", "--base-url", server.base_url, "--ask-key", typed="secret\r\n")
    assert (chosen.exit_code, server.requests, server.lookups) == (0, [], [])
    shown = " ".join(run().stdout.split())
    assert shown.startswith(f"big (narrator) model big server {server.base_url} key set Aids")
    assert run("list").stdout.split() == ["big", "small"]
    tried = run("try")
    assert "A fire [2Jburns [red]low.\nbig answered in" in tried.stdout
    assert "secret" not in chosen.output + tried.output


def test_a_stored_key_does_not_follow_the_flags(run, server):
    run("set", "big", "--base-url", server.base_url, "--ask-key", typed="secret\n")
    with ModelServer("Hello.") as other:
        assert run("try", "--model", "big", "--base-url", other.base_url).exit_code == 0
    assert "secret" not in str(other.requests + other.lookups)


def test_an_empty_pipe_does_not_wipe_the_key(run, server):
    run("set", "big", "--base-url", server.base_url, "--ask-key", typed="secret\n")
    assert run("set", "--ask-key", typed="").exception.code == "no-key"
    assert "key set" in " ".join(run().stdout.split())


def test_set_keeps_the_server_and_tunes_one_model(run, server, tmp_path):
    saved = ModelSettings(tmp_path).connection
    run("set", "big", "--base-url", server.base_url, "--temperature", "0.5")
    run("set", "--context", "9000")
    assert saved() == Connection(
        model="big", base_url=server.base_url, temperature=0.5, context=9000
    )
    run("set", "small")
    assert saved() == Connection(model="small", base_url=server.base_url)
    run("set", "embedded")
    assert saved() == Connection(model="embedded")
    run("set", "big", "--base-url", server.base_url)
    assert saved().context == 9000


def test_saved_connections_are_used_by_name(run, server, tmp_path):
    read = ModelSettings(tmp_path).read
    run("set", "big", "--base-url", server.base_url, "--name", "Best")
    run("set", "embedded:tiny")
    assert "big answered" in run("try", "--model", "Best").stdout
    run("use", "Best")
    run("fallback", "embedded:tiny")
    assert "Best (narrator)" in run().stdout and "embedded:tiny (fallback)" in run().stdout
    assert "Best, embedded:tiny" in run("use", "best").exception.hint
    assert run("fallback", "--none").stdout == "There is no fallback.\n"
    run("remove", "embedded:tiny")
    assert list(read().connections) == ["Best"]


def test_narration_is_changed_a_key_at_a_time(run, tmp_path):
    run("narration", "length=short", "language=Old Norse", "top_k=40")
    assert "Old Norse" in run("narration", "length=").stdout
    for wrong in ("top_k", "topk=1", "top_k=many", "length=epic"):
        assert run("narration", "language=", wrong).exception.code == "bad-setting"
    saved = ModelSettings(tmp_path).read().narration
    assert saved.model_dump(exclude_none=True) == {"language": "Old Norse", "top_k": 40}


def test_aids_are_shown_and_switched_with_their_calls(run, server):
    def shown(*arguments):
        return " ".join(run(*arguments).stdout.split())

    run("set", "chat", "--preset", "deepseek")
    assert "ledger off auto: calls may cost money" in shown()
    assert shown().endswith("One model call a turn: narrator (paid).")
    assert "auditor off on, but it needs ledger on" in shown("aid", "auditor", "on")
    run("set", "small", "--base-url", server.base_url, "--role", "observer")
    assert shown("aid", "summaries", "on").endswith(
        "About 3 model calls a turn: narrator (paid), observer, auditor (paid); "
        "summarizer (paid) now and then."
    )
    assert "continuity strict chosen" in shown("aid", "continuity", "strict")
    assert run("aid", "ledger", "strict").exception.code == "bad-setting"
    assert shown("use", "--role", "observer", "--none") == "The observer is now chat."
    assert shown("aid", "summaries", "auto").endswith("One model call a turn: narrator (paid).")


def test_an_image_model_is_tried_without_a_call(run, server):
    run("set", "brush", "--base-url", server.base_url, "--role", "illustrator")
    tried = run("try", "--model", "brush")
    assert "does not list brush" in tried.stderr and "No picture" in tried.stdout
    assert (server.requests, len(server.lookups)) == ([], 1)
    assert run("use", "brush").exception.code == "bad-setting"
    assert "No model is chosen" in run().stdout


def test_a_missing_key_is_pointed_out(run, monkeypatch):
    monkeypatch.delenv("DEEPSEEK_API_KEY", raising=False)
    assert "or set DEEPSEEK_API_KEY" in run("set", "chat", "--preset", "DeepSeek").stdout


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["gpt"], "unknown-model"),
        (["missing.gguf"], "model-file"),
        (["a", "--preset", "olama"], "bad-setting"),
        (["a", "--base-url", "not a url"], "bad-setting"),
        (["--preset", "ollama"], "no-model"),
    ],
)
def test_a_wrong_choice_is_not_saved(run, tmp_path, arguments, code):
    assert run("set", *arguments).exception.code == code
    assert list(tmp_path.iterdir()) == []


def test_the_data_folder_may_come_before_the_subcommand(tmp_path, monkeypatch):
    monkeypatch.setenv("TALELOOM_DATA_DIR", str(tmp_path / "unused"))
    CliRunner().invoke(app, ["--data-dir", str(tmp_path), "set", "embedded"])
    assert ModelSettings(tmp_path).connection().model == "embedded"


def test_flags_beat_the_saved_choice(server, tmp_path):
    assert chosen_connection(None, None, tmp_path) is None
    saved = Connection(model="big", preset="vllm", base_url=server.base_url, context=9000)
    ModelSettings(tmp_path).choose(saved)
    assert chosen_connection(None, None, tmp_path) == saved
    assert chosen_connection("embedded", None, tmp_path) == Connection(model="embedded")
    assert chosen_connection("small", None, tmp_path) == Connection(
        model="small", preset="vllm", base_url=server.base_url
    )


def test_trying_the_tiny_model_keeps_progress_off_stdout(run):
    tried = run("try", "--model", "embedded:tiny")
    assert "Loading SmolLM2" in tried.stderr
    assert "Loading" not in tried.stdout
    assert "embedded:tiny answered" in tried.stdout
