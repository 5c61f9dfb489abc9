"""Running a draft's playtests."""

from contextlib import aclosing

from ...runtime.playtest import Played, Script, StepError, play, read_script
from ...spec.loading import Document, read_yaml
from ...spec.package import Package
from .examining import playtest_problems, shown
from .views import PlaytestResult, PlaytestStep


async def run_playtest(package: Package, file: str, text: str) -> PlaytestResult:
    if problems := list(map(shown, playtest_problems(file, text))):
        return PlaytestResult(file=file, name="", passed=False, problems=problems, steps=[])
    script, document = read_script(text.encode(), file), read_yaml(text.encode(), file)
    steps: list[PlaytestStep] = []
    try:
        async with aclosing(play(package, script)) as playing:
            async for played in playing:
                steps.append(_step(script, document, played.number, played.misses, played))
    except StepError as error:
        steps.append(_step(script, document, error.number, [str(error)]))
    passed = not any(step.misses for step in steps)
    return PlaytestResult(file=file, name=script.name, passed=passed, problems=[], steps=steps)


def _step(
    script: Script, document: Document, number: int, misses: list[str], played: Played | None = None
) -> PlaytestStep:
    ((move, value),) = script.steps[number - 1].moves.items() if number else (("", None),)
    report = played.report if played else None
    return PlaytestStep(
        number=number,
        line=document.line(("steps", number - 1) if number else ("opening",)),
        move=move,
        value=value,  # type: ignore[arg-type]
        text=report.text if report and (report.prompt or not number) else "",
        fired=report.fired if report else [],
        notices=report.notices if report else [],
        refused=[f"{each.source}: {each.reason}" for each in report.refused] if report else [],
        misses=misses,
    )
