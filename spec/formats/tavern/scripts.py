"""Regex scripts and rewrites, each as the other."""

import re

from ...patterns import Pattern
from ...problems import FormatError
from ...replies import Rewrite
from .fields import Fields, filled
from .macros import Macros
from .markup import has_html
from .shapes import Json

_PLACEMENTS = {"1": "player", "2": "narrator", "5": "entries"}
_FENCED = re.compile(r"\s*```(?:html)?\s*(<.*>)\s*```\s*", re.DOTALL)


def read_script(script: Fields, macros: Macros, character: str) -> Json | None:
    name, find = script.text("scriptName"), script.text("findRegex")

    def will_not_run(why: str) -> None:
        script.out.will_not_run(f"The regex script '{name[:60]}' {why}", script.at)

    if script.data.get("substituteRegex") and "{{" in find:
        # A script that comes without a card does not know whose it will be.
        find = re.sub(r"(?i)\{\{char\}\}", lambda char: re.escape(character) or char[0], find)
        if "{{" in find:
            will_not_run("has a macro in its pattern, which is looked for as it is written.")
    placements = script.words("placement")
    of = [who for number, who in _PLACEMENTS.items() if number in placements]
    if not (find and of):
        return will_not_run("has no pattern, or applies to neither messages nor lore.")
    try:
        Pattern(find)
    except FormatError as error:
        return will_not_run(f"is left out. {error.message}")

    screen, prompt = script.flag("markdownOnly"), script.flag("promptOnly")
    where = "" if screen == prompt else "screen" if screen else "prompt"
    replace = re.sub(r"(?i)\{\{match\}\}|\$0(?!\d)", "$&", script.text("replaceString"))
    html = where != "prompt" and has_html(replace)
    if html and (fenced := _FENCED.fullmatch(replace)):
        replace = fenced[1]
    if html and re.search(r"(?i)<script|\son[a-z]+=", replace):
        will_not_run("has JavaScript, which does not run. Its HTML is shown without it.")
    rewrite = filled(
        name=name,
        find=find,
        replace=macros.convert(replace, (*script.at, "replaceString")),
        trim=[text for text in script.texts("trimStrings") if text],
        of=of != ["narrator"] and of,
        where=where,
        html=html,
        min_depth=max(script.count("minDepth", 0, least=-1), 0),
    )
    if (deepest := script.count("maxDepth", -1, least=-1)) >= 0:
        rewrite["max_depth"] = deepest
    return rewrite | ({"enabled": False} if script.flag("disabled") else {})


def write_script(rewrite: Rewrite) -> Json:
    return {
        "scriptName": rewrite.name,
        "findRegex": rewrite.find.source,
        "replaceString": rewrite.replace.replace("$&", "{{match}}"),
        "trimStrings": list(rewrite.trim),
        "placement": [int(number) for number, who in _PLACEMENTS.items() if who in rewrite.of],
        "disabled": not rewrite.enabled,
        "markdownOnly": rewrite.where == "screen",
        "promptOnly": rewrite.where == "prompt",
        "runOnEdit": True,
        "substituteRegex": 0,
        "minDepth": rewrite.min_depth or None,
        "maxDepth": rewrite.max_depth,
    }
