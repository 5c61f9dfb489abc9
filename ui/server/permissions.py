"""Which seat may send which socket message. Any that is not listed is the host's alone."""

from ...runtime.rooms.members import Place

_SENDERS: dict[str, tuple[Place, ...]] = {
    "say": ("host", "player"),
    "act": ("host", "player"),
    "withdraw": ("host", "player"),
    "pass": ("host", "player"),
    "typing": ("host", "player"),
    # The host's character is the story's persona.
    "character": ("player",),
}


def may_send(place: Place | None, type: str) -> bool:
    return place in _SENDERS.get(type, ("host",))
