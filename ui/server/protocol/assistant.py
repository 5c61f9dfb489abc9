"""The assistant. A stands for /api/studio/worlds/{id}/assistant.

GET    A                    -> Exchange[], the oldest first. Poll it while the last is `working`
POST   A                    AskAssistant -> Exchange[]. One request at a time for each world
POST   A/stop               -> Exchange[]
DELETE A                    -> Exchange[]. Stops it, and forgets the conversation
GET    A/{exchange}/changes -> ProposedChanges, on the draft as it is now
POST   A/{exchange}/accept  AtRevision -> DraftView. `revision` is that of the changes shown
POST   A/{exchange}/refuse  -> Exchange[]

Edits that no longer fit the draft are refused with `bad-edit`, and an old revision with
`stale-draft`.
"""

from ....studio.assistant.views import Exchange, ProposedChanges
from .base import Asked

__all__ = ["Exchange", "ProposedChanges"]


class TracedStep(Asked):
    story: str
    step: str


class AskAssistant(Asked):
    """With `about`, the request is a question on what happened in that step."""

    request: str
    about: TracedStep | None = None
