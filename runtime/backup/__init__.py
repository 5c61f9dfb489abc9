"""One zip that holds the database's rows and the data folder's files."""

from .restoring import restore_backup
from .writing import write_backup

__all__ = ["restore_backup", "write_backup"]
