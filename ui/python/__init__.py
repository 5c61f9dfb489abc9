"""Taleloom: a runtime for AI-narrated interactive fiction.

The names in `__all__` are kept in every later version, and `docs/python.md` describes them.
The packages inside this one are internal.
"""

# This file is installed as `taleloom/__init__.py`. Every command passes through it, so it imports
# nothing until a name is asked for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .runtime.api import (  # pyright: ignore[reportMissingImports]
        LoadError,
        ModelError,
        Problem,
        RefusedError,
        StoreError,
        Story,
        World,
        begin_story,
        check_world,
        load_world,
        open_story,
    )

__all__ = [
    "LoadError",
    "ModelError",
    "Problem",
    "RefusedError",
    "StoreError",
    "Story",
    "World",
    "begin_story",
    "check_world",
    "load_world",
    "open_story",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(".runtime.api", __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
