"""Why a move was not made, in words for the player. `ModelError` is the third such reason."""

from ..spec.effects import Refusal


class RefusedError(Exception):
    """The player asked for something that cannot be done now. Nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(f"{refusal.source} was refused: {refusal.reason}.")
        self.refusal = refusal


class StoreError(Exception):
    """The database could not be read or written. What it held is unchanged."""

    code = "store"


class DiskFullError(StoreError):
    code = "disk-full"

    def __init__(self, database: str) -> None:
        super().__init__(
            f"The disk is full, or a quota is used up, so the database {database} cannot save. "
            "Nothing saved is lost. Free some space, and try again."
        )


class DamagedStoryError(StoreError):
    def __init__(self, how: str) -> None:
        super().__init__(f"This story is damaged: {how}.")


class NoSuchStoryError(StoreError):
    code = "not-found"

    def __init__(self, message: str = "There is no such story.") -> None:
        super().__init__(message)


class DeletedStoryError(NoSuchStoryError):
    def __init__(self) -> None:
        super().__init__("This story was deleted. Restore it from Recently deleted in the library.")


class NoSuchWorkError(StoreError):
    code = "not-found"

    def __init__(self) -> None:
        super().__init__("There is no such draft, build, book or set of notes.")
