"""Trying edits on a copy of the draft, and leaving out those that fail."""

import asyncio
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...runtime.errors import RefusedError
from ...spec.package import Package
from ...spec.problems import Problem
from ...spec.saving.contents import WORLD_FILE
from ..editing import DraftEdit, Home, Texts, apply_edits
from ..editing.examining import playtest_problems, read_draft
from ..editing.home import is_playtest
from ..editing.playtests import run_playtest
from .interfaces import interface_problems
from .proposal import PartKey, name_of, part_at, part_of

# Of the world's own playtests, so many are run to see whether the edits break them.
_MOST_PLAYTESTS = 20


class Fault(NamedTuple):
    part: PartKey
    text: str
    # The others are told, and do not keep an edit out.
    fatal: bool = True

    def __str__(self) -> str:
        return f"`{name_of(self.part)}`: {self.text}"


@dataclass(slots=True)
class Checked:
    edits: list[DraftEdit]
    files: Texts
    faults: list[Fault] = field(default_factory=list)
    # The new and changed playtests that were run and passed.
    passed: list[str] = field(default_factory=list)

    @property
    def fatal(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.fatal]


class Checker:
    """For one state of a draft. Making one blocks."""

    def __init__(self, files: Texts, home: Home | None) -> None:
        self.files, self._home = files, home
        self.package, self.problems = _read(files, home)
        self._passes: dict[str, bool] = {}

    @property
    def has_folder(self) -> bool:
        return not (self._home and self._home.lone)

    def added(self, files: Texts) -> tuple[Package | None, list[Problem]]:
        """The package, if it can be played, and the problems that the draft did not have."""
        package, problems = _read(files, self._home)
        known, added = Counter(map(_identity, self.problems)), []
        for problem in problems:
            known[_identity(problem)] -= 1
            added += [problem] * (known[_identity(problem)] < 0)
        return package if _playable(problems) else None, added

    async def check(self, edits: Sequence[DraftEdit]) -> Checked:
        checked = await asyncio.to_thread(self._apply, edits)
        if checked.files == self.files:
            return checked
        package, added = await asyncio.to_thread(self.added, checked.files)
        # Mending YAML that could not be read brings to light what was wrong all along.
        mended = has_slip(self.problems) and (WORLD_FILE,) in map(part_of, edits)
        for problem in added:
            text = f"{problem.message} {problem.hint}".strip()
            fatal = problem.severity == "error" and not (mended and problem.at)
            checked.faults.append(Fault(part_at(problem.file, problem.at), text, fatal))
        if not checked.fatal:
            await self._run_playtests(checked, package)
        return checked

    async def sift(self, checked: Checked) -> tuple[Checked, list[str]]:
        """What is left without the parts that fail and those that lean on them, and why not."""
        notes: list[str] = []
        told, failing = set(checked.faults), checked.fatal
        while failing:
            touched = set(map(part_of, checked.edits))
            blamed = {f.part: f.text for f in reversed(failing) if f.part in touched}
            blamed = blamed or await self._culprits(checked, failing[0])
            notes += [f"`{name_of(part)}` was left out. {why}" for part, why in blamed.items()]
            checked = await self.check([e for e in checked.edits if part_of(e) not in blamed])
            # A button whose rule has gone is only a warning, and is of no use.
            left = touched - blamed.keys()
            failing = [f for f in checked.faults if f.fatal or (f not in told and f.part in left)]
        return checked, notes + [str(fault) for fault in checked.faults]

    async def _culprits(self, checked: Checked, fault: Fault) -> dict[PartKey, str]:
        """The fault is in a part that no edit names, such as a rule whose variable was removed."""
        parts = list(dict.fromkeys(map(part_of, checked.edits)))
        why = f"It would break {fault}"
        for part in sorted(parts, key=lambda part: part[-1] not in fault.text)[:8]:
            rest = await self.check([edit for edit in checked.edits if part_of(edit) != part])
            if fault not in rest.faults:
                return {part: why}
        return dict.fromkeys(parts, why)

    def _apply(self, edits: Sequence[DraftEdit]) -> Checked:
        checked = Checked(list(edits), self.files)
        for edit in edits:
            if edit.file != WORLD_FILE and not self.has_folder:
                why = "This world is a single file. Give it a folder, and it can have others."
                checked.faults.append(Fault(part_of(edit), why))
                continue
            try:
                checked.files = apply_edits(checked.files, [edit])
            except RefusedError as error:
                checked.faults.append(Fault(part_of(edit), str(error)))
        return checked

    async def _run_playtests(self, checked: Checked, package: Package | None) -> None:
        names = list(filter(is_playtest, checked.files))
        written = {edit.file for edit in checked.edits}
        for name in (name for name in names if name in written):
            if package is None:
                why = "It cannot be run until the world's errors are mended."
            elif not (missed := await _misses(package, name, checked.files[name])):
                checked.passed.append(name)
                continue
            else:
                why = f"It fails, so either it or the world is wrong. {missed}"
            checked.faults.append(Fault((name,), why))
        if package and checked.files[WORLD_FILE] != self.files[WORLD_FILE]:
            for name in [name for name in names if name not in written][:_MOST_PLAYTESTS]:
                missed = await _misses(package, name, checked.files[name])
                if missed and await self._passed_before(name):
                    why = f"It passed before this change, and fails after it. {missed}"
                    checked.faults.append(Fault((name,), why, fatal=False))

    async def _passed_before(self, name: str) -> bool:
        if name not in self._passes and self.package and _playable(self.problems):
            self._passes[name] = not await _misses(self.package, name, self.files[name])
        return self._passes.get(name, False)


def _read(files: Texts, home: Home | None) -> tuple[Package | None, list[Problem]]:
    _, package, problems = read_draft(files, home)
    for name in filter(is_playtest, files):
        problems += playtest_problems(name, files[name])
    return package, [*problems, *(interface_problems(files, package.world) if package else ())]


def has_slip(problems: Sequence[Problem]) -> bool:
    """The world's YAML is at fault, so its parts cannot be edited until the text is mended."""
    return not _playable([problem for problem in problems if not problem.at])


def _playable(problems: Sequence[Problem]) -> bool:
    return not any(each.severity == "error" and each.file == WORLD_FILE for each in problems)


def _identity(problem: Problem) -> tuple[object, ...]:
    """Lines and positions in lists move when something is put before them."""
    keys = [key for key in problem.at if isinstance(key, str)]
    return problem.code, problem.file, *keys, re.sub(r"line \d+", "", problem.message)


async def _misses(package: Package, name: str, text: str) -> str:
    result = await run_playtest(package, name, text)
    missed = [f"Step {step.number}: {miss[:300]}" for step in result.steps for miss in step.misses]
    return "; ".join([*(problem.message for problem in result.problems), *missed][:5])
