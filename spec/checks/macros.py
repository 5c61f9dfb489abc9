"""Macros that mean nothing, or name what is not there."""

import re

from ..dice import Dice
from ..evaluate import BUILT_IN_NAMES, Scope
from ..macros import CAST_MACROS, meaning
from ..paths import parse_path
from ..templates import MAX_DEPTH, Macro, is_too_deep, read_template, walk
from .names import Site, check_in_reach, check_spelling

_HINTS = (
    (r"roll|random|pick", "Write {{roll::2d6}} or {{random::one::two}}."),
    (r"[#/]?if|else", "Write {{if NAME}}…{{else}}…{{/if}}."),
)


def check_macros(site: Site, text: str) -> None:
    """An unknown macro is shown as it is written, which may be meant."""
    if "{{" not in text:
        return
    if is_too_deep(text):
        message = f"Macros nest {MAX_DEPTH} deep at most. Deeper ones are shown as written."
        site.warn("too-deep", message, "Flatten them.")
    macros = {(macro.written.strip(), macro.end is None): macro for macro in _macros(text)}
    for (written, alone), macro in macros.items():
        argument = written.partition("::")[2].strip()
        if not alone:
            _check_if(site, macro)
        elif macro.name in ("entry", "outlet", "roll") and "{{" in argument:
            continue
        elif macro.name == "entry" and argument:
            site.expect("unknown-entry", "entry", argument, site.findings.world.entries, sure=False)
        elif macro.name == "outlet" and argument:
            _check_outlet(site, argument)
        elif not _is_known(site, written):
            message = f"{{{{{written[:60]}}}}} is shown as it is written."
            site.warn("unknown-macro", message, _hint(site, written))


def _macros(text: str) -> list[Macro]:
    return [macro for macro in walk(read_template(text)) if macro.name != "//"]


def _is_known(site: Site, written: str) -> bool:
    findings, variables = site.findings, site.findings.world.variables
    path = (written,) if written in variables else parse_path(written)
    if not findings.whole(("variables", path[0])) or written.lower() in CAST_MACROS:
        return True
    if path[0] in variables:
        check_spelling(site, path)
        _check_lookups(site, written)
    elif path[0] in BUILT_IN_NAMES:
        check_in_reach(site, path, sure=False)
    else:
        return meaning(written, Scope({}, Dice("")), {}) is not None
    return True


def _check_lookups(site: Site, written: str) -> None:
    """`price[choice]` looks a value up in an expression, and is a plain path in a macro."""
    for key in re.findall(r"\[\s*(\w+)\s*\]", written):
        if key in site.findings.world.variables or key in BUILT_IN_NAMES:
            message = f"In a macro, [{key[:60]}] is the key '{key[:60]}', and not its value."
            site.warn("unknown-macro", message, "Have a rule put the value in a variable first.")


def _check_if(site: Site, macro: Macro) -> None:
    if macro.name != "if" or len(macro.parts[1]) > 1:
        return
    name = str(macro.parts[1][0]).strip().removeprefix("!").strip()
    if not (_is_known(site, name) or site.findings.named_by_macro(name)):
        message = f"Nothing is called '{name[:60]}', so in {{{{if}}}} it counts as false."
        hint = site.findings.suggest(name, site.findings.world.variables)
        site.warn("unknown-macro", message, hint or "Name one variable, with no comparison.")


def _check_outlet(site: Site, name: str) -> None:
    findings = site.findings
    if name not in findings.outlets and not findings.lost(name):
        hint = findings.suggest(name, findings.outlets) or f"Give an entry `outlet: {name[:60]}`."
        site.warn("unknown-outlet", f"No entry goes to the outlet '{name[:60]}'.", hint)


def _hint(site: Site, written: str) -> str:
    for start, hint in _HINTS:
        if re.match(rf"(?i)({start})\b", written):
            return hint
    known = [*site.findings.world.variables, *CAST_MACROS, *BUILT_IN_NAMES]
    hint = site.findings.suggest(parse_path(written)[0], known)
    return hint or "A macro holds a variable's id or path, `user`, `char` or `persona`."
