"""setuptools, with the web app built first, so that an installed Taleloom needs no Node."""

import shutil
from typing import Any

import web_app
from setuptools import build_meta
from setuptools.build_meta import (
    build_sdist,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    return [] if web_app.is_built() or web_app.find_node() else [web_app.NODE_WHEEL]


get_requires_for_build_editable = get_requires_for_build_wheel


def build_wheel(*args: Any, **kwargs: Any) -> str:
    _build_web_app()
    # setuptools would ship what an earlier build left here, deleted files included.
    shutil.rmtree(web_app.ROOT / "build" / "lib", ignore_errors=True)
    return build_meta.build_wheel(*args, **kwargs)


def build_editable(*args: Any, **kwargs: Any) -> str:
    _build_web_app()
    return build_meta.build_editable(*args, **kwargs)


def _build_web_app() -> None:
    if web_app.is_built():
        return
    if (node := web_app.find_node()) is None:
        raise SystemExit(f"The web app needs Node 22.12 or newer, or '{web_app.NODE_WHEEL}'.")
    try:
        web_app.build(node)
    except web_app.SetupError as error:
        raise SystemExit(str(error)) from None
