"""Every world that comes with Taleloom is free of warnings, and passes its own playtests."""

import pytest
from typer.testing import CliRunner

from taleloom.runtime.library import BUNDLED
from taleloom.spec.loading import load_world
from taleloom.ui.cli import app

FOLDERS = sorted(path.parent for path in BUNDLED.glob("*/world.yaml"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_bundled_world_is_clean_and_passes_its_playtests(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("TALELOOM_DATA_DIR", str(tmp_path))
    package = load_world(folder)
    assert package.warnings == ()
    result = CliRunner().invoke(app, ["test", folder.name])
    assert result.exit_code == 0, result.output
    assert f"{len(package.tests)} passed" in result.output
