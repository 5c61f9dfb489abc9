"""The conversation that a world's folder may keep, for its stories to begin with."""

from pydantic import BaseModel, ConfigDict

from ..chat import Chat, Exchange
from ..problems import FormatError
from ..values import resolve
from .files import Files
from .limits import MAX_TEXT_BYTES, refusal
from .validation import load_model

CHAT_FILE = "chat.yaml"


class _Kept(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    player: str = ""
    character: str = ""
    exchanges: tuple[Exchange, ...] = ()
    memory: dict[str, object] = {}
    note: str = ""
    note_depth: int = 4


def find_chat(files: Files) -> Chat | None:
    try:
        read = files.reader(CHAT_FILE, MAX_TEXT_BYTES)
    except FormatError as error:
        raise refusal(error.code, error.message, error.hint, files.label(CHAT_FILE)) from None
    if read is None:
        return None
    kept = load_model(read(), files.label(CHAT_FILE), _Kept)
    return Chat(**{**dict(kept), "memory": resolve(kept.memory)})
