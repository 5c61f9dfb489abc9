"""What watchers are told of a story's canon, with every update."""

from ..events import CanonStatus, FlagView, Suggested
from ..models.aids import Aids
from .annotations import Suggestions
from .canon import Canon

_MOST_FLAGS = 30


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
    reply = canon.line.latest_reply().head
    offered = [each for each in canon.having(Suggestions) if each.depth >= reply.depth]
    suggested = None
    if offered and aids.suggestions:
        suggested = Suggested(step=reply.id, choices=list(offered[-1].body.choices))
    return CanonStatus(flags=flags, suggested=suggested)
