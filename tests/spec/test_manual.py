"""The creator's manual stays true: its examples load, and it names all that the format has."""

import re
from pathlib import Path
from typing import get_args

import pytest

from support.world_files import HEAD, problems_at, save
from taleloom.spec.base import Part
from taleloom.spec.expressions import FUNCTIONS
from taleloom.spec.triggers import Form, Trigger
from taleloom.spec.world import World

DOCS = Path(__file__).parents[2] / "docs"
# Each page on the format, and the models whose keys it must describe.
DESCRIBES = {
    "facts": "Fact Secret Cover",
    "worlds": "World WorldSettings Theme Greeting Variable Settings Action Book Interface",
    "rules": "Rule Notify Tell Instruct Withdraw Narrate Enable Disable Play Stop StartTimer"
    " CancelTimer PauseTimer ResumeTimer Emit Delete End",
    "lore": "Entry",
    "audio": "Audio Track Playlist Music",
    "looks": "Picture Background Speaker",
    "state": "Panel Item Person Location",
    "replies": "Capture Rewrite",
    "interfaces": "",
    "macros": "",
    "importing": "",
}
PAGES = {path.stem: path.read_text(encoding="utf-8") for path in DOCS.glob("*.md")}
EXAMPLES = [
    pytest.param(example, id=f"{page}-{number}")
    for page in DESCRIBES
    for number, example in enumerate(re.findall(r"```yaml\n(.*?)```", PAGES.get(page, ""), re.S))
]


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Part):
        yield annotation
        inner = [field.annotation for field in annotation.model_fields.values()]
    else:
        inner = get_args(annotation)
    for each in inner:
        yield from models_in(each)


MODELS = {model.__name__: model for model in models_in(World)}


def section(page, heading):
    return PAGES[page].partition(f"# {heading}\n")[2].partition("\n##")[0]


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_loads_without_a_warning(example, tmp_path):
    for name in re.findall(r"[\w/-]+\.(?:png|jpg|svg|mp3|woff2|tsx)\b", example):
        path = tmp_path / ("ui" if name.endswith(".tsx") else "") / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("a file")
    head = "" if example.startswith("format:") else HEAD
    save(tmp_path, head + example)
    assert problems_at(tmp_path) == []


def test_every_model_of_the_format_has_a_page():
    assert set(" ".join(DESCRIBES.values()).split()) == set(MODELS)


@pytest.mark.parametrize("page", [page for page, models in DESCRIBES.items() if models])
def test_a_page_describes_every_key(page):
    prose = re.sub(r"```.*?```", "", PAGES[page], flags=re.S)
    named = set(re.findall(r"`(?:\w+\.)?(\w+)[`:]", prose)) | {"extras"}
    fields = [MODELS[model].model_fields.items() for model in DESCRIBES[page].split()]
    assert {field.alias or name for items in fields for name, field in items} - named == set()


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_to_a_page_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?:(\w+)\.md)?(?:#([\w-]+))?\)", PAGES[page]):
        headings = re.findall(r"^#+ (.*)", PAGES[target or page], re.M)
        anchors = {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
        assert anchor in {"", *anchors}


def test_every_function_is_described():
    assert [name for name in FUNCTIONS if f"`{name}(" not in section("rules", "Expressions")] == []


def test_the_table_of_triggers_shows_every_form():
    table = section("rules", "Triggers").partition("|---|---|\n")[2].partition("\n\n")[0]
    cells = re.findall(r"^\| (`.*?) \|", table, re.M)
    shown = {type(Trigger(when).form) for cell in cells for when in re.findall("`(.*?)`", cell)}
    assert shown == set(Form.__args__)
