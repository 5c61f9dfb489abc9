"""Where Taleloom keeps a user's stories, settings and models."""

import os
from pathlib import Path

from platformdirs import user_data_path


def member_folder(data_dir: Path, user: str) -> Path:
    return data_dir / "users" / user


def address_file(data_dir: Path) -> Path:
    """It holds the address that the server last gave out, for the links that commands print."""
    return data_dir / "address.txt"


def data_folder(chosen: Path | None = None) -> Path:
    """The folder from `--data-dir`, else `TALELOOM_DATA_DIR`, else the platform's usual place."""
    named = chosen or os.environ.get("TALELOOM_DATA_DIR")
    return Path(named).expanduser() if named else user_data_path("taleloom", appauthor=False)
