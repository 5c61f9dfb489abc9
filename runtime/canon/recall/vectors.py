"""What pieces mean, as vectors."""

from collections.abc import Mapping, Sequence
from typing import Protocol


class VectorCache(Protocol):
    """Keeps vectors across restarts. A digest is 32 hex digits, for one encoder and one text."""

    def get(self, digests: Sequence[str], /) -> Mapping[str, bytes]:
        """Those that it has."""
        ...

    def put(self, vectors: Mapping[str, bytes], /) -> None: ...
