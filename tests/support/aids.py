"""Aids make calls of their own, which would take the replies that a test queued for the narrator."""

from pathlib import Path

from taleloom.runtime.models.settings import ModelSettings

AUTOMATIC = "referee", "summaries", "meaning", "ledger"


def narration_only(data_dir):
    """Switches off the aids that come on by themselves, but for any that the test has chosen."""
    settings = ModelSettings(Path(data_dir))
    chosen = settings.read().aids
    for aid in AUTOMATIC:
        if aid not in chosen:
            settings.switch(aid, "off")
