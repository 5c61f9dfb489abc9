"""How much a stranger's file may ask of this computer."""

from ..problems import LoadError, Problem
from ..values import MAX_NESTING

MAX_TEXT_BYTES = 64 * 2**20
MAX_ARCHIVE_BYTES = 2**30
MAX_ARCHIVE_FILES = 10_000
MAX_ENTRIES = 100_000
# Each takes far more memory than its text.
MAX_VALUES = 2_000_000


def refusal(code: str, message: str, hint: str, file: str, line: int = 1) -> LoadError:
    """For a problem past which nothing can be read."""
    return LoadError([Problem(code, message, hint, file=file, line=line)])


def too_much_text(file: str, line: int = 1) -> LoadError:
    message = "The text passes the limit of 64 MB, which counts an alias each time it is used."
    return refusal("too-large", message, "Shorten it, and keep media in files.", file, line)


def too_many_entries(file: str, line: int) -> LoadError:
    message = f"The world passes the limit of {MAX_ENTRIES:,} entries."
    return refusal("too-large", message, "Join or remove some.", file, line)


def too_many_values(file: str, line: int) -> LoadError:
    message = f"The file passes the limit of {MAX_VALUES:,} values."
    return refusal("too-large", message, "Remove some, or split the file.", file, line)


def too_deep(file: str, line: int = 1) -> LoadError:
    message = f"The values are nested past the limit of {MAX_NESTING} levels."
    return refusal("too-deep", message, "Flatten them.", file, line)
