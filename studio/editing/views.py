"""What the editor is told of a draft."""

from typing import Literal

from pydantic import JsonValue

from ...runtime.shown import Shown

Author = Literal["you", "assistant", "outside"]
MediaKind = Literal["picture", "sound", "video", "font"]


class DraftProblem(Shown):
    code: str
    severity: Literal["error", "warning"]
    message: str
    hint: str
    file: str
    line: int
    # Empty for a slip of YAML, which has only a line.
    at: list[str | int]


class PartLine(Shown):
    """Where a top-level key, one of its members or a track begins in `world.yaml`, from 1."""

    at: list[str | int]
    line: int


class TokenCosts(Shown):
    entries: dict[str, int]
    # The entries that every prompt holds.
    always: list[str]
    # Those, with the variables' guides and the help on directives.
    front: int


class Examined(Shown):
    """What a draft's files come to."""

    # The world has no error. Its playtests may have.
    playable: bool
    problems: list[DraftProblem]
    # The problems as `taleloom check` prints them, to copy out.
    report: str
    # `world.yaml` with shorthands expanded and no defaults. None if its YAML cannot be read.
    data: dict[str, JsonValue] | None
    # In the file's order.
    outline: list[PartLine]
    tokens: TokenCosts
    # By kind: variables, paths, entries, books, rules, actions, tracks, images, backgrounds,
    # speakers, timers, events, media (files), sounds (`builtin:NAME`).
    names: dict[str, list[str]]


class DraftView(Shown):
    world: str
    # It goes up with every change.
    revision: int
    files: dict[str, str]
    # The files that differ from those which the draft began from or last saved.
    unsaved: list[str]
    # The world is one file with no folder, so it cannot gain media, playtests or an interface.
    lone: bool
    examined: Examined


class DraftCard(Shown):
    world: str
    changed_at: float
    unsaved: bool


class FileConflict(Shown):
    """The same lines were changed here and outside. A text is null where the file was deleted."""

    file: str
    # What each choice would save, so the two differ only where there is a choice.
    mine: str | None
    theirs: str | None
    # Stands for the file on disk, so that a choice holds only for the text that was shown.
    digest: str


class SaveResult(Shown):
    """`merged` saved it together with a change made outside. The last two wrote nothing."""

    outcome: Literal["saved", "merged", "conflict", "errors"]
    conflicts: list[FileConflict]
    draft: DraftView


class VersionCard(Shown):
    number: int
    at: float
    who: Author
    note: str
    # False for a draft that was kept before something replaced it, or as the assistant left it.
    saved: bool
    # The files that differ from the version before.
    changed: list[str]


class MediaFile(Shown):
    name: str
    kind: MediaKind
    size: int
    # Where the draft names it.
    uses: list[list[str | int]]


class PlaytestStep(Shown):
    # 0 is the opening.
    number: int
    line: int
    # Such as `say` and the words, or `action` and its id. Empty for the opening.
    move: str
    value: JsonValue
    text: str
    fired: list[str]
    notices: list[str]
    refused: list[str]
    # What was expected and did not happen, or why the step could not be played.
    misses: list[str]


class PlaytestResult(Shown):
    file: str
    name: str
    passed: bool
    # Why the script cannot be read.
    problems: list[DraftProblem]
    steps: list[PlaytestStep]
