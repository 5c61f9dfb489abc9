"""Edits, applied to a draft's texts."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, get_origin

from ...runtime.errors import RefusedError
from ...runtime.playtest import Script
from ...spec.loading.limits import MAX_TEXT_BYTES
from ...spec.loading.validation import types_under
from ...spec.problems import LoadError
from ...spec.saving.contents import WORLD_FILE
from ...spec.saving.editing import data_of, revised
from ...spec.saving.names import Names
from ...spec.saving.restating import Renamed
from ...spec.values import BadValueError, check_size, whole
from ...spec.world import World
from . import references
from .edits import (
    DraftEdit,
    InsertEdit,
    MoveEdit,
    PutEdit,
    RemoveEdit,
    RenameEdit,
    Texts,
    WriteEdit,
)
from .errors import refused
from .home import is_playtest, is_text_file
from .shorthands import Types, expanded, opened, restated

# From what is written in one place, and what may stand there, to what will be.
_Change = Callable[[Any, Types], Any]


class _UnfitError(Exception):
    """Its words complete "The edit was refused: "."""


def apply_edits(files: Texts, edits: Iterable[DraftEdit]) -> Texts:
    """New texts, which may have errors. Raises `RefusedError` for an edit that cannot be made."""
    files = dict(files)
    for edit in edits:
        try:
            if isinstance(edit, WriteEdit):
                _write(files, edit)
                continue
            if edit.file not in files or not (edit.file == WORLD_FILE or is_playtest(edit.file)):
                raise _UnfitError("the draft has no such YAML file")
            _revise(files, edit.file, partial(_changed, edit))
            if isinstance(edit, RenameEdit) and edit.file == WORLD_FILE:
                _follow(files, edit)
        except _UnfitError as error:
            raise _refusal(edit, str(error)) from None
    return files


def _refusal(edit: DraftEdit, reason: str) -> RefusedError:
    place = "" if isinstance(edit, WriteEdit) else f"`{'.'.join(map(str, edit.at))[:200]}` in "
    return refused("bad-edit", f"The edit of {place}{edit.file[:200]}", reason)


def _write(files: Texts, edit: WriteEdit) -> None:
    if edit.text is None:
        if edit.file == WORLD_FILE:
            raise _UnfitError("a world cannot do without this file")
        files.pop(edit.file, None)
        return
    if edit.file not in files and not (is_text_file(edit.file) and Names(files).claim(edit.file)):
        raise _UnfitError("a new file needs a plain, free name like tests/a.yaml or ui/index.tsx")
    text = whole(edit.text).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if len(text.encode()) > MAX_TEXT_BYTES:
        raise _UnfitError("it passes the limit of 64 MB")
    files[edit.file] = text


def _revise(files: Texts, name: str, change: _Change) -> None:
    try:
        written = data_of(files[name])
        if not isinstance(written, dict | None):
            raise _UnfitError("the file is not made of `key: value` lines")
        text = revised(
            files[name], change(written or {}, [World if name == WORLD_FILE else Script])
        )
    except LoadError as error:
        raise _UnfitError(f"line {error.problems[-1].line} must be mended first") from None
    if text is None:
        raise _UnfitError("as that part is written, it can be changed only in the source")
    files[name] = text


def _follow(files: Texts, edit: RenameEdit) -> None:
    if not (renames := references.renames_of(edit.at, edit.to)):
        return

    def following(follow: Callable[..., Any]) -> _Change:
        return lambda old, types: restated(old, types, follow(expanded(old, types), renames))

    _revise(files, WORLD_FILE, following(references.in_world))
    for name in filter(is_playtest, files):
        # A playtest that is half typed must not hold up the world.
        with suppress(_UnfitError):
            _revise(files, name, following(references.in_playtest))


def _changed(edit: DraftEdit, written: Any, types: Types) -> Any:
    if isinstance(edit, PutEdit | InsertEdit):
        try:
            check_size(edit.value)
        except BadValueError as error:
            raise _UnfitError(str(error)) from None
    match edit:
        case PutEdit():
            return _at(written, types, edit.at, partial(restated, new=edit.value))
        case InsertEdit():
            return _at(written, types, edit.at, _within(partial(_inserted, edit)))
        case RemoveEdit() if not _has(expanded(written, types), edit.at[:-1]):
            return written
        case RemoveEdit() | RenameEdit() | MoveEdit():
            return _at(written, types, edit.at[:-1], _within(partial(_rearranged, edit)))
    return written


def _has(data: Any, at: Sequence[str | int]) -> bool:
    for key in at:
        if isinstance(data, dict):
            data = data.get(str(key))
        else:
            data = data[key] if isinstance(data, list) and key in range(len(data)) else None  # type: ignore[index]
    return data is not None


def _within(change: _Change) -> _Change:
    def spelt_out(written: Any, types: Types) -> Any:
        holder, closed = opened(written, types)
        return closed(change(holder, types))

    return spelt_out


def _at(written: Any, types: Types, at: Sequence[str | int], change: _Change) -> Any:
    if not at:
        return change(written, types)
    holder, closed = opened(written, types)
    key = at[0]
    if holder is None:
        is_list = get_origin(types[0]) is tuple if types else isinstance(key, int)
        holder = [] if is_list else {}
    inner = types_under(types, holder, key)
    if isinstance(holder, dict):
        return closed(holder | {str(key): _at(holder.get(str(key)), inner, at[1:], change)})
    if not isinstance(holder, list):
        raise _UnfitError(f"what should hold `{key}` is a single value")
    number = _index(key, len(holder) + 1)
    item = _at(holder[number] if number < len(holder) else None, inner, at[1:], change)
    return closed([*holder[:number], item, *holder[number + 1 :]])


def _index(key: str | int, count: int) -> int:
    if not str(key).isdecimal() or len(str(key)) > 9 or int(key) >= count:
        raise _UnfitError(f"there is no position `{key}` there")
    return int(key)


def _inserted(edit: InsertEdit, holder: Any, types: Types) -> list[Any]:
    if not isinstance(holder, list | None):
        raise _UnfitError("that is not a list")
    items = list(holder or ())
    at = len(items) if edit.index is None else _index(edit.index, len(items) + 1)
    items.insert(at, restated(None, types_under(types, items, at), edit.value))
    return items


def _rearranged(edit: RemoveEdit | RenameEdit | MoveEdit, holder: Any, _types: Types) -> Any:
    key = edit.at[-1]
    if isinstance(holder, list):
        parts, at = list(enumerate(holder)), _index(key, len(holder))
    elif isinstance(holder, dict) and str(key) in holder:
        parts, at = list(holder.items()), list(holder).index(str(key))
    elif isinstance(edit, RemoveEdit):
        return holder
    else:
        raise _UnfitError("there is no such key")
    moved: tuple[Any, Any] = parts.pop(at)
    if isinstance(edit, MoveEdit):
        parts.insert(_index(edit.to, len(holder)), moved)
    elif isinstance(edit, RenameEdit):
        if isinstance(holder, list):
            raise _UnfitError("an item of a list has no name")
        if edit.to != moved[0] and edit.to in holder:
            raise _UnfitError(f"the name `{edit.to[:80]}` is taken")
        parts.insert(at, (Renamed(edit.to, moved[0]), moved[1]))  # type: ignore[arg-type]
    return dict(parts) if isinstance(holder, dict) else [item for _, item in parts]
