"""What each bundled auditor can count or look up. A false alarm costs a concept, so all are shy."""

from collections.abc import Callable, Iterator

from ....runtime.canon.findings import Finding
from ..case import Case
from . import allegiance, balance, ecology, era, geography, history, originality, scale

# By the auditor's name.
CHECKS: dict[str, Callable[[Case], Iterator[Finding]]] = {
    "allegiance": allegiance.check,
    "balance": balance.check,
    "ecology": ecology.check,
    "era": era.check,
    "geography": geography.check,
    "history": history.check,
    "originality": originality.check,
    "scale": scale.check,
}
