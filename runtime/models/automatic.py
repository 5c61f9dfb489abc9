"""Which aids are on: as the user chose, or else as suits the connection that would do each."""

from typing import Any, Literal

from ..shown import Shown
from .aids import AIDS, Aid, Aids, Setting, settings_of
from .connection import EMBEDDED, TINY, Connection
from .roles import ModelRole, StoryRole
from .settings import Choices

Why = Literal[
    "no-model",
    "paid",
    "embedded",
    "own-server",
    "writes-directives",
    "no-call",
    "downloads-anyway",
    "download",
    "optional",
]
Often = Literal["every-turn", "now-and-then", "when-asked"]

_WORK: dict[Aid, tuple[StoryRole, Often]] = {
    "referee": ("referee", "every-turn"),
    "summaries": ("summarizer", "now-and-then"),
    "ledger": ("observer", "every-turn"),
    "auditor": ("auditor", "every-turn"),
    "suggestions": ("suggester", "every-turn"),
    "illustrations": ("illustrator", "when-asked"),
}
_NEEDS: dict[Aid, Aid] = {"meaning": "recall", "continuity": "ledger", "auditor": "ledger"}


class AidCard(Shown):
    id: Aid
    settings: list[Setting]
    # Null leaves it to `automatic`, which is as it is because of `why`.
    chosen: Setting | None
    automatic: Setting
    why: Why
    # It is off, whatever was chosen, while the aid that it needs is off or its role has no model.
    now: Setting
    needs: Aid | None
    role: ModelRole | None
    connection: str | None
    paid: bool


class Call(Shown):
    role: StoryRole
    often: Often
    paid: bool


class Plan:
    def __init__(self, choices: Choices, override: Connection | None = None) -> None:
        self._chosen = choices.aids
        self._cast = choices.cast(override)
        self.cards: dict[Aid, AidCard] = {}
        # Each comes after the one that it needs.
        for aid in AIDS:
            self.cards[aid] = self._card(aid)

    def aids(self) -> Aids:
        now: dict[str, Any] = {aid: card.now == "on" for aid, card in self.cards.items()}
        now["continuity"] = self.cards["continuity"].now
        return Aids(**now)

    def calls(self) -> list[Call]:
        work = [each for aid, each in _WORK.items() if self.cards[aid].now == "on"]
        work.insert(0, ("narrator", "every-turn"))
        return [
            Call(role=role, often=often, paid=self._cast[role].connection.paid)
            for role, often in work
            if role in self._cast
        ]

    def may_use(self, role: ModelRole, connection: Connection) -> bool:
        """Whether a role may go to another connection. Only what the user turned on may cost."""
        if role == "illustrator":
            return connection.images
        aid: Aid | None = next((aid for aid, (doer, _) in _WORK.items() if doer == role), None)
        chosen = self._chosen.get(aid) == "on" if aid else role == "narrator"
        return chosen or not connection.paid

    def _card(self, aid: Aid) -> AidCard:
        role = _WORK[aid][0] if aid in _WORK else None
        doer = self._cast.get(role) if role else None
        automatic, why = self._automatic(aid, doer and doer.connection)
        needs = _NEEDS.get(aid)
        lacking = (role and not doer) or (needs and self.cards[needs].now == "off")
        return AidCard(
            id=aid,
            settings=list(settings_of(aid)),
            chosen=self._chosen.get(aid),
            automatic=automatic,
            why=why,
            now="off" if lacking else self._chosen.get(aid, automatic),
            needs=needs,
            role=role,
            connection=doer and doer.name,
            paid=bool(doer and doer.connection.paid),
        )

    def _automatic(self, aid: Aid, doer: Connection | None) -> tuple[Setting, Why]:
        narrator = self._cast["narrator"].connection if "narrator" in self._cast else None
        embedded = narrator if narrator and not narrator.address else None
        match aid:
            case "recall":
                return "on", "no-call"
            case "continuity":
                return "flag", "no-call"
            case "meaning":
                # A file of the user's own comes from nowhere.
                fetched = embedded and embedded.model in (EMBEDDED, TINY)
                return ("on", "downloads-anyway") if fetched else ("off", "download")
            case "auditor" | "suggestions" | "illustrations":
                return "off", "optional"
            case _ if not doer:
                return "off", "no-model"
            case _ if doer.paid:
                return "off", "paid"
            case "referee" if doer.address and not embedded:
                return "off", "writes-directives"
            case _:
                return "on", "own-server" if doer.address else "embedded"
