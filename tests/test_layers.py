"""A folder imports only from the rows below its own."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ROWS = [["ui"], ["studio"], ["runtime"], ["directives", "rules", "audio"], ["spec"], ["worlds"]]
ROW = {folder: row for row, folders in enumerate(ROWS) for folder in folders}


def sources(folder):
    return [file for file in (ROOT / folder).rglob("*.py") if "node_modules" not in file.parts]


def imports(path, text):
    """The line and full name of each import, those inside functions included."""
    package = ".".join(["taleloom", *path.parent.parts])
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((node.lineno, f"{module}.{alias.name}") for alias in node.names)


def faults(path, text):
    own = path.parts[0]
    for line, name in imports(path, text):
        top, folder, *_ = [*name.split("."), ""]
        if top in ROW:
            yield f"{path}:{line}: imports a bare '{top}', which an install does not have"
        elif top == "taleloom" and own in ROW and own != folder and ROW.get(folder, 0) <= ROW[own]:
            yield f"{path}:{line}: {own} may not import {name}"


def test_folders_import_only_from_below():
    files = [file for folder in (*ROW, "tests", "scripts") for file in sources(folder)]
    assert ROOT / "spec" / "world.py" in files
    assert [fault for f in files for fault in faults(f.relative_to(ROOT), f.read_bytes())] == []


def test_every_package_has_a_row():
    assert {file.parent.name for file in ROOT.glob("*/__init__.py")} <= set(ROW)


def test_bundled_worlds_are_data_only():
    assert sources("worlds") == [ROOT / "worlds" / "__init__.py"]


@pytest.mark.parametrize(
    ("path", "text", "allowed"),
    [
        ("rules/x.py", "from ..spec.world import World", True),
        ("runtime/store/x.py", "from ...audio import mix; from .. import paths", True),
        ("studio/x.py", "from .. import runtime", True),
        ("spec/x.py", "from .rules import Rule", True),
        ("tests/test_x.py", "from taleloom.ui import cli", True),
        ("rules/x.py", "from ..audio import mix", False),
        ("runtime/x.py", "from .. import studio", False),
        ("spec/checks/__init__.py", "def f():\n    from ...rules import apply", False),
        ("studio/x.py", "import taleloom.ui.cli", False),
        ("ui/x.py", "from runtime.story import Story", False),
        ("tests/test_x.py", "import rules", False),
    ],
)
def test_the_check_tells_good_imports_from_bad(path, text, allowed):
    assert len(list(faults(Path(path), text))) == (0 if allowed else 1)
