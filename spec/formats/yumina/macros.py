"""A world's prose, with its macros under their native names."""

import re
from itertools import count

from .draft import Draft, note_hosted
from .fields import Fields

PARAMETER = re.compile(r"\{(?:param|参数)\.([^{}]+)\}")

_MACRO = re.compile(r"\{\{([^{}]*)\}\}")
_PERSONA_FIELDS = ("persona_appearance", "persona_personality", "persona_backstory")


def prose(draft: Draft, part: Fields, text: str) -> str:
    note_hosted(part, text)
    ordinals, described = count(), False

    def native(found: re.Match[str]) -> str:
        nonlocal described
        macro, ordinal = found[1], next(ordinals)
        if macro == "turnCount":
            return _braced(draft.built_in("turn", part))
        if macro.startswith("pick::"):
            return _cycle(macro.split("::")[1:], ordinal)
        if macro in _PERSONA_FIELDS:
            part.repaired("A persona is one description here, which stands for all its fields.")
            again, described = described, True
            return "" if again else _braced("persona")
        return "" if macro == "original" else found[0]

    return _MACRO.sub(native, text)


def message(draft: Draft, part: Fields, text: str) -> str:
    """A rule's text, in which `{param.x}` reads the action's parameter."""
    return PARAMETER.sub(
        lambda found: _braced(f"{draft.built_in('choice', part)}.{found[1].strip()}"),
        prose(draft, part, text),
    )


def _cycle(options: list[str], ordinal: int) -> str:
    """Yumina's `pick` goes round by the turn, in strides that can miss some options for good."""
    first, size = ordinal * 2654435761 % 2**32, len(options)
    order = dict.fromkeys((first + turn * 40503) % size for turn in range(size))
    missed = [option for at, option in enumerate(options) if at not in order]
    note = _braced(f"// never picked: {', '.join(missed)}") if missed else ""
    return _braced("::".join(["cycle", *(options[at] for at in order)])) + note


def _braced(macro: str) -> str:
    return "{{" + macro + "}}"
