"""A world's entries, without what only a narrator or the engine has a use for."""

import re
from collections.abc import Callable, Iterator, Mapping

from ....directives.reply import parse_reply
from ....runtime.canon.prose import sentences
from ....spec.evaluate import holds
from ....spec.macros import expand
from ....spec.state import State
from ....spec.world import World
from ..records import Lore

_MACRO = re.compile(r"\{\{.*?\}\}", re.DOTALL)
_ORDERS = (
    "write|narrate|describe|respond|reply|answer|use|keep|avoid|invent|stay|end|give|make|let|"
    "tell|show|call|play|act|speak|treat|mention|reveal|include|remember|ensure|carry on|get|"
    "add|set|offer|ask|portray"
)
_INSTRUCTION = re.compile(
    rf"^\W*(?:(?:{_ORDERS}|never|do not|don't|please)\b(?![:'’])|always (?:{_ORDERS})\b)"
    r"|^\W*you (?:narrate|will|must|should|play|do not|may not|are to)\b"
    r"|\b(?:narrat(?:or|ion)|game ?master|role-?play\w*|OOC|(?:in|out of|break) character"
    r"|(?:first|second|third)[- ]person\b(?! to| who)|(?:present|past) tense|written passages"
    r"|(?:each|every|your) (?:reply|response)|interactive (?:story|fiction)|directives?)\b"
    r"|語り手|ナレーター|[一二三]人称|ロールプレイ|(?:返答|応答|出力|描写)(?:は|を|し|す)"
    r"|勝手に決め|自分では|てください|てよい|[文語]で語る|「あなた」と"
    r"|旁白|叙述者|第[一二三]人称|扮演|(?:每次|你的)回复|输出|^\W*(?:请|不要|禁止|务必|不得)",
    re.IGNORECASE,
)


def lore_of(
    world: World, state: State, cast: Mapping[str, str], named: Callable[[str], str]
) -> Iterator[Lore]:
    """What the narrator would not be told in this state is for the writer alone."""
    for id, entry in world.entries.items():
        if entry.placed == "examples":
            continue
        text = _without_macros(expand(entry.text, state.scope(id), cast))
        lines = (_descriptive(line, world) for line in text.splitlines())
        if text := "\n".join(filter(None, lines)):
            is_on = state.enabled.get(f"entries.{id}", entry.enabled)
            is_on = is_on and world.is_open(entry.book, state)
            yield Lore(
                name=entry.name or ("The setting" if id == "narrator" else id.replace("_", " ")),
                text=named(text),
                hidden=not (is_on and holds(entry.condition, state.scope(id))),
                keywords=tuple(k for k in entry.keywords if not k.startswith("/")),
            )


def _without_macros(text: str) -> str:
    """Past the last `}}` there is none, and each `{{` would search to the end for one."""
    closed, closer, rest = text.rpartition("}}")
    return _MACRO.sub("", closed + closer) + rest


def _descriptive(line: str, world: World) -> str:
    """A line that is mostly orders is about the telling, and so is the rest of it."""
    every = [each for each in sentences(line) if each.strip()]
    kept = [each for each in every if not _INSTRUCTION.search(each)]
    if len(kept) * 2 < len(every):
        return ""
    return "".join(each for each in kept if not parse_reply(each, world).effects).strip()
