"""Why a move was not made, in words for the player. `ModelError` is the third such reason."""

from ..spec.effects import Refusal


class RefusedError(Exception):
    """The player asked for something that cannot be done now. Nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(f"{refusal.source} was refused: {refusal.reason}.")
        self.refusal = refusal


class StoreError(Exception):
    """The database could not be read or written. What it held is unchanged."""


class DamagedStoryError(StoreError):
    def __init__(self, how: str) -> None:
        super().__init__(f"This story is damaged: {how}.")


class NoSuchStoryError(StoreError):
    def __init__(self, message: str = "There is no such story.") -> None:
        super().__init__(message)


class DeletedStoryError(NoSuchStoryError):
    def __init__(self) -> None:
        super().__init__("This story was deleted. Restore it from Recently deleted in the library.")


class NoSuchWorkError(StoreError):
    def __init__(self) -> None:
        super().__init__("There is no such draft, build, book or set of notes.")
