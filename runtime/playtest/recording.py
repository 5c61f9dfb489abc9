"""What was played, as a playtest that expects what came of it."""

from collections.abc import Sequence
from typing import Any

from ...spec.package import Package
from ...spec.paths import format_path
from ...spec.saving.yamltext import to_yaml
from ...spec.values import as_json, same
from ..steps import Act, Greet, Keep, PlayOn, Ruling, Set, Setup, Step, Wait
from .player import play
from .report import Report
from .script import Script


def script_of(steps: Sequence[Step], setup: Setup, name: str = "") -> dict[str, Any]:
    """A line's steps, as the data of a script with no expectations.

    Edits of earlier messages and notes to the narrator are left out: they change no state.
    """
    moves: list[dict[str, Any]] = []
    owed = False
    for step in steps:
        parts = list(step.narration.parts if step.narration else ())
        ruling = step.narration and step.narration.ruling
        if ruling:
            parts[-1] = " ".join([parts[-1], *_as_directives(ruling, step)])
        if step.kind != "turn":
            moves += _move(step, moves)
        elif step.said:
            moves.append({"say": step.said, "reply": [parts[0]]})
        elif owed and moves:
            moves[-1].setdefault("reply", []).append(parts[0])
        else:
            moves.append({"continue": parts[0]})
        moves += [{"continue": part} for part in parts[1:]]
        if ruling and ruling.shown:
            moves[-1]["shows"] = [*moves[-1].get("shows", ()), *ruling.shown]
        owed = next((c.new for c in reversed(step.changes) if c.part == "narrate"), owed)
    for move in moves:
        if len(move.get("reply", ())) == 1:
            move["reply"] = move["reply"][0]
    persona = {"name": setup.persona.name, "description": setup.persona.description}
    given = {"name": name, "seed": setup.seed, "persona": _filled(persona), "state": setup.start}
    return _filled(given) | {"steps": moves}


async def record(package: Package, steps: Sequence[Step], setup: Setup, name: str = "") -> str:
    """The YAML of a playtest that passes on this version of the world. Raises `StepError`."""
    data = script_of(steps, setup, name)
    reports = [played.report async for played in play(package, Script.model_validate(data))]
    for move, before, after in zip(data["steps"], reports, reports[1:], strict=False):
        move |= _filled({"expect": _expectations(before, after)})
    return to_yaml(data)


def _as_directives(ruling: Ruling, step: Step) -> list[str]:
    """A script is played with no model, so the narrator says what the referee found."""
    upheld = {change.cause.name for change in step.changes if change.cause.kind == "referee"}
    return [
        f"[{format_path(write.path)}: {write.operation} {as_json(write.value)}]"
        for write in ruling.writes
        if write.source in upheld
    ]


def _move(step: Step, moves: list[dict[str, Any]]) -> list[dict[str, Any]]:
    match step.inputs[0]:
        case Greet(index) if index:
            return [{"greeting": index}]
        case Act(action, choice):
            return [{"action": action} | ({} if choice is None else {"choice": choice})]
        case Set(values, forced):
            return [{"force" if forced else "set": values}]
        case Keep(values):
            return [{"force": values}]
        case PlayOn():
            return [{"play_on": True}]
        case Wait(seconds):
            # The clock counts a little time before every move.
            earlier = moves.pop()["wait"] if moves and moves[-1].keys() == {"wait"} else 0
            return [{"wait": round(earlier + seconds, 3)}]
        case _:
            return []


def _expectations(before: Report, after: Report) -> dict[str, Any]:
    state = {id: value for id, value in after.state.items() if not same(before.state[id], value)}
    ending = after.ending if after.ending != before.ending else None
    told = {"fired": after.fired, "refused": len(after.refused), "ending": ending}
    return _filled({"state": state, **told})


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
