"""Why each entry was in a prompt, or was not."""

from ...spec.explaining import why_not
from ...spec.lore import Entry
from ...spec.state import State
from ...spec.world import World
from ..prompt import Prompt
from ..prompt.lore import Reason
from .model import EntryTrace
from .words import closed_book, listed


def entry_traces(
    world: World, ids: list[str], prompt: Prompt, state: State, most: int
) -> list[EntryTrace]:
    selection = prompt.selection
    shown = {id for section in prompt.sections for id in section.entries}

    def rank(id: str) -> tuple[bool, bool]:
        unnamed = bool(world.entries[id].keywords) and not selection.found(id)
        return id not in selection.sent, unnamed

    traces = []
    for id in sorted(ids, key=rank)[:most]:
        entry, reason, sent = world.entries[id], selection.reason(id), id in selection.sent
        why = _why(world, id, reason, selection.found(id), state)
        if sent and entry.placed == "outlet":
            why += f" It goes wherever the outlet `{entry.outlet}` is named."
        elif sent and id not in shown:
            sent = False
            why = "It woke, and its text came out empty."
            if entry.placed == "examples":
                reason, why = "budget", "There was no room for it among the examples."
        traces.append(EntryTrace(id=id, name=entry.name, sent=sent, reason=reason, why=why))
    return sorted(traces, key=lambda trace: not trace.sent)


def _why(world: World, id: str, reason: Reason, found: set[str], state: State) -> str:
    entry = world.entries[id]
    match reason:
        case "always":
            return "It is always sent."
        case "keywords":
            return f"Found {listed(sorted(found))}."
        case "condition":
            return f"`{entry.condition}` is true."
        case "sticky":
            return f"It woke earlier, and stays for {entry.sticky} messages."
        case "resting":
            left = state.woken[id] + entry.sticky + entry.cooldown - state.messages
            return f"It is cooling down. Messages to go: {left}."
        case "no-keyword":
            return _unmatched(world, entry, found)
        case "disabled":
            return "It is disabled."
        case "delay":
            return f"It waits until message {entry.delay}, and this is message {state.messages}."
        case "move":
            return f"It is sent only on {listed(entry.moves)}."
        case "book":
            return closed_book(world, entry.book, state.scope(entry.book))
        case "not-met":
            return f"{why_not(entry.condition, state.scope(id))}." if entry.condition else ""
        case "group":
            return f"Another entry won its group, {listed(entry.groups)}."
        case "chance":
            return f"Its chance of {entry.chance:.0%} did not come up."
        case "recursion":
            woken_by, passes = f"`woken_by: {entry.woken_by}`", world.settings.recursion
            return f"It was not woken in the way it asks for ({woken_by}, `recursion: {passes}`)."
        case "budget":
            return "It woke, and entries that rank higher had used the budget for lore."


def _unmatched(world: World, entry: Entry, found: set[str]) -> str:
    if not (woke := sorted(found.intersection(entry.keywords))):
        depth = world.settings.scan_depth if entry.scan_depth is None else entry.scan_depth
        messages = "message" if depth == 1 else f"{depth} messages"
        return f"Not in the last {messages}: {listed(entry.keywords)}."
    if entry.also_any and found.isdisjoint(entry.also_any):
        return f"Found {listed(woke)}, but none of {listed(entry.also_any)}."
    if missing := [word for word in entry.also_all if word not in found]:
        return f"Found {listed(woke)}, but not {listed(missing)}."
    against = found.intersection(entry.unless_any) or entry.unless_all
    return f"Found {listed(woke)}, but also {listed(sorted(against))}, which rules it out."
