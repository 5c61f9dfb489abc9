"""Editing a world: typed edits, drafts, versions and media."""

from .applying import apply_edits
from .drafts import Draft, Drafts
from .edits import DraftEdit, Texts
from .examining import examine, package_of
from .home import Home

__all__ = ["Draft", "DraftEdit", "Drafts", "Home", "Texts", "apply_edits", "examine", "package_of"]
