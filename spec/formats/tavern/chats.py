"""A chat log, as a conversation to go on with and the least world that can hold it."""

from dataclasses import replace
from typing import Any

from ...chat import Chat, Exchange
from ...values import BadValueError, Value, check_size, whole
from ..translation import Foreign, Translation
from .definition import SYSTEM_PROMPT
from .entries import USUAL_DEPTH
from .extras import keep
from .fields import Fields, filled
from .macros import Macros

_NOT_KEPT = {
    "reasoning": "The model's reasoning",
    "display_text": "The translation of a message",
    "image": "A picture attached to a message",
    "media": "A picture attached to a message",
    "file": "A file attached to a message",
    "files": "A file attached to a message",
}


def read_chat(foreign: Foreign) -> Translation:
    out = Translation()
    listed = foreign.data if isinstance(foreign.data, list) else [foreign.data]
    lines = [Fields(line, (number,), out) for number, line in enumerate(listed)]
    header = Fields({}, (), out) if _is_message(lines[0]) else lines.pop(0)
    messages = [line for line in lines if _is_message(line)]
    for line in lines:
        if line.data and not _is_message(line):
            out.repaired("A line that is not a message was left out.", line.at)

    spoken = [line for line in messages if not _is_narration(line) and not line.flag("is_system")]
    player = _name(header, "user_name", [line for line in spoken if line.flag("is_user")])
    character = _name(header, "character_name", [m for m in spoken if not m.flag("is_user")])
    metadata, macros = header.within("chat_metadata"), Macros(out, ())
    out.chat = Chat(
        player=player,
        character=character,
        exchanges=_exchanges(messages, character),
        memory=_memory(metadata.within("variables")),
        note=macros.convert(metadata.text("note_prompt"), metadata.at).strip(),
        note_depth=metadata.count("note_depth", USUAL_DEPTH),
    )

    summary = ""
    for extra in (message.within("extra") for message in messages):
        summary = extra.text("memory") or summary
        for key in filter(extra.data.get, _NOT_KEPT):
            macros.once(f"{_NOT_KEPT[key]} is not carried over.", (*extra.at, key))
    if book := metadata.text("world_info"):
        message = f"The chat uses the lorebook '{book[:60]}', which is not in the file."
        out.will_not_run(message, (*metadata.at, "world_info"), "Add that lorebook to this world.")
    if any(metadata.within("timedWorldInfo").data.values()):
        out.will_not_run("Lore that was sticky or cooling down starts afresh.", metadata.at)
    world = filled(
        format=1,
        name=character or foreign.name.strip() or "Chat",
        player=player,
        character=character,
        settings={"directives": False},
        entries=filled(
            system_prompt=SYSTEM_PROMPT, summary=summary and f"The story so far: {summary}"
        ),
    )
    out.world = keep(world, header.data)
    out.problems = list(dict.fromkeys(out.problems))
    return out


def spoken_lines(data: Any) -> list[tuple[str, str]]:
    """The speaker and shown text of every message in the file, with none joined or left out."""
    listed, out = data if isinstance(data, list) else [data], Translation()
    messages = filter(_is_message, (Fields(line, (), out) for line in listed))
    return [
        ("" if _is_narration(message) else message.text("name").strip(), swipes[chosen])
        for message in messages
        for swipes, chosen in [_swipes(message)]
    ]


def _exchanges(messages: list[Fields], character: str) -> tuple[Exchange, ...]:
    exchanges = [Exchange()]
    for number, message in enumerate(messages):
        aside, last = message.flag("is_system"), exchanges[-1]
        if message.flag("is_user"):
            if len(message.items("swipes")) > 1:
                message.repaired("swipes", "is of the player's message, whose chosen text is kept")
            if said := _exactly(message, "mes"):
                exchanges.append(Exchange(said, aside=aside))
            continue
        replies, chosen = _swipes(message)
        name = "" if _is_narration(message) else message.text("name").strip()
        reply = Exchange("", replies, chosen, "" if name == character else name, aside)
        if number == 0 or (last.said and not last.replies and last.aside == aside):
            exchanges[-1] = replace(reply, said=last.said)
        else:
            exchanges.append(reply)
    return tuple(exchanges)


def _swipes(message: Fields) -> tuple[tuple[str, ...], int]:
    """`mes` is what was shown, whatever the others say."""
    swipes = [whole(swipe) if isinstance(swipe, str) else "" for swipe in message.items("swipes")]
    chosen = message.count("swipe_id", 0, least=-1)
    in_range = 0 <= chosen < len(swipes)
    shown = _exactly(message, "mes")
    if message.data.get("mes") is None and swipes:
        shown = swipes[chosen if in_range else 0]
    if not (in_range and swipes[chosen] == shown):
        if shown in swipes:
            chosen = swipes.index(shown)
        elif in_range:
            swipes[chosen] = shown
            message.repaired("mes", "differs from its swipe, and takes its place")
        else:
            swipes, chosen = [*swipes, shown], len(swipes)
    return tuple(swipes), chosen


def _exactly(message: Fields, key: str) -> str:
    value = message.data.get(key)
    return whole(value) if isinstance(value, str) else message.text(key)


def _memory(variables: Fields) -> dict[str, Value]:
    memory = {}
    for name, value in variables.data.items():
        try:
            check_size({name: value})
        except BadValueError as error:
            variables.repaired(whole(name), f"was left out: {error}")
        else:
            memory |= {} if value is None else {name: value}
    return memory


def _name(header: Fields, key: str, messages: list[Fields]) -> str:
    names = (header.text(key), *(message.text("name") for message in messages))
    return next((name.strip() for name in names if name.strip() not in ("", "unused")), "")


def _is_message(line: Fields) -> bool:
    return "mes" in line.data or "swipes" in line.data


def _is_narration(message: Fields) -> bool:
    return message.within("extra").text("type") == "narrator"
