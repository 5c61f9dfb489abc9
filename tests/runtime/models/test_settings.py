import subprocess
import sys

import pytest

from taleloom.runtime.models import Connection, ModelError, ModelSettings

OPENAI = Connection(model="a", preset="openai")
OTHER = Connection(model="b", base_url="https://models.example/v1", temperature=0.5)


@pytest.fixture
def settings(tmp_path):
    return ModelSettings(tmp_path)


def test_nothing_is_chosen_at_first(settings, tmp_path):
    assert settings.connection() is None
    assert list(tmp_path.iterdir()) == []


def test_the_first_connection_narrates_and_each_gets_a_name_of_its_own(settings):
    assert [settings.save(each) for each in (OPENAI, OTHER, OPENAI)] == ["a", "b", "a 2"]
    assert settings.connection() == OPENAI


def test_a_renamed_connection_keeps_its_place_and_its_uses(settings):
    settings.save(OPENAI)
    settings.save(OTHER)
    settings.fall_back_on("a")
    settings.save(OPENAI, name=" Best\u3000one ", replaces="a")
    choices = settings.read()
    assert list(choices.connections) == ["Best one", "b"]
    assert choices.name_for("narrator") == choices.fallback == "Best one"


def test_a_key_goes_with_the_last_connection_to_its_server(settings):
    settings.save(OTHER, "secret", "One")
    settings.save(OTHER, name="Two")
    settings.remove("One")
    assert (settings.key_for(OTHER), settings.connection()) == ("secret", None)
    settings.remove("Two")
    assert settings.key_for(OTHER) is None


def test_a_key_is_kept_apart_until_forgotten(settings, tmp_path):
    settings.choose(OPENAI, " secret\n")
    settings.choose(OTHER)
    settings.choose(OPENAI)
    assert settings.key_for(OPENAI) == "secret"
    assert "secret" not in (tmp_path / "models.json").read_text()
    if sys.platform != "win32":
        assert (tmp_path / "keys.json").stat().st_mode & 0o777 == 0o600
    settings.choose(OPENAI, "")
    assert settings.key_for(OPENAI) is None


@pytest.mark.parametrize("stored", [True, False])
def test_a_key_belongs_to_one_server(settings, monkeypatch, stored):
    if stored:
        settings.choose(OPENAI, "secret")
    else:
        monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert settings.key_for(Connection(model="c", base_url="API.openai.com:443/v1/")) == "secret"
    for url in (OTHER.base_url, "http://api.openai.com/v1", "https://api.openai.com.example/v1"):
        assert settings.key_for(Connection(model="a", preset="openai", base_url=url)) is None


def test_an_environment_key_follows_the_base_url_beside_it(settings, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{OTHER.base_url}/")
    assert (settings.key_for(OTHER), settings.key_for(OPENAI)) == ("secret", None)


@pytest.mark.parametrize("name", ["models.json", "keys.json"])
@pytest.mark.parametrize(
    "content",
    [b"", b'{"secret', b"[]", b"\x80\x81\x82", b'{"keys": {"secret": 1}}', b'{"version": 2}'],
)
def test_a_damaged_or_newer_file_is_reported_and_left_alone(settings, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ModelError) as caught:
        settings.choose(OPENAI, "new")
    assert name in caught.value.message
    assert "secret" not in str(caught.value)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {name: content}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(settings, tmp_path, encoding):
    settings.choose(OTHER)
    file = tmp_path / "models.json"
    file.write_text(file.read_text(), encoding=encoding, newline="\r\n")
    assert settings.connection() == OTHER


def test_a_data_folder_that_is_a_file_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ModelError, match="cannot be"):
        ModelSettings(tmp_path / "file").choose(OPENAI)


def test_a_model_file_is_found_from_any_folder(settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings.choose(Connection(model="mine.gguf"))
    assert settings.connection().model == str(tmp_path / "mine.gguf")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" localhost:5000/v1/ ", "http://localhost:5000/v1"),
        ("192.168.1.5:5000", "http://192.168.1.5:5000"),
        ("models.example/v1/chat/completions", "https://models.example/v1"),
        ("HTTP://[::1]:80/Api", "http://[::1]/Api"),
    ],
)
def test_an_address_is_read_as_meant(typed, meant):
    assert Connection(model="a", base_url=typed).address == meant


@pytest.mark.parametrize(
    "fields",
    [
        {"base_url": "https://me:secret@models.example"},
        {"base_url": "https://models.example?key=secret"},
        {"base_url": "ftp://models.example"},
        {"base_url": "http://host:secret"},
        {"base_url": "http://"},
        {"preset": "secret"},
        {"preset": "custom"},
        {"key": "secret"},
        {"context": 0},
        {"temperature": float("nan")},
    ],
)
def test_a_wrong_setting_is_refused_without_being_repeated(fields):
    with pytest.raises(ModelError) as caught:
        Connection.checked(model="a", **fields)
    assert caught.value.code == "bad-setting"
    assert "secret" not in str(caught.value)


def test_importing_loads_nothing_heavy():
    code = "import sys, taleloom.ui.cli.model; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"openai", "numpy", "xllamacpp", "huggingface_hub", "httpx2"}.isdisjoint(loaded)


def test_a_key_goes_when_its_last_connection_moves_to_another_server(settings, tmp_path):
    settings.save(OTHER, "secret", "One")
    settings.save(OTHER, name="Two")
    settings.save(OPENAI, name="One", replaces="One")
    assert settings.key_for(OTHER) == "secret"
    settings.save(OPENAI, name="Two", replaces="Two")
    assert "secret" not in (tmp_path / "keys.json").read_text()
