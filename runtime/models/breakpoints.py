"""Where a prompt's reusable prefixes end, for servers that cache only up to a marked message."""

from collections.abc import Mapping, Sequence


class Breakpoints:
    def __init__(self) -> None:
        # By story: a hash of each message in its last prompt, and where that left the one before.
        self._last: dict[str, tuple[tuple[int, ...], int]] = {}

    def place(self, messages: Sequence[Mapping[str, str]], story: str | None) -> set[int]:
        """Up to three indexes. Never the last message's: it holds state that is gone next turn."""
        earlier = messages[:-1]
        roles = [message["role"] for message in earlier]
        marks = {0} if roles[:1] == ["system"] else set[int]()
        marks.update([index for index, role in enumerate(roles) if role == "assistant"][-1:])
        if story is not None:
            # Lore placed some messages from the end moves on every turn, so that the prompt up to
            # the last reply never comes again. What the last prompt shared with this one does.
            now = tuple(hash((message["role"], message["content"])) for message in earlier)
            last, parting = self._last.get(story, ((), 0))
            # A retry keeps the marks of the attempt that failed.
            if now != last:
                pairs = enumerate(zip(now, last, strict=False))
                parting = next((index for index, (new, old) in pairs if new != old), 0)
            if parting:
                marks.add(parting - 1)
            self._last[story] = now, parting
        # A blank part cannot be marked.
        return {index for index in marks if messages[index]["content"].strip()}
