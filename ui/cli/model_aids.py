"""The aids, and the calls that they make, in a terminal's words."""

from ...runtime.models.automatic import AidCard, Often, Plan, Why

_WHY: dict[Why, str] = {
    "no-model": "no model is chosen",
    "paid": "calls may cost money",
    "embedded": "the embedded model is free",
    "own-server": "your own server is free",
    "writes-directives": "the narrator writes its own directives",
    "no-call": "it calls no model",
    "downloads-anyway": "the embedded model comes from huggingface.co too",
    "download": "it downloads from huggingface.co",
    "optional": "until you choose it",
}
_BESIDES: dict[Often, str] = {"now-and-then": "now and then", "when-asked": "when asked"}


def aid_rows(plan: Plan) -> dict[str, str]:
    return {aid: _row(card, plan) for aid, card in plan.cards.items()}


def calls_line(plan: Plan) -> str:
    calls = [(call.often, call.role + (" (paid)" if call.paid else "")) for call in plan.calls()]
    each = [role for often, role in calls if often == "every-turn"]
    count = "One model call" if len(each) == 1 else f"About {len(each)} model calls"
    parts = [f"{count} a turn: {', '.join(each)}" if each else "No model is chosen to narrate"]
    parts += [f"{role} {_BESIDES[often]}" for often, role in calls if often in _BESIDES]
    return "; ".join(parts) + "."


def _row(card: AidCard, plan: Plan) -> str:
    if card.now == (card.chosen or card.automatic):
        note = "chosen" if card.chosen else f"auto: {_WHY[card.why]}"
    else:
        unmet = card.needs and plan.cards[card.needs].now == "off"
        lack = f"{card.needs} on" if unmet else f"a model for the {card.role}"
        note = f"{card.chosen or 'auto'}, but it needs {lack}"
    if card.now == "on" and card.connection:
        note += f"; by {card.connection}" + (" (paid)" if card.paid else "")
    return f"{card.now:6}  {note}"
