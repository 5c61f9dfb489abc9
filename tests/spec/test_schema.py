"""The schema agrees with the loader on what a world may look like."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from support.world_files import HEAD, MILL, problems_in
from support.world_spec import WORLDS
from taleloom import spec
from taleloom.runtime.library import BUNDLED
from taleloom.spec.schema import schema_text

SCHEMA = json.loads(schema_text())
FILES = [*BUNDLED.glob("*/world.yaml"), Path(spec.__file__).parent / "template/world.yaml"]
RULE = "variables: {a: 1}\nrules: {r: {when: every turn, %s}}"


class EditorsYaml(yaml.SafeLoader):
    """YAML 1.2, in which `no` and dates are text."""

    def construct_yaml_bool(self, node):
        return {"true": True, "false": False}.get(node.value.lower(), node.value)


EditorsYaml.add_constructor("tag:yaml.org,2002:bool", EditorsYaml.construct_yaml_bool)
EditorsYaml.add_constructor("tag:yaml.org,2002:timestamp", EditorsYaml.construct_scalar)


def faults(text):
    # Through JSON, where every key is text.
    data = json.loads(json.dumps(yaml.load(text, EditorsYaml)))
    return [f"{e.json_path}: {e.message[:200]}" for e in Draft7Validator(SCHEMA).iter_errors(data)]


def described(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
        inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
        for each in (*inner, *schema.get("properties", {}).values()):
            yield from described(each)


def test_it_is_a_schema_that_describes_every_key():
    Draft7Validator.check_schema(SCHEMA)
    keys = list(described(SCHEMA))
    assert {"if", "else", "with", "crossfade", "links", "max_change"} < {key for key, _ in keys}
    assert [key for key, schema in keys if not schema["description"]] == []


def test_a_key_has_the_description_from_its_own_section():
    def cooldown(group):
        return SCHEMA["properties"][group]["additionalProperties"]["properties"]["cooldown"]

    assert "messages" in cooldown("entries")["description"]
    assert "turns" in cooldown("rules")["description"]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_the_bundled_worlds_and_the_template_fit(file):
    assert faults(file.read_text(encoding="utf-8")) == []


def test_the_examples_fit():
    assert [fault for example in (MILL, *WORLDS) for fault in faults(example)] == []


@pytest.mark.parametrize(
    "body",
    [
        "author: 1984\ntags: one\nplayer: true\ndescription:\ntheme: {accent: 123456}",
        "greetings: Hello.",
        "greetings: {text: Hello., name: 1}",
        "greetings: [Hello., {text: 7}]",
        "entries: {a: Text., 2: 3, b: {text: T, keywords: 007, moves: say, chance: 30%}}",
        "entries: {a: {text: T, enabled: no, if: true, priority: '3', depth: }}",
        "variables: {a: 1, b: [x, {y: 1}], c: false, d: text, e: , f: {}, g: {min: '1,000'}}",
        "variables: {a: {start: {any: {thing: 1}}, color: '#a33', extras: {x: [1]}}}",
        "actions: {a: , b: B, c: {choose: [1, x]}}\nrules: {r: {when: action *, then: narrate}}",
        RULE % "then: a += 1, if: a, else: {tell: No.}, chance: 30",
        RULE % "then: [{narrate: }, {end: 1, epilogue: true}, {end: E, epilogue: Dawn.}]",
        "audio: {tracks: {a: {type: bgm, sound: ''}}, playlist: a}",
        "variables: {a: x}\npanels: [{type: map, variable: a, places: {x: y, y: , z: {at: [1, 2]}}}]",
        "speakers: {ada: }\nextras: {anything: {at: all}}\nui:",
    ],
)
def test_what_the_loader_takes_fits(body, tmp_path):
    assert [p for p in problems_in(tmp_path, body) if p.severity == "error"] == []
    assert faults(HEAD + body) == []


@pytest.mark.parametrize(
    "body",
    [
        "lore: {}",
        "theme: {accent: red}",
        "theme: {font: gothic}",
        "settings: {temperature: 3}",
        "settings: {context: lots}",
        "greetings: [{name: No text}]",
        "entries: [a, b]",
        "entries: {a: }",
        "entries: {a: {content: T}}",
        "entries: {a: {text: T, condition: true}}",
        "entries: {a: {text: T, keywords: {a: b}}}",
        "entries: {a: {text: T, enabled: maybe}}",
        "entries: {a: {text: T, sticky: 1.5}}",
        "variables: {crew: {ada: 2}}",
        "variables: {a: {show: meter}}",
        "variables: {a: {max_change: -1}}",
        "variables: {a: {start: {b: 1}, fields: {b: {show: bar}}}}",
        "actions: {a: {choose: [[1]]}}",
        "rules: {r: {then: narrate}}",
        RULE % "once: true",
        RULE % "then: a += 1, otherwise: a -= 1",
        RULE % "then: a += 1, chance: often",
        RULE % "then: [notify Hello]",
        RULE % "then: [{a: +1}]",
        RULE % "then: [{notify: N, tell: T}]",
        RULE % "then: [{notify: N}, {style: story}]",
        RULE % "then: [{notify: N, style: loud}]",
        RULE % "then: [{stop: all, fade: -1}]",
        "audio: {tracks: {a: {sound: 'builtin:rain'}}}",
        "audio: {tracks: {a: {type: bgm, sound: '', volume: 50}}}",
        "panels: {type: web}",
        "invariants: [a > 0]",
    ],
)
def test_a_mistake_is_refused_as_by_the_loader(body, tmp_path):
    assert "error" in {problem.severity for problem in problems_in(tmp_path, body)}
    assert faults(HEAD + body)


@pytest.mark.parametrize("text", ["name: A", "format: 1", "format: 2\nname: A", "Words."])
def test_a_world_needs_its_format_and_name(text):
    assert faults(text)
