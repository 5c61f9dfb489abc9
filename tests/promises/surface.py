"""All that this version offers, as a tree of labels, and how one such tree differs from another.

A label ends in `!` if it must be given. In place of a subtree may stand the name of a shared one.
Those names are internal: trees are compared by their labels alone.
"""

import inspect
import json
import re
import tempfile
import warnings
from contextlib import closing
from dataclasses import fields, is_dataclass
from pathlib import Path

from fastapi.routing import iter_route_contexts
from pydantic import TypeAdapter
from typer.main import get_group

import taleloom
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.models import PRESETS
from taleloom.runtime.models.settings import Choices
from taleloom.runtime.playtest.report import Report
from taleloom.runtime.playtest.script import Script
from taleloom.runtime.store import Store
from taleloom.spec.schema import schema_text
from taleloom.studio.agents import agent, skills
from taleloom.ui import cli
from taleloom.ui.server.app import create_app
from taleloom.ui.server.protocol.story import Command, ServerMessage

ROOT = Path(__file__).parents[2]
RECORD = Path(__file__).with_name("offered.json")
HOW = ".venv/bin/python tests/promises/record.py"


def offered():
    shapes = {}

    def of_model(scope, model, given=True):
        mode = "validation" if given else "serialization"
        schema = TypeAdapter(model).json_schema(mode=mode)
        return Schemas(schema.get("$defs", {}), shapes, given, scope).tree(schema)

    tree = {
        "commands": command_tree(get_group(cli.app)),
        "routes": _routes(shapes),
        "websocket commands": of_model("command", Command),
        "websocket messages": of_model("message", ServerMessage, given=False),
        "world": Schemas({}, shapes, True).tree(json.loads(schema_text())),
        "playtest": of_model("playtest", Script),
        "playtest --json": _leaves(field.name for field in fields(Report)),
        "models.json": of_model("setting", Choices),
        "agent file": of_model("agent", agent._Head),
        "skill file": of_model("skill", skills._Head),
        "problem codes": _leaves(_problem_codes()),
        "presets": _leaves(PRESETS),
        "environment": _leaves(_environment()),
        "bundled worlds": _leaves(file.parent.name for file in BUNDLED.glob("*/world.yaml")),
        "python": {name: python_tree(getattr(taleloom, name)) for name in taleloom.__all__},
    }
    return {"tree": tree, "shapes": shapes}


def _leaves(labels):
    return {label: {} for label in labels}


def _label(name, required):
    return f"{name}!" if required else name


def command_tree(command):
    tree = {name: command_tree(each) for name, each in getattr(command, "commands", {}).items()}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for param in command.params:
        takes = [f"={choice}" for choice in param.type_descriptor.choices or ()]
        takes += ["many"] * (param.multiple or param.nargs == -1)
        if param in arguments:
            names = [f"argument {arguments.index(param) + 1}"]
        else:
            names = *param.opts, *param.secondary_opts
            takes += ["alone" if param.is_flag else "with a value"]
        tree |= {_label(name, param.required): _leaves(takes) for name in names}
    return tree


def python_tree(thing):
    if inspect.isclass(thing):
        tree = {name: python_tree(each) for name, each in vars(thing).items() if name[0] != "_"}
        return (
            tree | _leaves(field.name for field in fields(thing)) if is_dataclass(thing) else tree
        )
    if not inspect.isfunction(thing):
        return {}
    tree = {"awaited" if inspect.iscoroutinefunction(thing) else "called": {}}
    for place, each in enumerate(inspect.signature(thing).parameters.values()):
        ways = [f"in place {place}"] * (each.kind != each.KEYWORD_ONLY)
        ways += ["by name"] * (each.kind != each.POSITIONAL_ONLY)
        ways += [f"default {each.default!r}"] * (each.default is not each.empty)
        tree[_label(each.name, each.default is each.empty)] = _leaves(ways)
    return tree


def _problem_codes():
    """Another test holds that the manual lists exactly those that there are."""
    manual = (ROOT / "docs/problems.md").read_text("utf-8")
    return re.findall(r"^\| `([a-z-]+)` \| (?:error|warning|either) ", manual, re.MULTILINE)


def _environment():
    sources = (
        file for part in ("runtime", "ui/cli", "ui/server") for file in (ROOT / part).rglob("*.py")
    )
    own = (n for file in sources for n in re.findall(r'"(TALELOOM_\w+)"', file.read_text("utf-8")))
    return {*own, *(preset.key_env for preset in PRESETS.values() if preset.key_env)}


