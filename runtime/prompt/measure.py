"""The size and the checksum of a prompt. Most of its messages were measured for the last one."""

from zlib import crc32

from ..models.model import Message
from .tokens import count_texts


class Measurer:
    def __init__(self) -> None:
        self._known: dict[str, tuple[int, int]] = {}

    def measure(self, messages: list[Message]) -> tuple[int, int]:
        known, self._known = self._known, {}
        tokens, checksum = 0, 0
        for message in messages:
            text = message["content"]
            own = known.get(text) or (
                count_texts([text]),
                crc32(text.encode(errors="replace")),
            )
            self._known[text] = own
            tokens += own[0]
            checksum = (checksum * 31 + own[1]) & 0xFFFFFFFF
        return tokens, checksum
