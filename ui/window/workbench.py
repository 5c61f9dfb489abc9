"""The Create tab: who narrates, time, playtests, and every variable, the hidden ones too."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from ...spec.problems import Problem
from ...spec.values import as_json
from .desk import Desk
from .kit import Kit
from .sheet import Sheet, flow, row


def workbench(kit: Kit, desk: Desk, width: int) -> Sheet:
    sheet = Sheet(width).add(broken(kit, desk, width)).add(kit.heading("Narrator", width), 16)
    if desk.model.state == "unchosen":
        told = "You are, since no model is chosen. To have one, start with --model embedded."
        sheet.add(kit.text(told, kit.quiet, width), 4)
    else:
        who = "You type each reply." if desk.by_hand else f"{desk.model.name} writes each reply."
        switch = "Let the model narrate" if desk.by_hand else "Narrate it myself"
        sheet.add(kit.text(who, kit.quiet, width), 4)
        sheet.add(kit.button(switch, desk.switch_narrator, width), 8)
    buttons = [
        kit.button("Skip time", desk.ask_time, width),
        kit.button("Save as a playtest", desk.ask_playtest, width),
        kit.button("New story", desk.begin_again, width),
    ]
    sheet.add(kit.heading("Story", width), 20).add(flow(buttons, width), 8)
    sheet.add(kit.heading("Variables", width), 20)
    variables = desk.creator.status.variables
    told = "Choose one to set it." if variables else "This world has none."
    sheet.add(kit.text(told, kit.quiet, width).padded(0, 4))
    seen = {variable.id for variable in desk.reading.status.variables}
    for variable in variables:
        name = kit.label(variable.id, kit.code, width // 2)
        note = "" if variable.id in seen else "hidden"
        name = row([name, kit.label(note, kit.quiet._replace(size=kit.size - 7), 60)])
        style = kit.code._replace(color=kit.colors.accent)
        value = kit.label(as_json(variable.value), style, width - name.width - 12)
        line = row([name, value], width - name.width - value.width).padded(6, 6)
        line.clickable(f"Set {variable.id}", partial(desk.ask_value, variable))
        sheet.add(kit.rule(width)).add(line, x=-6)
    if desk.problems:
        sheet.add(kit.heading("Problems", width), 20).add(problems(kit, desk.problems, width), 6)
    return sheet


def broken(kit: Kit, desk: Desk, width: int) -> Sheet:
    sheet, style = Sheet(width), kit.quiet._replace(color=kit.colors.danger)
    for id, why in desk.broken.items():
        sheet.add(kit.reason(f"The invariant '{id}' is broken: {why}", style, width), 6)
    return sheet


def problems(kit: Kit, found: Sequence[Problem], width: int) -> Sheet:
    sheet = Sheet(width)
    for problem in found:
        tone = kit.colors.danger if problem.severity == "error" else kit.colors.warning
        place = f"{PurePath(problem.file).name}:{problem.line}  "
        words = f"{problem.message} {problem.hint}".strip()
        spans = [(place, kit.code._replace(color=tone)), (words, kit.plain)]
        sheet.add(kit.rich(spans, width), 6)
    return sheet
