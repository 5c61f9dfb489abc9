"""Rules that wait on `story shows` cannot fire with no referee, and that must not go unsaid."""

from ..rules import Notice, Outcome, awaited_statements
from .steps import Step

_CODE = "no-referee"
_NOTICES = {
    "en": "Parts of this story need the referee, which is off or did not answer. See Settings.",
    "ja": "この物語に必要な審判が、オフか応答なしの状態です。設定をご確認ください。",
    "zh": "这个故事的部分内容需要裁判，但裁判已关闭或没有回应。请查看设置。",
}


def tell_unjudged(outcome: Outcome, last_reply: Step) -> None:
    """The creator hears of it on every such turn, and the player on the first of them."""
    if not awaited_statements(outcome.world, outcome.state):
        return
    outcome.refuse("Each `story shows` trigger", _CODE, "the referee did not read this reply")
    if all(refusal.code != _CODE for refusal in last_reply.refused):
        text = _NOTICES.get(outcome.world.language[:2].lower(), _NOTICES["en"])
        outcome.notices.append(Notice(text, "warning"))