def _routes(shapes):
    with tempfile.TemporaryDirectory() as name, closing(Store(Path(name, "db"))) as store:
        app = create_app(store, Path(name))
    # FastAPI names a body's field in a way that pydantic warns of.
    with warnings.catch_warnings(action="ignore"):
        described = app.openapi()
    given = Schemas(described["components"]["schemas"], shapes, True, "request")
    sent = Schemas(described["components"]["schemas"], shapes, False, "answer")
    tree = {}
    # The last is the web app, or the page that says that it is not built.
    for route in iter_route_contexts(app.routes[:-1]):
        for method in route.methods or ["SOCKET"]:
            operation = described["paths"].get(route.path, {}).get(method.lower(), {})
            tree[f"{method} {re.sub(r'{.*?}', '{}', route.path)}"] = parts = {}
            for each in operation.get("parameters", ()):
                if each["in"] == "query":
                    parts[_label(f"?{each['name']}", each["required"])] = given.tree(each["schema"])
            if body := operation.get("requestBody"):
                parts[_label("body", body.get("required"))] = given.tree(_json_in(body))
            for status, response in operation.get("responses", {}).items():
                if status.startswith("2"):
                    parts[status] = sent.tree(_json_in(response))
    return tree


def _json_in(message):
    return message.get("content", {}).get("application/json", {}).get("schema", {})


class Schemas:
    """JSON schemas as trees. Only what is `given` to Taleloom can be required."""

    def __init__(self, definitions, shapes, given, scope=""):
        self._definitions, self._shapes, self._given = definitions, shapes, given
        self._scope = scope

    def tree(self, schema):
        """By each kind of value that it may be."""
        tree = {}
        for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
            _merge(tree, self.tree(option))
        if name := schema.get("$ref", "").rpartition("/")[2]:
            return self._defined(name)
        values = schema.get("enum", [schema["const"]] if "const" in schema else ())
        tree |= _leaves(f"={json.dumps(value, ensure_ascii=False)}" for value in values)
        kinds = () if values else schema.get("type", ())
        for kind in [kinds] if isinstance(kinds, str) else kinds:
            if kind == "object":
                _merge(tree, dict.fromkeys(_tags(schema), self._fields(schema)))
            else:
                items = schema.get("items") if kind == "array" else None
                _merge(tree, {f":{kind}": self.tree(items) if items else {}})
        return tree

    def _defined(self, name):
        schema = self._definitions[name]
        if "properties" not in schema:
            return {":any": {}} if name == "JsonValue" else self.tree(schema)
        name = f"{self._scope} {name}"
        if name not in self._shapes:
            self._shapes[name] = {}  # It may hold itself.
            self._shapes[name] = self._fields(schema)
        return dict.fromkeys(_tags(schema), name)

    def _fields(self, schema):
        required = schema.get("required", ()) if self._given else ()
        named = schema.get("properties", {}).items()
        tree = {_label(name, name in required): self.tree(each) for name, each in named}
        if isinstance(rest := schema.get("additionalProperties"), dict):
            tree["*"] = self.tree(rest)
        if isinstance(keys := schema.get("propertyNames"), dict):
            tree["keys"] = self.tree(keys)
        return tree


def _tags(schema):
    """What tells this object from the others that may stand in its place."""
    for name in "type", "kind", "do", "op":
        field = schema.get("properties", {}).get(name, {})
        if "const" in field or (name == "type" and "enum" in field):
            return [f":{name}={value}" for value in field.get("enum") or [field["const"]]]
    return [":object"]


def _merge(tree, more):
    for label, subtree in more.items():
        if isinstance(subtree, dict) and isinstance(tree.get(label), dict):
            tree[label] = dict(tree[label])
            _merge(tree[label], subtree)
        elif label in tree and tree[label] != subtree:
            _merge(tree, {f"{label} or": subtree})
        else:
            tree[label] = subtree


def compare(was, now):
    """What breaks a promise of `was`, and what is only new in `now`."""
    broken, new, seen = [], [], set()

    def by_name(tree, record):
        tree = record["shapes"][tree] if isinstance(tree, str) else tree
        return {label.removesuffix("!"): (label.endswith("!"), sub) for label, sub in tree.items()}

    def walk(old, young, at):
        if isinstance(old, str) and isinstance(young, str):
            if (old, young) in seen:
                return
            seen.add((old, young))
        old, young = by_name(old, was), by_name(young, now)
        broken.extend(f"{at}{name} is gone" for name in old if name not in young)
        for name, (required, subtree) in young.items():
            was_required, earlier = old.get(name, (False, None))
            if required and not was_required:
                broken.append(f"{at}{name} is now required")
            elif earlier is None or was_required != required:
                new.append(f"{at}{name}")
            if earlier is not None:
                walk(earlier, subtree, f"{at}{name} > ")

    walk(was["tree"], now["tree"], "")
    return broken, new


def recorded():
    return json.loads(RECORD.read_text("utf-8"))


def record(surface):
    """A line for each command, route or shape, so that a change reads well in a diff."""

    def written(tree, depth):
        if not depth or not tree or isinstance(tree, str):
            return json.dumps(tree, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        lines = (f"{json.dumps(key)}: {written(tree[key], depth - 1)}" for key in sorted(tree))
        return "{\n" + ",\n".join(lines) + "\n}"

    text = (
        f'{{"tree": {written(surface["tree"], 3)},\n"shapes": {written(surface["shapes"], 1)}}}\n'
    )
    RECORD.write_text(text, "utf-8", newline="\n")
