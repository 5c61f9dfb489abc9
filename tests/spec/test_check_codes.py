import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
MAKERS = {"Problem", "FormatError", "refusal"}
# The loader's and the checker's own short ways to make one.
SPEC_MAKERS = MAKERS | {"problem", "error", "warn", "expect"}


def codes_in(folder, makers):
    for path in (ROOT / folder).rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            if getattr(call.func, "id", getattr(call.func, "attr", "")) in makers:
                first = [*call.args[:1], *(k.value for k in call.keywords if k.arg == "code")]
                for node in first:
                    options = [node.body, node.orelse] if isinstance(node, ast.IfExp) else [node]
                    yield from (o.value for o in options if isinstance(o, ast.Constant))


def test_the_manual_lists_every_problem_code_and_no_other():
    manual = (ROOT / "docs" / "problems.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `([a-z-]+)` \| (?:error|warning|either) ", manual, re.M))
    assert listed == {*codes_in("spec", SPEC_MAKERS), *codes_in("runtime", MAKERS)}
