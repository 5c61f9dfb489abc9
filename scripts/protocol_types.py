"""Writes the web app's TypeScript types from the pydantic models of the protocol."""

import argparse
import json
import sys
import textwrap
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from pydantic import BaseModel, TypeAdapter

# Pyright sees the folders, and not the package that they install as.
from taleloom.ui.server import protocol  # pyright: ignore[reportMissingImports]

TARGET = Path(__file__).resolve().parent.parent / "ui" / "web" / "src" / "protocol.ts"
HEADER = "// Made from ui/server/protocol/ by scripts/protocol_types.py. Do not edit.\n"
UNIONS = ("Command", "DraftEdit", "ServerMessage")
SIMPLE = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}
JSON_VALUE = "string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue }"

Schema = dict[str, Any]


def type_of(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            return reference.rpartition("/")[2]
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": options} | {"oneOf": options}:
            return " | ".join(dict.fromkeys(map(type_of, options)))
        case {"type": "array", "items": items}:
            item = type_of(items)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case {"type": "object", "additionalProperties": dict(values)}:
            return f"Record<string, {type_of(values)}>"
        case {"type": "null"}:
            return "null"
        case {"type": kind} if kind in SIMPLE:
            return SIMPLE[kind]
    raise SystemExit(f"There is no TypeScript type yet for the schema {schema}.")


def declaration(name: str, schema: Schema, asked: bool) -> str:
    """The browser may leave out a field that has a default. The server sends every field."""
    if "properties" not in schema:
        return f"export type {name} = {JSON_VALUE if name == 'JsonValue' else type_of(schema)};\n"
    lines = []
    if description := schema.get("description"):
        lines.append("/** " + "\n * ".join(textwrap.wrap(description, 92)) + " */")
    lines.append(f"export interface {name} {{")
    for field, inner in schema["properties"].items():
        optional = asked and field not in schema.get("required", ())
        lines.append(f"  {field}{'?' if optional else ''}: {type_of(inner)};")
    return "\n".join([*lines, "}\n"])


def typescript() -> str:
    parts = (f"{protocol.__name__}.{part.name}" for part in iter_modules(protocol.__path__))
    named = {name: value for part in parts for name, value in vars(import_module(part)).items()}
    models = {
        name: model
        for name, model in named.items()
        if isinstance(model, type) and issubclass(model, BaseModel)
    }
    sent = named["Asked"], named["BaseEdit"]
    asked = {name for name, model in models.items() if issubclass(model, sent)}
    # A base class is not a message.
    roots = {name: model for name, model in models.items() if not model.__subclasses__()}
    roots |= {name: named[name] for name in UNIONS}
    tops, shared = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(root)) for name, root in roots.items()]
    )
    schemas = shared["$defs"] | {name: tops[name, "validation"] for name in UNIONS}
    declared = (declaration(name, schemas[name], name in asked) for name in sorted(schemas))
    return "\n".join([HEADER, *declared])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the file is out of date")
    parser.add_argument("file", nargs="?", type=Path, default=TARGET)
    options = parser.parse_args()
    made = typescript()
    if not options.check:
        options.file.write_text(made, encoding="utf-8", newline="\n")
    elif not options.file.is_file() or options.file.read_text(encoding="utf-8") != made:
        sys.exit(f"{options.file} is out of date. Run: python scripts/protocol_types.py")


if __name__ == "__main__":
    main()
