"""The server's log as JSON, one object to a line."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

_OURS = "taleloom"


def note(log: logging.Logger, event: str, **fields: object) -> None:
    """The fields are ids, codes and figures, and never anyone's words."""
    log.info(event, extra={"fields": fields})


def log_as_json() -> None:
    """To standard error, with a line for each request and call."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger(_OURS).setLevel(logging.INFO)
    logging.captureWarnings(True)


class JsonLines(logging.Formatter):
    """An error's message may quote a story or a key, so only its type and place are kept."""

    def format(self, record: logging.LogRecord) -> str:
        # Another library's arguments may be anything, and its own words may run on into a task's.
        theirs = str(record.msg).partition("\n")[0]
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "event": record.getMessage() if record.name.startswith(_OURS) else theirs,
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["frames"] = [f"{f.filename}:{f.lineno} {f.name}" for f in frames]
        return json.dumps(line)
