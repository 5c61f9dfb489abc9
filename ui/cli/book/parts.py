"""The parts of a book that its author edits, as text and back."""

from typing import TYPE_CHECKING, Any, Literal

from ....runtime.asking import refused
from ....spec.loading.text import decode_prose
from ....spec.loading.validation import M, load_model
from ....spec.saving.yamltext import to_yaml
from .opening import Opened

if TYPE_CHECKING:
    from pydantic import BaseModel

Part = Literal["steering", "engine", "arc", "contract", "beats", "text"]


def shown(at: Opened, part: Part) -> str:
    book = at.book
    draft = book.draft
    if part == "text" and draft.room:
        return f"{draft.version.text}\n" if draft.version else ""
    parts: dict[Part, BaseModel | None] = {
        "steering": book.steering,
        "engine": book.engine,
        "arc": draft.course if draft.course.arc else None,
        "contract": draft.contract,
        "beats": draft.room and draft.room.plan,
    }
    if (found := parts.get(part)) is None:
        raise refused(f"Reading the {part}", "the book has not been planned so far")
    # A style is measured, by `taleloom style import`.
    return to_yaml(_tidy(found.model_dump(mode="json", exclude={"style"}, exclude_none=True)))


def _tidy(data: Any) -> Any:
    """Without the ledger's own bookkeeping in what a beat relies on."""
    if isinstance(data, list):
        return [*map(_tidy, data)]
    if not isinstance(data, dict):
        return data
    return {
        k: _tidy(item) for k, item in data.items() if item or k not in ("key", "order", "quote")
    }


def _read(data: bytes, file: str, model: type[M]) -> M:
    return load_model(data, file, model, _filled)


def _filled(data: Any) -> Any:
    """People clear a setting by deleting its value, which leaves it at its default."""
    if isinstance(data, dict):
        return {key: _filled(item) for key, item in data.items() if item is not None}
    return [*map(_filled, data)] if isinstance(data, list) else data


def put(at: Opened, part: Part, data: bytes, file: str) -> None:
    """Raises `LoadError` or `RefusedError`, and then nothing has changed."""
    from ....studio.books.plans import Contract, Course, Plan, StoryEngine, changed
    from ....studio.books.records import Steering

    books, id, book = at.books, at.id, at.book
    match part:
        case "steering":
            steering = _read(data, file, Steering)
            if "style" not in steering.model_fields_set:
                steering = changed(steering, style=book.steering.style)
            books.steer(id, steering)
        case "engine":
            books.set_engine(id, _read(data, file, StoryEngine), confirmed=book.confirmed)
        case "arc":
            books.set_course(id, _read(data, file, Course))
        case "contract":
            books.set_contract(id, _read(data, file, Contract))
        case "beats":
            plan = _read(data, file, Plan)
            # Other beats have the chapter written again.
            if not book.draft.room or plan != book.draft.room.plan:
                books.set_plan(id, plan)
        case "text":
            books.set_text(id, decode_prose(data, file))
