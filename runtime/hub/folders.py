"""Noticing that processes share a database, and not a data folder."""

import logging
from contextlib import suppress
from pathlib import Path

from ..steps import new_id
from ..turn_taking import turn_in
from .hub import Hub

_TOPIC = "folder"

_log = logging.getLogger(__name__)


def compare_folders(hub: Hub, folder: Path) -> None:
    """Each process tells the others the mark that its folder has, and they answer a strange one."""
    if not hub.shared:
        return
    ours = ""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with turn_in(folder):
            if not (mark := folder / ".mark").exists():
                mark.write_text(new_id())
            ours = mark.read_text()

    def hear(sender: int, told: list[object]) -> None:
        theirs, is_answer = told
        if theirs != ours:
            _log.warning(
                "Another process on this database has another data folder, so users' worlds and "
                "the model settings will differ between them. Give all the same --data-dir."
            )
            if not is_answer:
                hub.send(_TOPIC, [ours, True], sender)

    hub.listen(_TOPIC, hear)
    hub.send(_TOPIC, [ours, False])
