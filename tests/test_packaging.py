"""Taleloom as people get it: built by real tools, installed, and run far from the checkout."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tarfile
import time
import tomllib
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
JUNK = ".git", ".venv", "node_modules", "dist", "build", "*.egg-info", ".*_cache", ".hypothesis"
JUNK += ("__pycache__",)
# All that a build reads, besides the packages.
FOR_BUILDING = (
    "scripts/",
    "pyproject.toml",
    "constraints.txt",
    "MANIFEST.in",
    "README.md",
    "LICENSE",
)


def run(*command, cwd):
    # Setting up has just fetched the same packages, so npm need not ask about each one again.
    env = os.environ | {"npm_config_prefer_offline": "true"}
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("source") / "taleloom"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*JUNK))
    settings = "user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"
    git = "git", *(word for setting in settings for word in ("-c", setting))
    for words in ("init", "add .", "commit -m Snapshot"):
        run(*git, *words.split(), cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """What pip builds from a git URL."""
    folder = tmp_path_factory.mktemp("built")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{repository.as_uri()}", cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def taleloom(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder)
    pip = sys.executable, "-m", "pip", "--python", folder
    run(*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", wheel, cwd=folder)
    return folder / ("Scripts" if os.name == "nt" else "bin") / "taleloom"


def tracked_packages(repository, *more):
    packages = (f"{file.parent.name}/" for file in repository.glob("*/__init__.py"))
    tracked, wanted = run("git", "ls-files", "-z", cwd=repository).split("\0"), (*packages, *more)
    return {name for name in tracked if name.startswith(wanted)}


@contextmanager
def serving(taleloom, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def get(path):
        address = urljoin(f"http://127.0.0.1:{port}/", path)
        with build_opener(ProxyHandler({})).open(address, timeout=60) as response:
            return response.headers.get_content_type(), response.read()

    command = taleloom, "serve", "--no-open", "--port", str(port), "--data-dir", folder / "data"
    with subprocess.Popen(command, cwd=folder) as server:
        try:
            for _ in range(1200):
                assert server.poll() is None, "The server ended."
                with socket.socket() as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield get
        finally:
            server.terminate()


def test_the_wheel_holds_every_source_file_and_of_the_web_app_only_its_bundle(repository, wheel):
    sources = {name for name in tracked_packages(repository) if not name.startswith("ui/web/")}
    sources = {name.removeprefix("ui/python/") for name in sources}
    with zipfile.ZipFile(wheel) as built:
        shipped = {n.removeprefix("taleloom/") for n in built.namelist() if ".dist-info/" not in n}
        assert any(name.endswith("licenses/LICENSE") for name in built.namelist())
    bundle = {name for name in shipped if name.startswith("ui/web/dist/")}
    assert "ui/web/dist/index.html" in bundle
    assert shipped - bundle == {name for name in sources if "/." not in name}


def test_the_sdist_holds_all_that_the_wheel_is_built_from_and_no_litter(repository, tmp_path):
    for litter in ("node_modules/left/over.py", "dist/stale.js"):
        (repository / "ui/web" / litter).parent.mkdir(parents=True)
        (repository / "ui/web" / litter).touch()
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, repository, cwd=tmp_path)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    needed = {name for name in tracked_packages(repository, *FOR_BUILDING) if "/." not in name}
    assert "ui/web/package-lock.json" in needed and needed - names == set()
    assert [name for name in names if name.startswith(("ui/web/node_modules", "ui/web/dist"))] == []


def test_an_install_passes_the_playtests_of_its_bundled_world(taleloom, tmp_path, monkeypatch):
    monkeypatch.setenv("TALELOOM_DATA_DIR", str(tmp_path))
    assert run(taleloom, "test", "sanatorium", cwd=tmp_path).strip()


def test_an_install_offers_the_python_names(taleloom, tmp_path):
    code = "import taleloom; print(taleloom.load_world('sanatorium').name)"
    assert run(taleloom.with_name("python"), "-c", code, cwd=tmp_path).strip()


def test_an_install_serves_the_web_app(taleloom, tmp_path):
    with serving(taleloom, tmp_path) as get:
        assert get("/healthz")[1]
        kind, page = get("/")
        assert kind == "text/html"
        script = re.search(r'<script type="module"[^>]* src="([^"]+)"', page.decode())
        assert script
        kind, code = get(script[1])
        assert kind.endswith("/javascript")
        assert len(code) > 10_000


def test_every_dependency_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pairs = [line.split("==") for line in lines if not line.startswith("#")]
    pins = {canonicalize_name(name): version for name, version in pairs}
    for need in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        pin = pins.get(canonicalize_name(need.name))
        assert pin and pin in need.specifier, f"constraints.txt needs a pin for {need}"


@pytest.mark.parametrize("name", ["constraints.txt", "ui/web/package-lock.json"])
def test_pins_hold_no_download_addresses(name):
    text = (ROOT / name).read_text("utf-8")
    assert not re.search(r'"resolved"|^-|^\S+ @ ', text, re.MULTILINE)
