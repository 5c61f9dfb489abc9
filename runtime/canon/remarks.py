"""Troubles and flags in a sentence each, for an interface that has no other place for them."""

from ..events import CanonStatus

_AIDS = {"recall": "Recall by meaning", "canon": "Keeping the story's record"}


def remarks(before: CanonStatus, now: CanonStatus) -> list[str]:
    """On what is new. A story opened again may have many old flags, so only the last message's."""
    flags = [f for f in now.flags if f not in before.flags and f.step == now.flags[-1].step]
    troubles = [trouble for trouble in now.troubles if trouble not in before.troubles]
    return [f"“{flag.quote}” may contradict the story: {flag.message}" for flag in flags] + [
        f"{_AIDS.get(each.aid, f'The {each.aid}')} failed, and play goes on without it."
        f" {each.failure.message} {each.failure.hint}".rstrip()
        for each in troubles
    ]
