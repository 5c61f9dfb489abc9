"""What watchers are told of a story's canon, with every update."""

from ..events import CanonStatus, FlagView
from ..models.aids import Aids
from .canon import Canon
from .commissions import illustrations
from .suggesting import suggested

_MOST_FLAGS = 30


def is_on(aid: str, aids: Aids) -> bool:
    """`aid` is as a trouble names it. One that has been turned off is no trouble any more."""
    return {
        "referee": aids.referee,
        "summarizer": aids.summaries,
        "recall": aids.meaning,
        "observer": aids.ledger,
        "auditor": aids.auditor,
        "suggester": aids.suggestions,
        "illustrator": aids.illustrations,
    }.get(aid, True)


def status_of(canon: Canon, aids: Aids) -> CanonStatus:
    flags = [
        FlagView(
            id=flag.id,
            step=flag.step,
            check=flag.finding.check,
            message=flag.finding.message,
            quote=flag.finding.quote,
            against=(flag.finding.against and flag.finding.against.node) or None,
            against_depth=flag.finding.against.at if flag.finding.against else 0,
        )
        for flag in canon.flags[-_MOST_FLAGS:]
        if aids.continuity != "off"
    ]
    return CanonStatus(
        flags=flags,
        suggests=aids.suggestions,
        illustrates=aids.illustrations,
        suggested=suggested(canon, aids),
        illustrations=illustrations(canon),
    )
