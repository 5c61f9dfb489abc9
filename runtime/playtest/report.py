"""What one step of a playtest came to, and whether that is what the script expected."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...audio import mix
from ...spec.effects import Refusal
from ...spec.macros import expand
from ...spec.paths import get
from ...spec.problems import did_you_mean
from ...spec.rewriting import rewrite
from ...spec.values import Value, as_json, as_text, same
from ...spec.world import World
from ..line import Line
from ..models.model import Message
from ..steps import Step
from .script import Expect


@dataclass(frozen=True, slots=True)
class Report:
    """The fields of one `--json` line."""

    text: str
    state: dict[str, Value]
    fired: list[str]
    notices: list[str]
    refused: list[Refusal]
    sounds: list[str]
    playing: list[str]
    ending: str | None
    prompt: list[Message] | None

    @classmethod
    def of(
        cls,
        world: World,
        cast: Mapping[str, str],
        line: Line,
        steps: Sequence[Step],
        refused: Sequence[Refusal] = (),
        prompt: list[Message] | None = None,
    ) -> "Report":
        def macros(text: str) -> str:
            return expand(text, line.state.scope("screen"), cast)

        started = [
            cue for step in steps for cue in step.cues if cue.action in ("play", "crossfade")
        ]
        tracks = [track for cue in started for track in (cue.track, cue.chain) if track]
        sound = mix(world, line.state)
        return cls(
            text=rewrite(world, line.latest_reply().head.text, "narrator", "screen", 0, macros),
            state=line.state.variables,
            fired=[rule for step in steps for rule in step.fired],
            notices=[notice.text for step in steps for notice in step.notices],
            refused=[*refused, *(refusal for step in steps for refusal in step.refused)],
            sounds=[track for track in tracks if not world.audio.tracks[track].loops],
            playing=[*(loop.track for loop in sound.loops), *sound.playlist[:1]],
            ending=line.state.ending,
            prompt=prompt,
        )


def misses(expect: Expect, report: Report, world: World) -> Iterator[str]:
    """A sentence for each expectation that was not met."""
    if not (written := expect.model_fields_set):
        return
    text = _tidy(report.text)
    exact: dict[str, tuple[object, object]] = {
        "text": (_tidy(expect.text), text),
        "fired": (list(expect.fired), report.fired),
        "notices": ([notice.strip() for notice in expect.notices], report.notices),
        "refused": (expect.refused, len(report.refused)),
        "sounds": (list(expect.sounds), report.sounds),
        "playing": (sorted(expect.playing), sorted(report.playing)),
        "ending": (expect.ending and expect.ending.strip(), report.ending),
    }
    for key, (wanted, got) in exact.items():
        if key in written and wanted != got:
            yield f"{key}: expected {_show(wanted)}, got {_show(got)}"
    for name, wanted in expect.state.items():
        yield from _state_miss(name, wanted, report, world)
    if written & {"text_has", "text_lacks"}:
        yield from _search("text", text, expect.text_has, expect.text_lacks, ())
    if written & {"prompt_has", "prompt_lacks", "prompt_order"}:
        prompt = "\n".join(message["content"] for message in report.prompt or ())
        yield from _search(
            "prompt", prompt, expect.prompt_has, expect.prompt_lacks, expect.prompt_order
        )


def _state_miss(name: str, wanted: Value, report: Report, world: World) -> Iterator[str]:
    path = world.path_to(name)
    got = get(report.state, path)
    if path[0] not in world.variables:
        hint = did_you_mean(name, world.variables)
        yield f"state: no variable is called '{name}'. {hint}".strip()
    # An unquoted `101` in the script is text where the variable is.
    elif not same(
        got, as_text(wanted) if isinstance(got, str) and isinstance(wanted, int) else wanted
    ):
        yield f"state.{name}: expected {as_json(wanted)}, got {as_json(got)}"


def _search(
    what: str, text: str, has: Sequence[str], lacks: Sequence[str], order: Sequence[str]
) -> Iterator[str]:
    if not text:
        # Otherwise `lacks` would pass on a step that shows nothing at all.
        yield f"{what}: this step has no {what} to look in"
        return
    where = _show(text) if what == "text" else "the prompt (--prompts shows it)"
    yield from (f"{what}_has: {_show(part)} is not in {where}" for part in has if part not in text)
    yield from (f"{what}_lacks: {_show(part)} is in {where}" for part in lacks if part in text)
    at = 0
    for part in order:
        if (found := text.find(part, at)) < 0:
            fault = "comes too early" if part in text else "is missing"
            yield f"{what}_order: {_show(part)} {fault}"
            return
        at = found + len(part)


def _tidy(text: str) -> str:
    """Without the spaces that removing a directive may leave. Line breaks count."""
    return "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))


def _show(value: object) -> str:
    return as_json(value)  # type: ignore[arg-type]
