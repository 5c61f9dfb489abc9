"""Writing worlds as folders, zips and cards, and adding to those that exist."""

from .adding import added_in_place, added_to
from .cards import write_card
from .contents import REPORT_FILE, Contents, contents, holding
from .editing import edited
from .names import numbered, slug
from .writing import require_room, write_file, write_folder, write_zip

__all__ = [
    "REPORT_FILE",
    "Contents",
    "added_in_place",
    "added_to",
    "contents",
    "edited",
    "holding",
    "numbered",
    "require_room",
    "slug",
    "write_card",
    "write_file",
    "write_folder",
    "write_zip",
]
